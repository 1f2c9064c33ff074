package queue

import (
	"cmp"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
)

// loadSource is a synthetic load: classes that arrive at random.
type loadSource struct {
	sourceSettings
	sim     queuecmd.Sim // its service and its surge are never zero
	classes *classList
	own     bool // it is the user's and not a sample, so its classes are kept

	oneLevel, twoLevels []*form.Field // the weights of each kind of class
}

// newLoadSource returns the user's own load, as it was last set.
func newLoadSource(d *desk.Desk) *loadSource {
	a := *command.New[queuecmd.Sim]()
	a.Class = keptClasses(d.Prefs)
	s := &loadSource{sourceSettings: newSourceSettings(d.Prefs, "load", "Synthetic load", slowSpeed), sim: a, own: true}
	s.build(d)
	return s
}

// build makes the controls, with any further rows under the server's.
func (s *loadSource) build(d *desk.Desk, rows ...fyne.CanvasObject) {
	f, a := s.form, &s.sim
	s.fillIn()
	s.classes = newClassList(d, f, &a.Class)
	clients, rareClients := clientFields(f, &a.ClientFlags)
	surge := surgeFields(f, &a.Surge, &a.Duration)
	server := s.runSection(&a.RunFlags)
	s.oneLevel = []*form.Field{weightField(f, "Level weight", &a.LevelWeight)}
	s.twoLevels = []*form.Field{
		weightField(f, "Content α", &a.ContentWeight), weightField(f, "Session β", &a.SessionWeight).
			Hint("The weights of the two levels."),
	}
	shapes := map[sim.Distribution]string{sim.Fixed: "none", sim.Exponential: "exponential"}
	more := slices.Concat(rareClients, surge, []*form.Field{
		form.Slider(f, "Service time", &a.Service.Mean, form.Span(0), millis(1, 2, 5, 10, 20, 50, 100)...).
			Check(func() error { return a.Service.Validate() }),
		form.Choice(f, "Its spread", &a.Service.Distribution, []sim.Distribution{sim.Fixed, sim.Exponential},
			func(d sim.Distribution) string { return shapes[d] }),
	}, s.oneLevel, s.twoLevels, []*form.Field{
		weightField(f, "Wait weight", &a.WaitWeight),
		form.Entry(f, "Duration", &a.Duration, form.Span(time.Nanosecond)), seedField(f, &a.Seed),
		tenantsField(f, &a.RunFlags),
	})
	remembered(slices.Concat(clients, more)...)
	f.Recheck()
	sections := []fyne.CanvasObject{
		frame.Section("Arrivals a second", s.classes.rates), frame.Section("Clients", rowsOf(clients...)...), server,
	}
	s.layOut(append(sections, rows...), more, s.classes.content)
	s.offerWeights()
}

// fillIn gives the fields a value where the action has none.
func (s *loadSource) fillIn() {
	a := &s.sim
	a.Class = slices.Clone(a.Class)
	a.Service, a.Surge = cmp.Or(a.Service, queuecmd.DefaultService()), cmp.Or(a.Surge, noSurge())
}

// current returns a copy of the action, without the settings that change nothing.
func (s *loadSource) current() *queuecmd.Sim {
	a := s.sim
	a.Class = slices.Clone(a.Class)
	if a.Service == queuecmd.DefaultService() {
		a.Service = sim.Service{}
	}
	if a.Surge.Factor == 1 {
		a.Surge = sim.Surge{}
	}
	if usual := scheduling.DefaultWeights(); sim.HaveSessions(a.Class) {
		a.LevelWeight = scheduling.PaperSetup().LevelWeight
	} else {
		a.ContentWeight, a.SessionWeight = usual.Content, usual.Session
	}
	return &a
}

func (s *loadSource) flags(into *queuecmd.SourceFlags) queuecmd.RunFlags {
	a := s.current()
	into.ClassFlags, into.ServiceFlag = a.ClassFlags, a.ServiceFlag
	return a.RunFlags
}

func (s *loadSource) adopt(flags queuecmd.SourceFlags, run queuecmd.RunFlags) {
	s.set(queuecmd.Sim{ClassFlags: flags.ClassFlags, ServiceFlag: flags.ServiceFlag, RunFlags: run})
}

func (s *loadSource) set(a queuecmd.Sim) {
	s.sim = a
	s.fillIn()
	s.classes.rebuild()
	s.offerWeights()
	s.form.Show()
}

func (s *loadSource) edited() {
	s.classes.edited()
	if s.own {
		keepClasses(s.prefs, s.sim.Class)
	}
	s.offerWeights()
	s.revealFault()
}

// offerWeights shows the weights that act on the classes as they are.
func (s *loadSource) offerWeights() {
	two := sim.HaveSessions(s.sim.Class)
	if s.oneLevel[0].Row.Hidden == two && s.twoLevels[0].Row.Hidden != two {
		return
	}
	for _, field := range slices.Concat(s.oneLevel, s.twoLevels) {
		field.Row.Hidden = slices.Contains(s.oneLevel, field) == two
	}
	s.content.Refresh()
}

func (s *loadSource) missing() string { return "" }

func (s *loadSource) task() task { return taskOf(s.current()) }

func (s *loadSource) start() (feed, error) {
	load, err := s.current().Load()
	if err != nil {
		return nil, err
	}
	return newSimFeed(load, s.sim.RunFlags, stage.KeyOf(load.Load, sim.Rates(s.sim.Class)))
}

func (s *loadSource) end(result action.Result) feed {
	load, _ := s.current().Load() // which has given the result
	return endedSimFeed(load, result.(*queuecmd.SimResult))
}

func (s *loadSource) tuning(earlier action.Action) (tuning, bool) {
	now := s.current()
	load, err := now.Load()
	was, ok := earlier.(*queuecmd.Sim)
	sameClass := func(a, b sim.Stream) bool {
		a.Rate = b.Rate
		return a == b
	}
	return tuning{now.Settings(load), sim.Rates(now.Class), load.Clients, load.Summary}, ok && err == nil &&
		was.Service == now.Service && was.Duration == now.Duration && was.Seed == now.Seed &&
		was.Surge == now.Surge && was.ByTenant == now.ByTenant && slices.EqualFunc(was.Class, now.Class, sameClass)
}
