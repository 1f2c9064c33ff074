package ui

import (
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
)

func TestACopiedReplayToTheEmbeddedServerSaysWhatItNeeds(t *testing.T) {
	s := startShell(t)
	copied := func(a action.Action) string {
		s.export.copy(command.Run(t.Context(), s.desk.Env, a))
		return s.export.clipboard.Content()
	}
	send := command.New[httpcmd.Send]()
	send.URL, send.Repeat = "/ping", 2
	if got := copied(send); got != "trustbench http send /ping --repeat 2" {
		t.Errorf("a send is copied as %q", got)
	}
	comment, line, _ := strings.Cut(copied(new(httpcmd.Replay)), "\n")
	if !strings.HasPrefix(comment, "# ") || !strings.Contains(comment, "scenario") || line != "trustbench http replay" {
		t.Errorf("a replay is copied as %q and %q", comment, line)
	}
}
