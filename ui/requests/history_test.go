package requests

import (
	"net/http"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestASearchOfTheHistoryFindsBodiesAndAnswers(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.tap(b.console.Primary)
	b.tap(b.console.replay)
	b.console.editor.set(history.Draft{Method: http.MethodGet, URL: "/accounts"})
	b.tap(b.console.Primary)
	list := b.console.history
	for words, want := range map[string][]int{
		"SAVINGS post": {1, 1}, "409": {1}, "accounts": {2}, "nowhere": nil, " ": {2, 1, 1},
	} {
		list.search.SetText(words)
		b.d.Settle()
		var got []int
		for _, r := range list.listed {
			got = append(got, r.Number)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q lists the requests %v, want %v", words, got, want)
		}
	}
	list.search.SetText("accounts")
	b.tap(b.console.Primary)
	if len(list.listed) != 2 {
		t.Errorf("a request sent during a search is not found: %v", list.listed)
	}
}

func TestOpeningTheHistoryListsWhatAnotherProgramHasStored(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.tap(b.console.Primary)
	if o := commandtest.Run(t.Context(), b.d.Env, []string{"http", "send", "/accounts"}); o.Err != nil {
		t.Fatal(o.Err)
	}
	b.console.Drawer.Open(historyPanel)
	b.d.Settle()
	if listed := b.console.history.listed; len(listed) != 2 || listed[0].URL != "/accounts" {
		t.Errorf("the history lists %v", listed)
	}
}
