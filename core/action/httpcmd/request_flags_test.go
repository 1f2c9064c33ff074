package httpcmd_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

// wiretap is a server that writes out the first request since it was last asked,
// less the signature and what a client says of itself.
type wiretap struct {
	*httptest.Server
	first chan string
}

func newWiretap(t *testing.T) wiretap {
	t.Helper()
	tap := wiretap{first: make(chan string, 1)}
	tap.Server = httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == security.TimePath {
			return
		}
		body, _ := io.ReadAll(r.Body)
		for _, name := range []string{"Signature", "Signature-Input", "Content-Digest"} {
			r.Header.Del(name)
		}
		if r.Header.Get("Accept") == "*/*" {
			r.Header.Del("Accept")
		}
		if agent := r.UserAgent(); agent == "trustbench" || strings.HasPrefix(agent, "curl/") {
			r.Header.Set("User-Agent", "its own")
		}
		select {
		case tap.first <- fmt.Sprintf("%s %s %s %q %q", r.Method, r.Host, r.RequestURI, r.Header, body):
		default:
		}
	}))
	t.Cleanup(tap.Close)
	return tap
}

// hears runs an http command, and returns the first request that it sent.
func (w wiretap) hears(t *testing.T, env *action.Env, args ...string) string {
	t.Helper()
	if err := commandtest.Run(t.Context(), env, append([]string{"http"}, args...)).Err; err != nil {
		t.Fatalf("http %q: %v", args, err)
	}
	return <-w.first
}

// words splits flags as a shell would, with DIR standing for dir.
func words(t *testing.T, flags, dir string) []string {
	t.Helper()
	split, err := shell.Split("flags " + flags)
	if err != nil {
		t.Fatal(err)
	}
	for i := range split {
		split[i] = strings.ReplaceAll(split[i], "DIR", dir)
	}
	return split[1:]
}

func requestFiles(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, content := range map[string]string{
		"form": "a=1\r\n&b=\xff 2\n\n", "empty": "", "json": "{\"a\":\n1}\n", "png": "\x89PNG\r\n\x1a\n\x00",
		"headers": "X-One: 1\r\n\r\nX-Empty;\nUser-Agent:\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestDataAndHeadersAreSentAsTheRealCurlSendsThem(t *testing.T) {
	t.Parallel()
	realCurl, tap, env, dir := testenv.Tool(t, "curl"), newWiretap(t), newEnv(t), requestFiles(t)
	target := tap.URL + "/g%2Fp/a?b=c%2Fd"
	for _, flags := range []string{
		``,
		`-d 'a=1&b=2'`,
		`-d a=1 -d b=2,3 --data 'c=\ 4' -d ''`,
		`-d 'plain words' -X PUT`,
		`-d '<a/>'`,
		`-d $'a\r\nb\xff'`,
		`-d -5 -d --B`,
		`-d ''`,
		`-d '' -X PATCH -H 'Idempotency-Key: k'`,
		`-d '' -H Content-Type:`,
		`-X DELETE`,
		`-d @DIR/form`,
		`-d x=0 -d @DIR/form -d y=a@b`,
		`-d @DIR/empty`,
		`--data-raw @DIR/form --data-raw b`,
		`-d '{"a": 1}' -H 'content-type: text/plain'`,
		`-d '{"a": 1}' -H 'Content-Type:'`,
		`-d a -H 'Content-Type;'`,
		`-H 'X:' -H 'Y: ' -H Accept: -H Expect: -H ''`,
		`-H 'X;' -H 'Y: a, b;' -H 'y:c'`,
		`-H 'X: 1' -H X:`,
		`-H User-Agent:`,
		`-H 'User-Agent;'`,
		`-H 'User-Agent: mine' -H 'Host: other.test'`,
		`-H @DIR/headers -H 'X-One: 2'`,
	} {
		args := append([]string{target}, words(t, flags, dir)...)
		cmd := exec.CommandContext(t.Context(), realCurl, append([]string{"-q", "-sS", "--noproxy", "*"}, args...)...)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("curl %s: %v\n%s", flags, err, out)
		}
		want := <-tap.first
		for _, line := range [][]string{
			slices.Concat([]string{"send"}, args),
			{"replay"},
			slices.Concat([]string{"drill", "--yes", "--only=replay"}, args),
		} {
			if got := tap.hears(t, env, line...); got != want {
				t.Errorf("http %s %s\n sent %s\n curl %s", line[0], flags, got, want)
			}
		}
	}
}

