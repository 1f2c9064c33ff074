package workspacecmd

import (
	"testing"

	"github.com/trustbench/trustbench/core/view"
)

func TestARestoreIsGoodOnlyIfNothingWasLost(t *testing.T) {
	for restored, want := range map[*Restored]view.Verdict{
		{}:                             view.Good,
		{Kept: "old", Dropped: new(0)}: view.Good,
		{Kept: "old", Dropped: new(3)}: view.Open,
		{Kept: "old"}:                  view.Open,
		{Kept: "old", CannotSign: "the key is damaged"}: view.Bad,
	} {
		if v := restored.View(); v.Verdict != want {
			t.Errorf("%q is %q, want %q", v.Sentence, v.Verdict, want)
		}
	}
}
