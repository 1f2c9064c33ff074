package webhook

import (
	"bytes"
	"encoding/json"
	"testing"
)

// The judge is the standard library's reader.
func FuzzFindMember(f *testing.F) {
	for _, body := range []string{
		`{"id": "a"}`, ` {"a": {"id": 1}, "id" : 2.5e3 } `, `{"id": 1, "\u0069d": [2]}`, "{\"id\": \"\xff\"}", `{}`,
		`{"id": "\ud800"}`, `{"id": 1} {}`, `{"id": 1,}`, `{"id": 1`, `{"id"}`, `[{"id": 1}]`, `null`, ``,
	} {
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var want map[string]json.RawMessage
		wantObject := json.Unmarshal(body, &want) == nil && want != nil
		given := bytes.Clone(body)
		at, isObject := findMember(given, "id")
		if got := body[at.start:at.end]; isObject != wantObject || !bytes.Equal(got, want["id"]) {
			t.Errorf("%q: got %q and %t, want %q and %t", body, got, isObject, want["id"], wantObject)
		}
		if !bytes.Equal(given, body) {
			t.Errorf("%q became %q", body, given)
		}
	})
}
