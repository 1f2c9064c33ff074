package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// frameBudget is how long a frame may simulate for.
const frameBudget = 15 * time.Millisecond

// burstSize fills the usual queue.
const burstSize = 100

// simFeed is a synthetic load or a trace, in the simulator.
type simFeed struct {
	simulator *sim.Simulator
	load      queuecmd.Load
	result    *queuecmd.SimResult // if a command ran the simulator to its end
	service   time.Duration       // of a burst's requests; if 0, that of the last one served

	served sim.Request       // the last
	before scheduling.Counts // the totals before the last move
}

func newSimFeed(load queuecmd.Load, settings scheduling.Settings, seed uint64) (*simFeed, error) {
	source, err := load.Source(seed)
	if err != nil {
		return nil, err
	}
	simulator, err := sim.New(settings, load.Classes, source)
	if err != nil {
		return nil, err
	}
	simulator.Record(max(load.Span/(sim.TimelineLength/2), time.Millisecond))
	return &simFeed{simulator: simulator, load: load}, nil
}

func plain(r sim.Request) request {
	return request{Number: r.Number, Class: r.Class, Arrived: r.Arrived}
}

func (f *simFeed) scene() scene {
	s := scene{now: f.simulator.Now(), config: f.simulator.Settings().Config, waiting: f.waiting}
	if leader, ok := f.simulator.Leader(); ok {
		s.leader = plain(leader)
	}
	for class, named := range f.load.Classes {
		s.classes = append(s.classes, standing{named, f.simulator.Counts(class)})
	}
	return s
}

func (f *simFeed) waiting(class int) iter.Seq[request] {
	return func(yield func(request) bool) {
		for r := range f.simulator.Waiting(class) {
			if !yield(plain(r)) {
				return
			}
		}
	}
}

func (f *simFeed) advance(by time.Duration, followed *choice) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), frameBudget)
	defer cancel()
	now, stops := f.simulator.Now(), []time.Duration{f.simulator.Now() + by}
	if !f.load.Whole {
		stops[0] = min(stops[0], f.load.Span)
	}
	// A look just before its timeout tells whether a request was turned out instead.
	if last := followed.Arrived + f.simulator.Settings().Timeout; followed.followed() && now < last && last < stops[0] {
		stops = []time.Duration{last, stops[0]}
	}
	for _, stop := range stops {
		f.move(followed, func() { err = f.simulator.Run(ctx, stop, func(time.Duration) {}) })
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

func (f *simFeed) step(followed *choice) {
	f.move(followed, func() {
		if !f.simulator.Step() {
			f.simulator.AdvanceTo(f.load.Span)
		}
	})
}

// burst deals its requests out to the classes in turn.
func (f *simFeed) burst(followed *choice) {
	if f.service == 0 && f.served.Number == 0 {
		f.step(followed) // to learn how long this trace's requests take
	}
	classes, service := prominent(f.scene()), cmp.Or(f.service, f.served.Value)
	f.move(followed, func() {
		for n := range burstSize {
			f.simulator.Burst(classes[n%len(classes)], 1, service)
		}
	})
}

// tune changes the settings of the run, and its rates unless they are nil.
func (f *simFeed) tune(settings scheduling.Settings, rates []float64, followed *choice) (err error) {
	f.move(followed, func() {
		if err = f.simulator.Configure(settings); err == nil && rates != nil {
			err = f.simulator.SetRates(rates)
		}
	})
	return err
}

// move makes a change to the simulator, and finds out what it did to the followed request.
func (f *simFeed) move(followed *choice, change func()) {
	f.before = f.scene().total()
	f.simulator.Served = func(r sim.Request) {
		if f.served = r; followed.followed() && r.Number == followed.Number {
			followed.leave(scheduling.Served, f.simulator.Now())
		}
	}
	change()
	s := f.scene()
	switch deadline := followed.Arrived + s.config.Timeout; {
	case !followed.followed() || s.holds(followed.request):
	case s.config.Timeout > 0 && s.now > deadline:
		followed.leave(scheduling.TimedOut, deadline)
	default:
		followed.leave(scheduling.Rejected, s.now)
	}
}

func (f *simFeed) done() bool {
	if f.load.Whole {
		return f.simulator.Done()
	}
	return f.simulator.Now() >= f.load.Span
}

func (f *simFeed) length() time.Duration { return f.load.Span }

func (f *simFeed) view() action.View {
	result := f.result
	if result == nil {
		result = queuecmd.NewSimResult(f.simulator)
	}
	view := result.View()
	// The time axis doubles as the run goes on, so that it seldom moves.
	reach := f.load.Span
	for reach > f.load.Span/8 && reach/2 > f.simulator.Now() {
		reach /= 2
	}
	for i := range view.Charts {
		view.Charts[i].X.Max = max(view.Charts[i].X.Max, reach.Seconds())
	}
	columns := []action.Column{
		action.Text("Class"), action.Number("Served"), action.Number("Dropped"), action.Number("p50 ms"), action.Number("p99 ms"),
	}
	narrow := action.NewTable("", columns, prominent(f.scene()), func(class int) []string {
		name := f.load.Classes[class].Name
		c := result.Classes[name]
		row := []string{shorten(name, 14), action.Percent(c.ServedShare), action.Figure(c.Dropped()), "-", "-"}
		if c.Served > 0 {
			row[3], row[4] = rounded(c.Wait.P50), rounded(c.Wait.P99)
		}
		return row
	})
	view.Tables = append([]action.Table{narrow}, view.Tables...)
	return view
}

func (f *simFeed) latest() string {
	now := f.scene().total()
	if now.Arrived == 0 {
		return lang.L("Press Run to watch the queue. The sliders act on it as it runs.")
	}
	return fmt.Sprintf(lang.L("Just now %s arrived, %s served and %s dropped. Waiting: %s. Workers busy: %s of %s."),
		action.Figure(now.Arrived-f.before.Arrived), action.Figure(now.Served-f.before.Served),
		action.Figure(now.Dropped()-f.before.Dropped()),
		action.Figure(now.Left), action.Figure(f.simulator.Busy()), action.Figure(f.simulator.Settings().Workers))
}
