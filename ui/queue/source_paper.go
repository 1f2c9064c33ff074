package queue

import (
	"errors"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// paperSource is the paper's experiment.
type paperSource struct {
	sourceSettings
	paper     queuecmd.Paper
	headStart *widget.Label
	restore   *widgets.Button
}

func newPaperSource(d *desk.Desk) *paperSource {
	s := &paperSource{
		sourceSettings: newSourceSettings(d.Prefs, "paper", "Paper's experiment", slowSpeed),
		paper:          *command.New[queuecmd.Paper](), headStart: widgets.Aside(""),
	}
	f, p := s.form, &s.paper
	weights := remembered(weightField(f, "Level weight", &p.LevelWeight), weightField(f, "Wait weight", &p.WaitWeight))
	server := remembered(
		placesField(f, &p.Capacity, form.Whole(1, scheduling.MaxExperimentCapacity)), timeoutField(f, &p.Timeout),
		form.Slider(f, "Service time", &p.Service, form.Span(time.Nanosecond), millis(1, 2, 5, 10, 20, 50, 100)...),
	)
	more := remembered(form.Entry(f, "Duration", &p.Duration, form.Span(0)).Check(func() error {
		if p.Duration <= p.Service {
			return errors.New("it must be longer than the service time")
		}
		return nil
	}), seedField(f, &p.Seed))
	s.restore = button(d, "Use the paper's settings", nil, "Go back to the settings of Table 1.", func() {
		s.adopt(queuecmd.Paper(scheduling.PaperSetup()))
		f.Commit()
	})
	s.layOut([]fyne.CanvasObject{
		frame.Section("Priority", append(rowsOf(weights...), s.headStart)...),
		frame.Section("Server", append(rowsOf(server...), s.restore)...),
	}, more)
	s.edited()
	return s
}

func (s *paperSource) adopt(p queuecmd.Paper) {
	s.paper = p
	s.form.Show()
	s.edited()
}

func (s *paperSource) edited() {
	setup := scheduling.Setup(s.paper)
	widgets.SetText(s.headStart, queuecmd.HeadStart(setup))
	s.restore.DisableBecause(view.When(setup == scheduling.PaperSetup() && s.form.Problem() == "",
		"These are the paper's settings."))
	s.revealFault()
}

func (s *paperSource) missing() string { return "" }

func (s *paperSource) task() task { return taskOf(new(s.paper)) }

func (s *paperSource) start() (feed, error) {
	experiment, err := scheduling.NewExperiment(scheduling.Setup(s.paper))
	return &paperFeed{experiment: experiment}, err
}

func (s *paperSource) end(result action.Result) feed {
	return &paperFeed{experiment: result.(*queuecmd.PaperResult).Experiment}
}
