package ui

import (
	"path/filepath"
	"testing"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
)

func TestARecordingIsSavedWithTheStepsAndTextChosen(t *testing.T) {
	s := startShell(t)
	for _, sample := range []string{"sample:chain", "sample:rooms"} {
		info := command.New[netcmd.Info]()
		info.File = sample
		s.desk.RunAny(info, func(command.Outcome) {})
		s.settle()
	}
	entries, _ := s.export.recorder.Entries()
	form, row := newRecordingForm(entries[len(entries)-2:]), newStepRow()
	form.title.SetText("Rooms")
	form.fill(row, 0)
	row.keep.SetChecked(false)
	form.fill(row, 1)
	row.say.SetText("Count them.")
	path := filepath.Join(t.TempDir(), "rooms.toml")
	form.save(s.own.desk, path, func() { t.Error("nothing was saved") })
	s.settle()
	got, err := scenario.Load(s.desk.Env.Files, path)
	if err != nil || got.Title != "Rooms" || len(got.Steps) != 1 || got.Steps[0].Say != "Count them." || got.Steps[0].Run != "net info sample:rooms" {
		t.Errorf("%+v, %v", got, err)
	}
}
