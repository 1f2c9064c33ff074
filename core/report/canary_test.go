package report_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/shell"
)

// A canary is named for where it is planted. Most are plain words under plain
// names, so that nothing but their place gives them away.
var canary = regexp.MustCompile(`(?i)canary_\w*|31337000\d`)

const (
	plantedTarget  = "/canary_path_9fQ2xLm81Z/a;b=canary_matrix?a=canary_query&canary_bare"
	plantedHeaders = "-H 'X-Note: canary_header' -H 'Authorization: Bearer canary_bearer' -H 'Cookie: a=canary_cookie' " +
		"-H 'Referer: http://h/canary_referer' -H 'X-Hub-Signature-256: sha256=canary_signature'"
)

func plantedBodies() []string {
	return []string{
		`{"a": "canary_json", "b": [313370001, {"c": "canary_nested"}], "canary_name_9fQ2xLm81Z": true}`,
		"a=canary_form&b=313370002",
		`<a b="canary_attribute">canary_xml</a>`,
		`{"a": "canary_unfinished`,
	}
}

// plantingHost puts a canary in each part of its answers. It accepts a request
// to most paths once, and refuses the copies.
func plantingHost(t *testing.T) string {
	var ran atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		garbled := map[string]string{
			"/status": "canary_status\r\n\r\n", "/code": "HTTP/1.1 canary_code\r\n\r\n",
			"/header":  "HTTP/1.1 200 OK\r\ncanary_line\r\n\r\n",
			"/length":  "HTTP/1.1 200 OK\r\nContent-Length: canary_length\r\n\r\n",
			"/trailer": "HTTP/1.1 200 canary_reason\r\nTransfer-Encoding: chunked\r\n\r\n0\r\ncanary_trailer\r\n\r\n",
		}[r.URL.Path]
		if garbled != "" {
			conn, _, _ := http.NewResponseController(w).Hijack()
			fmt.Fprint(conn, garbled)
			conn.Close()
			return
		}
		w.Header().Set("Set-Cookie", "a=canary_set")
		switch {
		case r.URL.Path == "/echo":
			_ = r.Write(w)
		case r.URL.Path == "/token", r.URL.Query().Has("once") && !ran.Swap(true):
			fmt.Fprint(w, `{"a": "canary_answer", "n": 313370003}`)
		default:
			w.Header().Set("Content-Type", "application/problem+json")
			w.WriteHeader(http.StatusConflict)
			fmt.Fprint(w, `{"code": "canary_problem", "detail": "canary_detail"}`)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// watcher runs commands as the window does, and searches all that comes of them.
type watcher struct {
	*testing.T
	env       *action.Env
	recording recorder.Recorder
}

func newWatcher(t *testing.T) *watcher {
	ws, err := workspace.At(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	w := &watcher{T: t, env: action.NewEnv(ws)}
	w.env.Confirm = func(question string) bool { w.search("a question", question); return true }
	t.Cleanup(func() { w.env.Close() })
	return w
}

func (w *watcher) search(where, text string) {
	w.Helper()
	if found := canary.FindAllString(text, -1); found != nil {
		w.Errorf("%s shows %v", where, slices.Compact(found))
	}
}

func (w *watcher) searchReport(where string, r report.Report) {
	w.Helper()
	var page strings.Builder
	if err := r.WriteHTML(w.Context(), &page); err != nil {
		w.Fatal(err)
	}
	w.search(where, page.String())
}

func viewText(v view.View) string {
	text := fmt.Sprint(v.Sentence, v.Notes)
	for _, table := range v.Tables {
		for i := range table.Len {
			text += fmt.Sprint(table.Row(i))
		}
	}
	return text
}

// run requires a line to succeed or to fail, and returns its outcome.
func (w *watcher) run(line string, succeeds bool) command.Outcome {
	w.Helper()
	args, err := shell.Split(line)
	var o command.Outcome
	if o.Action, o.Err = command.Parse(args); o.Err == nil {
		o = w.recording.Run(w.Context(), w.env, o.Action)
		w.search("the copy of "+line, o.Masked().String())
	}
	if err != nil || (o.Err == nil) != succeeds {
		w.Fatalf("%s: %v, %v", line, err, o.Err)
	}
	w.search("the error of "+line, fmt.Sprint(o.Err))
	if o.Result == nil {
		return o
	}
	w.search("the export of "+line, viewText(o.MaskedView()))
	w.searchReport("the report of "+line, report.OfOutcome(o))
	if _, answer := o.Result.(*httpcmd.Delivery); !answer {
		document, _ := action.JSON(o.Result)
		w.search("the output of "+line, string(document)+viewText(o.Result.View()))
	}
	return o
}

// finish lists every stored request, and reports on the recording.
func (w *watcher) finish() {
	for _, stored := range w.run("http history", true).Result.(*httpcmd.Listing).Requests {
		w.run(fmt.Sprint("http history ", stored.Number), true)
		w.run(fmt.Sprint("http history --curl ", stored.Number), true)
	}
	w.searchReport("the recording's report", report.OfRecording("All", &w.recording))
}

func TestNoCanaryInARequestOrItsAnswerGetsOut(t *testing.T) {
	t.Parallel()
	w, host := newWatcher(t), plantingHost(t)
	for _, body := range plantedBodies() {
		w.run(fmt.Sprintf("http send '%s' %s -d '%s'", host+plantedTarget, plantedHeaders, body), true)
	}
	w.run("http replay --url '/echo?a=canary_edit' -H 'X-New: canary_new' -d canary_data", true)
	answer := w.run("http send --repeat 2 "+host+"/token", true).Result
	if document, _ := action.JSON(answer); !canary.Match(document) || !canary.MatchString(viewText(answer.View())) {
		t.Errorf("the user cannot read the answer to their own request: %s", document)
	}
	request := fmt.Sprintf("'%s&once=1' %s -d '%s'", host+plantedTarget, plantedHeaders, plantedBodies()[1])
	w.run("http drill "+request, true)
	w.run("http drill "+request+" --probe '/state?a=canary_probe'", false)
	w.run("http load --duration 20ms --connections 1 "+request, true)
	w.finish()

	revealed := commandtest.Run(t.Context(), w.env, []string{"http", "history", "1", "--reveal"}).Result
	planted := canary.FindAllString(plantedTarget+plantedHeaders+plantedBodies()[0], -1)
	if shown := canary.FindAllString(viewText(revealed.View()), -1); len(shown) != len(planted) {
		t.Errorf("of %v, only %v are revealed", planted, shown)
	}
}

func TestNoCanaryInAnImportGetsOut(t *testing.T) {
	t.Parallel()
	const target = "http://canary_user:canary_password@127.0.0.1:9" + plantedTarget + "#canary_fragment"
	w := newWatcher(t)
	line := fmt.Sprintf("curl '%s' %s -b a=canary_jar --json '%s'", target, plantedHeaders, plantedBodies()[0])
	w.run(shell.Join([]string{"http", "import", "--curl", line}), true)

	body, _ := json.Marshal(plantedBodies()[0])
	archive := filepath.Join(t.TempDir(), "visit.har")
	if err := os.WriteFile(archive, fmt.Appendf(nil, `{"log": {"entries": [
		{"request": {"method": "POST", "url": %q, "headers": [{"name": "a", "value": "canary_har"}], "postData": {"text": %s}},
		 "response": {"status": 200, "content": {"text": "canary_recorded"}}},
		{"request": {"method": "GET", "url": "ws://h/?a=canary_socket"}},
		{"request": {"method": "GET", "url": "http://h/%%zz?a=canary_escape"}},
		{"request": {"method": "GET", "url": "http://h", "headers": [{"name": "a", "value": "canary_control\n"}]}},
		{"request": {"method": "GET", "url": "http://h", "headers": "canary_type"}}]}}`, target, body), 0o600); err != nil {
		t.Fatal(err)
	}
	w.run(shell.Join([]string{"http", "import", archive}), true)
	w.finish()
}

func TestNoCanaryGetsIntoAnError(t *testing.T) {
	t.Parallel()
	w, host := newWatcher(t), plantingHost(t)
	for _, path := range []string{"/status", "/code", "/header", "/length", "/trailer"} {
		target := " '" + host + path + "?a=canary_query'"
		w.run("http send"+target, false)
		w.run("http drill"+target, path == "/trailer") // a drill goes by the status
		args := []string{"http", "load", "--duration=20ms", "--connections=1", host + path}
		if o := commandtest.Run(t.Context(), w.env, args); o.Err != nil {
			w.search("the load of "+path, o.Err.Error())
		} else {
			w.search("the load of "+path, viewText(o.Result.View()))
		}
	}
	for _, line := range []string{
		"http send http://ann:canary_password@HOST/",
		"http send http://ann:canary_password/1@HOST/",
		"http send 'http://127.0.0.1:canary_port/'",
		"http send /ping -H 'Authorization canary_header'",
		"http send /ping -H X-Note: canary_unquoted",
		"http import --curl 'curl http://ann:canary_password/1@HOST/'",
		"http import --curl 'curl HOST -H Authorization: canary_stray'",
		"http import --curl 'curl HOST -H $(canary_command)'",
		"http size --memory 1GB --rate 1 --redis redis://:canary_password/1@HOST/",
		"http size --memory 1GB --rate 1 --redis 'redis://:canary_password@HOST/?db=canary_option'",
		"http drill --redis redis://:canary_password/1@HOST/",
		"serve --listen 127.0.0.1:0 --redis redis://:canary_password/1@HOST/",
		"serve --listen 127.0.0.1:0 --upstream http://ann:canary_password/1@HOST/",
	} {
		w.run(strings.ReplaceAll(line, "HOST", strings.TrimPrefix(host, "http://")), false)
	}
}

func TestNoCanaryGetsIntoAHandoutOrAWorksheet(t *testing.T) {
	t.Parallel()
	w := newWatcher(t)
	s, steps := played(t, `[[step]]
ask = "Well?"
choices = ["Yes", "No"]
answer = 1
run = "http send /ping -H 'Authorization: Bearer canary_bearer' -H 'Cookie: a=canary_cookie'"`, true)
	w.searchReport("the handout", report.OfScenario(s, steps))
	w.searchReport("the worksheet", report.Worksheet(s, steps))
}
