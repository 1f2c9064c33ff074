package queue

import (
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// serverSource is the embedded server. Its settings are the server's own, and end with it.
type serverSource struct {
	sourceSettings
	desk    *desk.Desk
	queue   *demo.Queue // that the settings were read from
	demo    queuecmd.Demo
	weights scheduling.Weights

	applying, changedSince bool
	rulesName              *widget.Label
	ownRules               *widgets.Button
}

func newServerSource(d *desk.Desk, useOwnRules func()) *serverSource {
	s := &serverSource{
		sourceSettings: newSourceSettings(d.Prefs, "server", "Embedded server", 0), desk: d, rulesName: widgets.Aside(""),
		ownRules: button(d, "Use the server's own rules", nil, "Go back to those that it starts with.", useOwnRules),
	}
	f, a := s.form, &s.demo
	server := s.serverFields(&a.Policy, &a.Workers, &a.Capacity, &a.Timeout)
	work := form.Slider(f, "Extra work", &a.Service, form.Span(0),
		millis(0, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)...)
	work.Hint("The bank is quick. For a queue to build, give it few workers and some extra work.").Check(func() error {
		if a.Service > demo.MaxServiceTime {
			return fmt.Errorf("give at most %s", view.Span(demo.MaxServiceTime))
		}
		return nil
	})
	s.layOut([]fyne.CanvasObject{frame.Section("Server", append(rowsOf(server...), work.Row)...)}, []*form.Field{
		weightField(f, "Content weight", &s.weights.Content), weightField(f, "Session weight", &s.weights.Session),
		weightField(f, "Wait weight", &s.weights.Wait),
	}, s.rulesName, s.ownRules)
	s.read("")
	return s
}

// read shows the settings that the desk's server has now, whose rules came from the named file.
func (s *serverSource) read(rulesFile string) {
	s.queue = s.desk.Env.Server.Queue()
	c := s.queue.Scheduler().Config()
	s.weights, s.demo = c.Weights, queuecmd.Demo{
		Policy: c.Policy, Workers: c.Workers, Capacity: c.Capacity, Timeout: c.Timeout,
		Service: s.queue.ServiceTime(), Rules: rulesFile,
	}
	s.form.Show()
	s.rulesName.SetText("The rules are the server's own.")
	if rulesFile != "" {
		s.rulesName.SetText("The rules are those of " + shorten(filepath.Base(rulesFile), 40) + ".")
	}
	s.ownRules.DisableBecause(view.When(rulesFile == "", "These are the server's own rules."))
}

func (s *serverSource) adopt(a *queuecmd.Demo) { s.read(a.Rules) }

// replaced reports whether the desk has another server by now, as it does at each step of a lesson.
func (s *serverSource) replaced() bool { return s.queue != s.desk.Env.Server.Queue() }

// current returns the action that gives the settings. It names only the weights that are not the rules'.
func (s *serverSource) current() *queuecmd.Demo {
	unless := func(weight, ofRules float64) *float64 {
		if weight == ofRules {
			return nil
		}
		return &weight
	}
	a, w, own := s.demo, s.weights, s.queue.Rules().Weights()
	a.ContentWeight = unless(w.Content, own.Content)
	a.SessionWeight = unless(w.Session, own.Session)
	a.WaitWeight = unless(w.Wait, own.Wait)
	return &a
}

// apply gives the server the settings. Only one such action runs at a time, so
// that of those a slider makes, the last is also the last to take effect.
func (s *serverSource) apply(done func(command.Outcome)) {
	if s.applying {
		s.changedSince = true
		return
	}
	s.applying, s.changedSince = true, false
	s.task().run(s.desk, nil, func(outcome command.Outcome) {
		s.applying = false
		done(outcome)
		if s.changedSince {
			s.apply(done)
		}
	})
}

// useRules has the server classify by a file, and take its weights. An empty path stands for its own rules.
func (s *serverSource) useRules(path string, done func(command.Outcome)) {
	if s.replaced() {
		s.read("")
	}
	a := s.demo
	a.Rules = path
	taskOf(&a).run(s.desk, nil, func(outcome command.Outcome) {
		if outcome.Err == nil {
			s.read(path)
			done(outcome)
		}
	})
}

func (s *serverSource) edited() { s.revealFault() }

func (s *serverSource) missing() string { return "" }

func (s *serverSource) task() task { return taskOf(s.current()) }

func (s *serverSource) start() (feed, error) {
	if s.replaced() {
		s.read("")
	}
	return newServerFeed(s.queue.Scheduler()), nil
}

func (s *serverSource) end(action.Result) feed { return newServerFeed(s.queue.Scheduler()) }
