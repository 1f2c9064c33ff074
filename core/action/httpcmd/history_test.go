package httpcmd_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/security"
)

func TestALongHistoryStartsWithTheNewest(t *testing.T) {
	t.Parallel()
	env, entries := newEnv(t), make([]history.Entry, 45)
	for i := range entries {
		entries[i] = history.Entry{Draft: history.Draft{URL: fmt.Sprint("/", i+1)}, Signed: new(security.SignedRequest)}
	}
	if _, err := env.History().AddAll(entries); err != nil {
		t.Fatal(err)
	}
	listing := commandtest.Run(t.Context(), env, []string{"http", "history"}).Result.(*httpcmd.Listing)
	if top := listing.View().Tables[0].Shown(0); top[0] != "45" || listing.Requests[0].Number != 1 {
		t.Errorf("the table starts with %v, and the JSON with %v", top, listing.Requests[0])
	}
}

func TestASummaryThatWasStoredHalfMaskedIsListedMasked(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	var stored bytes.Buffer
	if err := gob.NewEncoder(&stored).Encode(history.Summary{Number: 1, URL: "http://h/a?token=****&code=abc"}); err != nil {
		t.Fatal(err)
	}
	if err := env.Workspace.WriteFile("requests/1.gob", stored.Bytes()); err != nil {
		t.Fatal(err)
	}
	if listed, err := env.History().List(); err != nil || listed[0].URL != "http://h/a?token=****&code=****" {
		t.Errorf("%v, %v", listed, err)
	}
}

func TestAServersOwnErrorIsNotCalledARefusal(t *testing.T) {
	for want, response := range map[string]httpcmd.Response{
		"Refused with 403 no: why.": {Status: 403, Code: "no", Detail: "why"},
		"Refused with 503 overloaded: why.": {
			Status: 503, Code: "overloaded", Detail: "why",
		},
		"The server answered 502 upstream-failed: why.": {
			Status: 502, Code: "upstream-failed", Detail: "why",
		},
		"Internal Server Error. That does not show whether the copy ran.": {Status: 500, Replay: true},
	} {
		if got := response.Sentence(); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALoadOfRedirectsIsNoSuccess(t *testing.T) {
	var report httpcmd.LoadReport
	report.Requests, report.Statuses = 5, map[int]int{200: 1, 303: 1, 302: 3}
	if view := report.View(); !view.Failed || !strings.HasSuffix(view.Sentence, " 3 requests did not succeed.") {
		t.Errorf("%+v", view)
	}
}
