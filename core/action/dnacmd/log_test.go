package dnacmd

import (
	"bytes"
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/core/action"
)

func TestAStreamedHistoryIsWhatEncodingJSONWrites(t *testing.T) {
	text := rapid.StringOf(rapid.RuneFrom([]rune("a0<&\"\\\n\u2028é")))
	entries := rapid.SliceOf(rapid.Custom(func(t *rapid.T) Entry {
		return Entry{
			Step:     Step{Name: nameOf(string(rapid.SliceOf(rapid.Byte()).Draw(t, "path"))), CVersion: text.Draw(t, "number")},
			Parents:  rapid.SliceOf(text).Draw(t, "parents"),
			Metadata: rapid.MapOf(text, text).Draw(t, "metadata"),
		}
	}))
	rapid.Check(t, func(t *rapid.T) {
		history := &History{Checks: []Check{}, Versions: entries.Draw(t, "versions"), Merged: entries.Draw(t, "merged")}
		var want bytes.Buffer
		encoder := json.NewEncoder(&want)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(history); err != nil {
			t.Fatal(err)
		}
		if got, err := action.JSON(history); err != nil || !bytes.Equal(got, want.Bytes()) {
			t.Fatalf("got %s, %v, want %s", got, err, &want)
		}
	})
}