func TestALoadTestReadsTheFlagsAsSendDoes(t *testing.T) {
	t.Parallel()
	tap, env := newWiretap(t), newEnv(t)
	args := words(t, tap.URL+`/g%2Fp/é -d x=0 -d @DIR/form -H @DIR/headers -H X:`, requestFiles(t))
	want := tap.hears(t, env, append([]string{"send"}, args...)...)
	if got := tap.hears(t, env, append([]string{"load", "--connections=1", "--duration=300ms"}, args...)...); got != want {
		t.Errorf("\nload %s\nsend %s", got, want)
	}
}

func TestJSONAndAFileKeepTheirTypes(t *testing.T) {
	t.Parallel()
	tap, env, dir := newWiretap(t), newEnv(t), requestFiles(t)
	for flags, want := range map[string]string{
		`-d ' [1]'`:            `["application/json"] "User-Agent":["its own"]] " [1]"`,
		`-d @DIR/json`:         `["application/json"] "User-Agent":["its own"]] "{\"a\":1}"`,
		`--data-file DIR/json`: `["application/json"] "User-Agent":["its own"]] "{\"a\":\n1}\n"`,
		`--data-file DIR/png`:  `["image/png"] "User-Agent":["its own"]] "\x89PNG\r\n\x1a\n\x00"`,
	} {
		if got := tap.hears(t, env, words(t, "send "+tap.URL+" "+flags, dir)...); !strings.HasSuffix(got, want) {
			t.Errorf("%s sent %s", flags, got)
		}
	}
}

func TestAReplayIsEditedAsCurlWouldBeTold(t *testing.T) {
	t.Parallel()
	tap, env, dir := newWiretap(t), newEnv(t), requestFiles(t)
	for _, flags := range []string{
		`-d x=0 -d @DIR/form`, `-d ''`, `--data-raw @a`, `-d a -H 'X;'`,
		`-d a -H Content-Type:`, `-d a -H @DIR/headers`,
	} {
		want := tap.hears(t, env, words(t, "send "+tap.URL+" "+flags, dir)...)
		tap.hears(t, env, "send", tap.URL, "-d", "old", "-H", "Old: 1")
		if got := tap.hears(t, env, words(t, "replay -H Old: "+flags, dir)...); got != want {
			t.Errorf("%s\nreplay %s\n  send %s", flags, got, want)
		}
	}
}

func TestAnEscapedSlashStaysInEveryCommand(t *testing.T) {
	t.Parallel()
	const typed, want = "/projects/g%2Fp/é .txt", " /projects/g%2Fp/%C3%A9%20.txt "
	tap := newWiretap(t)
	env := newEnv(t)
	gateway, _ := serve(t, *env, "--upstream", tap.URL)
	for _, source := range []string{tap.URL + typed, tap.URL + "/x/.." + typed} {
		if err := commandtest.Run(t.Context(), env, []string{"http", "import", "--curl", "curl '" + source + "'"}).Err; err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range [][]string{
		{"replay", "1"},
		{"replay", "2"},
		{"drill", "--yes", "--only=replay", "--request=1"},
		{"send", tap.URL + typed},
		{"replay"},
		{"replay", "--url", typed},
		{"replay", "--url", tap.URL + typed},
		{"send", gateway + typed},
	} {
		if got := tap.hears(t, env, args...); !strings.Contains(got, want) {
			t.Errorf("http %q sent %s", args, got)
		}
	}
}

func TestWhatTheFlagsCannotSendIsNamed(t *testing.T) {
	t.Parallel()
	env, dir := newEnv(t), requestFiles(t)
	for flags, want := range map[string]string{
		`-d @DIR/absent`:     "absent",
		`-H @DIR/absent`:     "absent",
		`-H X: -H @DIR/form`: "header 2: write it as Name: value",
		`-d @`:               "--data-raw",
		`-d`:                 "lacks its value",
		`-d @-`:              "standard input",
		`-d a --data-raw b`:  "can't be used together",
		`-H Host:`:           "every request has a Host",
	} {
		err := commandtest.Run(t.Context(), env, words(t, "http send /ping "+flags, dir)).Err
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", flags, err, want)
		}
	}
}

func TestACredentialIsSignedAndNotShownAmongTheChecks(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	base := expect(t, env, "200 OK", "send", "/ping", "-H", "Authorization: Bearer ann").Trace.Base
	if !strings.Contains(base, "\"@path\": /ping\n\"authorization\": ****\n") {
		t.Errorf("the base is shown as\n%s", base)
	}
	expect(t, env, "401 bad-signature", "replay", "-H", "Authorization: Bearer eve")
}
