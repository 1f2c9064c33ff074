package httpcmd_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/gateway/bank"
	"github.com/trustbench/trustbench/internal/shell"
)

func TestEachEditFailsItsOwnCheck(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	expect(t, env, "200 OK", "send", "/transfer", "-d", bank.ExampleTransfer)
	expect(t, env, "401 bad-digest", "replay", "-d", strings.Replace(bank.ExampleTransfer, "10", "900", 1))
	expect(t, env, "401 bad-digest", "replay", "2")
	expect(t, env, "401 bad-signature", "replay", "-X", "put")
	expect(t, env, "401 bad-signature", "replay", "--url", "/accounts")
	expect(t, env, "401 bad-signature", "replay", "-H", "Content-Type: text/plain")
	expect(t, env, "401 wrong-host", "replay", "-H", "Host: other.example")
	expect(t, env, "401 missing-signature", "replay", "-H", "Signature:", "-H", "Signature-Input:")
	expect(t, env, "409 replay", "replay", "-H", "X-Unsigned: 1")
	expect(t, env, "409 replay", "replay", "--after", "1m")
	if last := expect(t, env, "401 stale", "replay", "--after", "2m"); last.After.Checking != 990 {
		t.Errorf("checking holds %d, want 990", last.After.Checking)
	}
	expect(t, env, "200 OK", "send", "/ping")
}

func TestAnImportSendsNothingUntilItIsReplayedByNumber(t *testing.T) {
	t.Parallel()
	received := make(chan string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		user, password, _ := r.BasicAuth()
		received <- fmt.Sprint(r.Method, r.RequestURI, r.Host, user, password, string(body))
	}))
	defer server.Close()
	env := newEnv(t)
	line := "curl ann:pw@" + server.Listener.Addr().String() + "/a -H Host:h -H Content-Length:99 -d b"
	if err := command.Run(t.Context(), env, []string{"http", "import", "--curl", line}).Err; err != nil {
		t.Fatal(err)
	}
	if err := command.Run(t.Context(), env, []string{"http", "replay"}).Err; err == nil || len(received) > 0 {
		t.Fatalf("the import was sent without its number: %v", err)
	}
	expect(t, env, "200 OK", "replay", "1")
	if got := <-received; got != "POST/ahannpwb" {
		t.Errorf("the server got %s", got)
	}
}

// shown returns all that a front end could show of an outcome.
func shown(o command.Outcome) string {
	text := fmt.Sprint(o.MaskedArgs(), o.Err)
	if o.Result == nil {
		return text
	}
	encoded, _ := json.Marshal(o.Result)
	view := o.Result.View()
	text += fmt.Sprint(string(encoded), view.Sentence, view.Notes)
	for _, table := range view.Tables {
		for i := range table.Len {
			text += fmt.Sprint(table.Row(i))
		}
	}
	if delivery, ok := o.Result.(*httpcmd.Delivery); ok {
		text += fmt.Sprintf("%s %v", *delivery.Sent.Masked(), delivery.Responses[0].Header)
	}
	return text
}

func TestAPlantedSecretIsInNoOutput(t *testing.T) {
	t.Parallel()
	var copies sync.Map
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/garbled" {
			conn, _, _ := http.NewResponseController(w).Hijack()
			fmt.Fprintf(conn, "%s\r\n\r\n", r.URL.RawQuery)
			conn.Close()
			return
		}
		if r.URL.Path == "/coded" {
			if _, seen := copies.LoadOrStore(r.URL.Path, true); seen {
				w.WriteHeader(http.StatusConflict)
				fmt.Fprintf(w, `{"code": %q}`, r.URL.RawQuery)
			}
			return
		}
		w.Header().Set("Set-Cookie", "id=PLANTED-by-server")
		w.Header().Set("X-Echo", r.Header.Get("Authorization"))
		_ = r.Write(w)
	}))
	defer echo.Close()
	const credentials = ` -H 'Authorization: Bearer PLANTED1' -H 'Cookie: a=PLANTED2' -H 'X-API-Key: PLANTED3' -d '{"password": "PLANTED4"}'`
	env := newEnv(t)
	for _, c := range []struct {
		line  string
		fails bool
	}{
		{line: "http send /transfer?token=PLANTED5" + credentials},
		{line: "http replay --url /ping?api_key=PLANTED6 -H 'Cookie: PLANTED7'"},
		{line: `http replay -H 'Signature-Input: sig=("@method" "@target-uri" "content-digest" "content-type" "cookie");created=1;keyid="default";nonce="n"'`},
		{line: "http send SERVER/?token=PLANTED5 --repeat 2" + credentials},
		{line: "http replay"},
		{line: `http import --curl "curl 'http://ann:PLANTED8@localhost/?key=PLANTED9' -b a=PLANTED"`},
		{line: "http history"},
		{line: "http history 1"},
		{line: "http history 5"},
		{line: "http history 1 --curl"},
		{line: "http drill SERVER/coded?token=PLANTED5 --only replay --yes"},
		{line: "http send SERVER/garbled?token=PLANTED5", fails: true},
		{line: "http send http://ann:PLANTED@localhost/", fails: true},
		{line: "http send http://ann:PLANTED/1@localhost/", fails: true},
		{line: "http send /ping -H 'Authorization PLANTED'", fails: true},
		{line: "http import --curl 'curl http://ann:PLANTED/1@localhost/'", fails: true},
		{line: "http import --curl 'curl localhost -H Authorization: PLANTED'", fails: true},
		{line: "serve --redis redis://:PLANTED/1@localhost/", fails: true},
	} {
		args, _ := shell.Split(strings.Replace(c.line, "SERVER", echo.URL, 1))
		outcome := command.Run(t.Context(), env, args)
		if text := shown(outcome); (outcome.Err != nil) != c.fails || strings.Contains(text, "PLANTED") {
			t.Errorf("%s shows\n%s", c.line, text)
		}
	}
}

func TestOnlyTheJSONShowsATokenThatAnAnswerHandsOut(t *testing.T) {
	const answer = `{"access_token": "PLANTED"}`
	url := host(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, answer) }))
	delivery := command.Run(t.Context(), newEnv(t), []string{"http", "send", url}).Result.(*httpcmd.Delivery)
	if cell := delivery.View().Tables[0].Row(0)[2]; cell != `{"access_token": "****"}` || delivery.Responses[0].Body != answer {
		t.Errorf("the table has %s, and the result %s", cell, delivery.Responses[0].Body)
	}
}

func TestAnImportedDraftAsksForNoCompression(t *testing.T) {
	const line = "curl localhost -H 'Accept-Encoding: br' -b a=1 -b 'b=2;'"
	entry := command.Run(t.Context(), newEnv(t), []string{"http", "import", "--curl", line}).Result.(*httpcmd.Imported).Stored[0]
	if drafted := strings.Join(entry.Draft.Headers, "|"); drafted != "Cookie: a=1;b=2" || entry.Signed.Header.Get("Accept-Encoding") != "br" {
		t.Errorf("the draft has %s, and the copy for a replay %v", drafted, entry.Signed.Header)
	}
}
