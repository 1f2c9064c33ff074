package httpcmd_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/internal/testenv"
)

func importFile(t *testing.T, env *action.Env, name string) *httpcmd.Imported {
	t.Helper()
	o := commandtest.Run(t.Context(), env, []string{"http", "import", name})
	if o.Err != nil {
		t.Fatal(o.Err)
	}
	return o.Result.(*httpcmd.Imported)
}

func importText(t *testing.T, env *action.Env, text string) *httpcmd.Imported {
	t.Helper()
	name := filepath.Join(t.TempDir(), "requests")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return importFile(t, env, name)
}

func TestAnOddEntryIsSkippedAndCounted(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	got := importFile(t, env, "testdata/params-object.har")
	reasons := []string{`Entry 2 was skipped: "request.postData.params.value" cannot be a JSON object.`}
	if len(got.Requests) != 1 || got.Skipped != 1 || got.Entries != 2 || !slices.Equal(got.Reasons, reasons) {
		t.Errorf("got %+v", got)
	}
	const good = `{"request": {"method": "GET", "url": "http://h/"}}`
	got = importText(t, env, `{"log": {"version": 1.2, "creator": "me", "pages": {}, "entries": [
		null, 7, [], {}, {"request": "GET /"}, {"request": {"method": "GET", "url": 1}}, `+good+`,
		{"request": {"method": "GET", "url": "http://h/", "headers": {"a": "b"}}}, `+good+`]}}`)
	if len(got.Requests) != 2 || got.Skipped != 7 || got.Entries != 9 {
		t.Errorf("got %+v", got)
	}
}

func TestAnIncompleteBodyIsMarkedAndNotSent(t *testing.T) {
	t.Parallel()
	archive, err := os.ReadFile("testdata/short-body.har")
	if err != nil {
		t.Fatal(err)
	}
	tap, env := newWiretap(t), newEnv(t)
	got := importText(t, env, strings.Replace(string(archive), "http://127.0.0.1:3000", tap.URL, 1))
	if got.Incomplete != 1 || !got.Requests[0].Incomplete || !strings.Contains(got.View().Sentence, "incomplete body") {
		t.Errorf("got %+v: %s", got, got.View().Sentence)
	}
	for _, line := range []string{"replay 1", "replay 1 -H X:1", "drill --yes --request=1"} {
		err := commandtest.Run(t.Context(), env, strings.Fields("http "+line)).Err
		if !errors.Is(err, httpcmd.ErrIncomplete) || len(tap.first) > 0 {
			t.Errorf("%s gave %v", line, err)
		}
	}
	for _, line := range []string{"replay 1 -d whole", "replay 2"} {
		if sent := tap.hears(t, env, strings.Fields(line)...); !strings.HasSuffix(sent, `"whole"`) {
			t.Errorf("%s sent %s", line, sent)
		}
	}
}

func TestWhichBodiesAreIncomplete(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	archive := func(method, fields string) string {
		return `{"log": {"entries": [{"request": {"method": "` + method + `", "url": "http://h/", ` + fields + `}}]}}`
	}
	sized := func(length int, text string) string {
		return archive("POST", fmt.Sprintf(
			`"headers": [{"name": "content-length", "value": "%d"}], "postData": {"text": %q}`, length, text))
	}
	fields := func(param string) string {
		return archive("POST",
			`"bodySize": 900, "postData": {"mimeType": "multipart/form-data", "params": [`+param+`]}`)
	}
	upload := func(file, content string) string {
		return `curl h -H 'Content-Type: multipart/form-data; boundary=B' --data-raw $'--B\r\n` +
			`Content-Disposition: form-data; name="f"; filename="` + file + `"\r\n\r\n` + content + `\r\n--B--\r\n'`
	}
	for text, want := range map[string]bool{
		sized(3, "aé"):      false,
		sized(4, "aé"):      true,
		sized(2, "a\ufffd"): true, // binary, written as text
		sized(2, "edited"):  false,
		sized(9, ""):        true,

		archive("POST", `"bodySize": 9`):                              true,
		archive("POST", `"bodySize": 9, "postData": {"text": "ab"}`):  true,
		archive("POST", `"bodySize": -1, "postData": {"text": "ab"}`): false,
		archive("GET", `"bodySize": 9`):                               false,

		fields(`{"name": "f", "value": "1"}`):                    false,
		fields(`{"name": "f", "fileName": "a", "value": "abc"}`): false,
		fields(`{"name": "f", "fileName": "a"}`):                 true,
		fields(`{"name": "f", "value": "(binary)"}`):             true,

		upload("a.png", ""):    true,
		upload("a.png", "abc"): false,
		upload("", ""):         false, // no file was chosen
	} {
		if got := importText(t, env, text); len(got.Requests) != 1 || got.Requests[0].Incomplete != want {
			t.Errorf("%s\ngave %+v %q, want incomplete=%t", text, got.Requests, got.Reasons, want)
		}
	}
}

func TestBrowsersArchivesHaveWholeBodies(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	for _, name := range []string{"chrome.har", "firefox.har"} {
		if got := importFile(t, env, testenv.Corpus(t, "http/"+name)); got.Incomplete > 0 {
			t.Errorf("%s: %q", name, got.View().Notes)
		}
	}
}
