package scheduling

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"testing"
	"time"
)

type vectorRow struct {
	Seed      uint64
	High, Low Counts
}

func (r vectorRow) counts() [2]Counts { return [2]Counts{High: r.High, Low: r.Low} }

func finished(t *testing.T, setup Setup) *Experiment {
	t.Helper()
	e, err := NewExperiment(setup)
	if err != nil {
		t.Fatal(err)
	}
	for !e.Done() {
		e.Step()
	}
	return e
}

func TestExperimentEqualsTheVectors(t *testing.T) {
	data, err := os.ReadFile("testdata/scheduling.json")
	if err != nil {
		t.Fatal(err)
	}
	var vectors struct {
		Paper  vectorRow
		Table1 []vectorRow
	}
	if err := json.Unmarshal(data, &vectors); err != nil || len(vectors.Table1) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	if Table1() != vectors.Paper.counts() {
		t.Errorf("Table1() = %+v, want %+v", Table1(), vectors.Paper.counts())
	}
	for _, row := range vectors.Table1 {
		setup := PaperSetup()
		setup.Seed = row.Seed
		if got := finished(t, setup).Sample().Counts; got != row.counts() {
			t.Errorf("seed %d: got %+v, want %+v", row.Seed, got, row.counts())
		}
	}
}

func TestTimelineIsShortAndSpansTheRun(t *testing.T) {
	for _, duration := range []time.Duration{11 * time.Millisecond, 1215 * time.Millisecond, 200 * time.Second} {
		setup := PaperSetup()
		setup.Duration = duration
		e := finished(t, setup)
		if last := e.LastTurn().Time; e.Step() || last >= duration || last+setup.Service < duration {
			t.Errorf("%v: the last turn was at %v", duration, last)
		}
		timeline := e.Timeline()
		if n := len(timeline); n > timelineSamples+1 || timeline[0].Time != 0 || timeline[n-1] != e.Sample() {
			t.Errorf("%v: %d samples from %v to %v", duration, n, timeline[0].Time, timeline[n-1].Time)
		}
	}
}

func TestWrongSetupNamesItsSetting(t *testing.T) {
	for _, test := range []struct {
		setting string
		spoil   func(*Setup)
	}{
		{"capacity", func(s *Setup) { s.Capacity = 0 }},
		{"capacity", func(s *Setup) { s.Capacity = MaxExperimentCapacity + 1 }},
		{"level-weight", func(s *Setup) { s.LevelWeight = 1.01 }},
		{"level-weight", func(s *Setup) { s.LevelWeight = math.NaN() }},
		{"wait-weight", func(s *Setup) { s.WaitWeight = -0.1 }},
		{"service", func(s *Setup) { s.Service = 0 }},
		{"timeout", func(s *Setup) { s.Timeout = -1 }},
		{"duration", func(s *Setup) { s.Duration = s.Service }},
	} {
		setup := PaperSetup()
		test.spoil(&setup)
		_, err := NewExperiment(setup)
		if wrong, ok := errors.AsType[*SettingError](err); !ok || wrong.Setting != test.setting {
			t.Errorf("%+v: got %v, want an error about %s", setup, err, test.setting)
		}
	}
}
