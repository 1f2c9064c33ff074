package queue

import (
	"cmp"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
)

// loadSource is a synthetic load: classes that arrive at random.
type loadSource struct {
	sourceSettings
	sim     queuecmd.Sim // its service is never zero
	classes *classList
}

func newLoadSource(d *desk.Desk) *loadSource {
	s := &loadSource{sourceSettings: newSourceSettings(d.Prefs, "load", "Synthetic load", 1), sim: *command.New[queuecmd.Sim]()}
	f, a := s.form, &s.sim
	a.Service = queuecmd.DefaultService()
	s.classes = newClassList(d, f, &a.Class)
	server := s.runSection(&a.RunFlags)
	shapes := map[sim.Distribution]string{sim.Fixed: "none", sim.Exponential: "exponential"}
	more := remembered(
		form.Slider(f, "Service time", &a.Service.Mean, form.Span(0), millis(1, 2, 5, 10, 20, 50, 100)...).
			Check(func() error { return a.Service.Validate() }),
		form.Choice(f, "Its spread", &a.Service.Distribution, []sim.Distribution{sim.Fixed, sim.Exponential},
			func(d sim.Distribution) string { return shapes[d] }),
		weightField(f, "Level weight", &a.LevelWeight), weightField(f, "Wait weight", &a.WaitWeight),
		form.Entry(f, "Duration", &a.Duration, form.Span(time.Nanosecond)), seedField(f, &a.Seed),
	)
	s.layOut([]fyne.CanvasObject{frame.Section("Arrivals a second", s.classes.rates), server}, more, s.classes.content)
	return s
}

// current returns a copy of the action, which names no service if that is the default.
func (s *loadSource) current() *queuecmd.Sim {
	a := s.sim
	a.Class = slices.Clone(a.Class)
	if a.Service == queuecmd.DefaultService() {
		a.Service = sim.Service{}
	}
	return &a
}

func (s *loadSource) flags(into *queuecmd.SourceFlags) queuecmd.RunFlags {
	a := s.current()
	into.ClassFlags, into.ServiceFlag = a.ClassFlags, a.ServiceFlag
	return a.RunFlags
}

func (s *loadSource) adopt(flags queuecmd.SourceFlags, run queuecmd.RunFlags) {
	s.sim = queuecmd.Sim{ClassFlags: flags.ClassFlags, RunFlags: run}
	s.sim.Class, s.sim.Service = slices.Clone(flags.Class), cmp.Or(flags.Service, queuecmd.DefaultService())
	s.classes.rebuild()
	s.form.Show()
}

func (s *loadSource) edited() {
	s.classes.edited()
	s.revealFault()
}

func (s *loadSource) missing() string { return "" }

func (s *loadSource) task() task { return taskOf(s.current()) }

func (s *loadSource) start() (feed, error) {
	load, err := s.sim.Load()
	if err != nil {
		return nil, err
	}
	return newSimFeed(load, s.sim.RunFlags, s.sim.Service.Mean)
}

func (s *loadSource) end(result action.Result) feed {
	load, _ := s.sim.Load() // which has given the result
	return endedSimFeed(load, result.(*queuecmd.SimResult))
}

func (s *loadSource) tuning(earlier action.Action) (tuning, bool) {
	now := s.current()
	load, err := now.Load()
	was, ok := earlier.(*queuecmd.Sim)
	sameClass := func(a, b sim.Stream) bool { return a.Name == b.Name && a.Level == b.Level }
	return tuning{now.Settings(load), sim.Rates(now.Class), load.Summary}, ok && err == nil &&
		was.Service == now.Service && was.Duration == now.Duration && was.Seed == now.Seed &&
		slices.EqualFunc(was.Class, now.Class, sameClass)
}
