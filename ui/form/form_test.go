package form

import (
	"errors"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/ui/widgets"
)

type settings struct {
	workers, places int
	loss            float64
	timeout         time.Duration
}

func bound(prefs fyne.Preferences) (*Form, *settings) {
	f, s := New(prefs, "test"), &settings{workers: 1, places: 100, timeout: 2 * time.Minute}
	Slider(f, "Workers", &s.workers, Whole(1, 5000), 1, 2, 4, 8).Remembered()
	Entry(f, "Places", &s.places, Whole(0, 5000)).Check(func() error {
		if s.places < s.workers {
			return errors.New("too few")
		}
		return nil
	})
	Entry(f, "Loss", &s.loss, Number(0, 1))
	Entry(f, "Timeout", &s.timeout, Span(0)).Remembered()
	return f, s
}

func TestValuesAreReadAsPeopleTypeThem(t *testing.T) {
	f, s := bound(test.NewTempApp(t).Preferences())
	if got := f.Field("Timeout").Entry.Text; got != "2 min" {
		t.Errorf("the timeout is shown as %q", got)
	}
	for label, text := range map[string]string{"Places": " 1,000", "Loss": "0,5", "Timeout": "1,5 s"} {
		f.Field(label).Entry.SetText(text)
	}
	if want := (settings{1, 1000, 0.5, 1500 * time.Millisecond}); *s != want || f.Problem() != "" {
		t.Errorf("got %+v, and the problem %q", *s, f.Problem())
	}
	if v, err := Positive().Parse("1,000"); err == nil {
		t.Errorf("1,000 is taken for %g", v)
	}
}

func TestAWrongValueIsMarkedAndNeitherUsedNorKept(t *testing.T) {
	prefs := test.NewTempApp(t).Preferences()
	f, s := bound(prefs)
	workers := f.Field("Workers")
	workers.Type("200")
	if got := f.Problem(); got != "Places: too few." {
		t.Errorf("the problem is %q", got)
	}
	workers.Type("0")
	if s.workers != 200 || workers.note.Hidden || workers.note.Text != "give a whole number from 1 to 5,000" {
		t.Errorf("%d workers, under the note %q", s.workers, workers.note.Text)
	}
	if _, next := bound(prefs); next.workers != 200 || next.timeout != 2*time.Minute {
		t.Errorf("the next start has %+v", *next)
	}
}

func TestASliderAndItsEntryFollowEachOther(t *testing.T) {
	f, s := bound(test.NewTempApp(t).Preferences())
	changes, workers := 0, f.Field("Workers")
	f.OnChanged = func() { changes++ }
	slider := workers.Control.(*fyne.Container).Objects[0].(*widgets.Slider)
	slider.SetValue(2)
	if s.workers != 4 || workers.Entry.Text != "4" || changes != 1 {
		t.Errorf("%d workers, shown as %s, after %d changes", s.workers, workers.Entry.Text, changes)
	}
	s.workers = 7
	f.Show()
	if slider.Value != 3 || s.workers != 7 || changes != 1 {
		t.Errorf("the slider is at stop %g for %d workers, after %d changes", slider.Value, s.workers, changes)
	}
}
