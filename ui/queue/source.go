package queue

import (
	"cmp"
	"encoding"
	"math"
	"reflect"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A source is where the monitor's requests come from.
type source interface {
	settings() *sourceSettings
	// edited brings up to date whatever the source shows beside its fields.
	edited()
	// missing asks for what must be given before anything can run, or is empty.
	missing() string
	// task returns the command of the present settings.
	task() task
	// start returns their run at time 0, or nil if that takes the command's result.
	start() (feed, error)
	// end returns their run at its end, given the command's result.
	end(action.Result) feed
}

// A loadOrTrace is a source whose arrivals do not depend on the queue, so that they can be simulated in any.
type loadOrTrace interface {
	source
	// flags fills in what describes the load, and returns what describes the server.
	flags(into *queuecmd.SourceFlags) queuecmd.RunFlags
	// adopt is the inverse of flags.
	adopt(queuecmd.SourceFlags, queuecmd.RunFlags)
	// tuning returns the change that brings the run of an earlier action in line with
	// the present settings, or false if it would have to begin again.
	tuning(earlier action.Action) (tuning, bool)
}

// problemOf says why a source cannot run, or is empty.
func problemOf(s source) string { return cmp.Or(s.settings().form.Problem(), s.missing()) }

// A task is an action of any of the tab's types, ready to run.
type task struct {
	action action.Action
	run    func(d *desk.Desk, latest *desk.Latest, done func(command.Outcome))
}

func taskOf[R action.Result](a action.Of[R]) task {
	return task{a, func(d *desk.Desk, latest *desk.Latest, done func(command.Outcome)) {
		desk.Run(d, latest, a, func(ended desk.Done[R]) { done(ended.Outcome) })
	}}
}

func (t task) is(other action.Action) bool { return reflect.DeepEqual(t.action, other) }

// sourceSettings are a source's part of the inspector.
type sourceSettings struct {
	name, title string            // for the preferences, and for the user
	speed       float64           // simulated seconds in a real one; 0 for real traffic
	speedChosen bool              // by the user
	beside      scheduling.Policy // runs on the same arrivals; "" for none
	form        *form.Form
	content     *fyne.Container

	prefs           fyne.Preferences
	more            *frame.More
	folded          []*form.Field
	policy, workers *form.Field // nil for the paper's experiment
	besideField     *form.Field // nil unless the arrivals can be simulated twice
}

// slowSpeed gives a request of 10 ms half a second.
const slowSpeed = 0.02

func speeds() []float64 { return []float64{0.005, slowSpeed, 0.1, 0.3, 1, 3, 10, 100, 5000} }

func newSourceSettings(prefs fyne.Preferences, name, title string, speed float64) sourceSettings {
	s := sourceSettings{name: name, title: title, speed: speed, prefs: prefs, form: form.New(prefs, "queue."+name)}
	if kept := prefs.Float(s.speedKey()); speed > 0 && slices.Contains(speeds(), kept) {
		s.speed, s.speedChosen = kept, true
	}
	return s
}

func (s *sourceSettings) settings() *sourceSettings { return s }

func (s *sourceSettings) speedKey() string { return "queue." + s.name + ".speed" }

func (s *sourceSettings) setSpeed(speed float64) {
	s.speed, s.speedChosen = speed, true
	s.prefs.SetFloat(s.speedKey(), speed)
}

// forgetSpeed lets the next run choose its own.
func (s *sourceSettings) forgetSpeed() {
	s.speedChosen = false
	s.prefs.RemoveValue(s.speedKey())
}

// suggestSpeed takes the highest speed at which a run's first arrivals can be followed, unless the user has chosen one.
func (s *sourceSettings) suggestSpeed(first []sim.Arrival) {
	const mostASecond = 10
	if s.speedChosen || len(first) == 0 {
		return
	}
	s.speed = speeds()[0]
	for _, speed := range speeds() {
		if speed*float64(len(first)) <= mostASecond*first[len(first)-1].At.Seconds() {
			s.speed = speed
		}
	}
}

// played returns how much simulated time is played in so much real time.
func (s *sourceSettings) played(elapsed time.Duration) time.Duration {
	return time.Duration(s.speed * float64(elapsed))
}

// showAlone runs no second policy.
func (s *sourceSettings) showAlone() {
	s.beside = ""
	s.form.Show()
}

// layOut stacks the sections, and folds the other fields and rows away under them.
func (s *sourceSettings) layOut(sections []fyne.CanvasObject, folded []*form.Field, rows ...fyne.CanvasObject) {
	s.folded, s.more = folded, frame.NewMore(append(rowsOf(folded...), rows...)...)
	s.content = container.NewVBox(append(sections, s.more.Content)...)
}

// revealFault unfolds a field that is wrong, as one may become by a change to another.
func (s *sourceSettings) revealFault() {
	if slices.ContainsFunc(s.folded, func(f *form.Field) bool { return f.Err() != nil }) {
		s.more.SetOpen(true)
	}
}

// offer shows or hides the settings that a page may decide for itself.
func (s *sourceSettings) offer(policy, workers bool) {
	if s.policy != nil {
		s.policy.Row.Hidden, s.workers.Row.Hidden = !policy, !workers
	}
	if s.besideField != nil {
		s.besideField.Row.Hidden = !policy
	}
}

// serverFields adds the settings of the queue and its workers.
func (s *sourceSettings) serverFields(
	policy *scheduling.Policy, workers, places *int, timeout *time.Duration,
) []*form.Field {
	s.policy = policyField(s.form, policy)
	s.workers = form.Slider(s.form, "Workers", workers, form.Whole(1, scheduling.MaxWorkers),
		1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 48, 64, 128)
	return []*form.Field{
		s.policy, s.workers, placesField(s.form, places, form.Whole(0, math.MaxInt)), timeoutField(s.form, timeout),
	}
}

// runSection is the server's section of a source that is simulated, which can run a second policy.
func (s *sourceSettings) runSection(run *queuecmd.RunFlags) fyne.CanvasObject {
	fields := s.serverFields(&run.Policy, &run.Workers, &run.Capacity, &run.Timeout)
	s.beside = cmp.Or(s.beside, scheduling.Paper)
	s.besideField = form.Choice(s.form, "Beside", &s.beside, append([]scheduling.Policy{""}, scheduling.Policies()...),
		func(p scheduling.Policy) string { return cmp.Or(string(p), "none") })
	return frame.Section("Server", rowsOf(remembered(slices.Insert(fields, 1, s.besideField)...)...)...)
}

func policyField(f *form.Form, policy *scheduling.Policy) *form.Field {
	return form.Choice(f, "Policy", policy, scheduling.Policies(),
		func(p scheduling.Policy) string { return string(p) })
}

func placesField(f *form.Form, places *int, kind form.Kind[int]) *form.Field {
	return form.Slider(f, "Places", places, kind, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000)
}

func timeoutField(f *form.Form, timeout *time.Duration) *form.Field {
	return form.Slider(f, "Timeout", timeout, form.Span(0),
		millis(10, 20, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10000, 30000)...)
}

func weightField(f *form.Form, label string, weight *float64) *form.Field {
	return form.Slider(f, label, weight, form.Number(0, 1),
		0, 0.0001, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1)
}

func seedField(f *form.Form, seed *uint64) *form.Field {
	return form.Entry(f, "Seed", seed, form.Whole[uint64](0, math.MaxUint64))
}

func millis(stops ...time.Duration) []time.Duration {
	for i := range stops {
		stops[i] *= time.Millisecond
	}
	return stops
}

// textKind is a value that is typed as it is on the command line.
func textKind[T encoding.TextMarshaler](parse func(string) (T, error), example string) form.Kind[T] {
	return form.Kind[T]{Parse: parse, Example: example, Format: func(value T) string {
		text, _ := value.MarshalText() // none of the tab's can fail
		return string(text)
	}}
}

func remembered(fields ...*form.Field) []*form.Field {
	for _, field := range fields {
		field.Remembered()
	}
	return fields
}

func rowsOf(fields ...*form.Field) (rows []fyne.CanvasObject) {
	for _, field := range fields {
		rows = append(rows, field.Row)
	}
	return rows
}

func button(d *desk.Desk, text string, icon fyne.Resource, hint string, tapped func()) *widgets.Button {
	return widgets.NewButton(func(text string) { d.Status(text) }, text, icon, hint, tapped)
}
