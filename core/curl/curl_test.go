package curl_test

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/curl"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

// describe writes a request out, less what differs between two runs or versions of curl.
func describe(method, target string, header http.Header, body []byte) string {
	header = header.Clone()
	header.Del("Content-Length")
	if strings.HasPrefix(header.Get("User-Agent"), "curl/") {
		header.Del("User-Agent")
	}
	if header.Get("Accept") == "*/*" {
		header.Del("Accept")
	}
	text := fmt.Sprintf("%s %s %q %q", method, strings.ToLower(target), header, body)
	if _, parameters, _ := mime.ParseMediaType(header.Get("Content-Type")); parameters["boundary"] != "" {
		text = strings.ReplaceAll(text, parameters["boundary"], "BOUNDARY")
	}
	return text
}

func TestRealCurlSendsWhatIsParsedAndWhatIsFormatted(t *testing.T) {
	testenv.Tool(t, "curl")
	bash := testenv.Tool(t, "bash")
	received := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		received <- describe(r.Method, r.RequestURI, r.Header, body)
	}))
	defer server.Close()
	run := func(command string) string {
		cmd := exec.CommandContext(t.Context(), bash, "-c", command)
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()} // no proxy and no .curlrc
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, out)
		}
		return <-received
	}
	for _, command := range []string{
		"curl URL",
		"curl 'URL/a?b\\[\\]=1' \\\n  -H 'accept: a, b' \\\n  -b 'x=1; " +
			"y=2' \\\n  --data-raw $'{\"it\\'s\":\"\\r\\n\\xff\\x21\"}'",
		"curl --location --request PUT 'URL/a' \\\n--header 'Content-Type: " +
			"text/plain' \\\n--data 'it'\\''s\n  two lines'",
		"curl -sSXPATCH URL/a/../b/./c#d -da=1 -d b=2 -u ann:p:w -A probe -e http://localhost/",
		"curl -G URL/q?x=1 --data-urlencode 'q=a b&c/é' --data-urlencode =d=e -d f",
		`curl URL --json '{"a":' --json '1}' --url-query 'n=a b'`,
		`curl URL --data-raw '@not a file $(or) a command' -H 'Content-Type:' -H 'X-Empty;' -H X-Two:1 -H X-Two:2`,
		`curl URL --form 'a="x \"y\""' -F b=2 --form-string 'c=@d;e'`,
		"curl -I --url URL/a%2Fb --oauth2-bearer t -r 0-9",
		"curl -g --path-as-is 'URL/a/../b?c={d}' -X POST",
	} {
		command = strings.Replace(command, "URL", server.URL, 1)
		r, err := curl.Parse(command)
		if err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		target, _ := url.Parse(r.URL)
		parsed := describe(r.Method, target.RequestURI(), r.Header, r.Body)
		formatted, _ := curl.Format(r)
		for _, line := range []string{command, formatted} {
			if sent := run(line); sent != parsed {
				t.Errorf("%s\n  sent %s\nparsed %s", line, sent, parsed)
			}
		}
	}
}

func TestEveryQuotingGivesTheSameRequest(t *testing.T) {
	const want = `POST http://h/?a=1&b=%20 map["Content-Type":["text/json"]] "{\"a\":\"b & 'c'\"}"`
	for name, command := range map[string]string{
		"Chrome, cmd": "curl ^\"http://h/?a=1^&b=^%^20^\" ^\r\n  -H ^\"content-type: " +
			"text/json^\" ^\r\n  --data-raw ^\"^{^\\^\"a^\\^\":^\\^\"b ^& 'c'^\\^\"^}^\"\r\n",
		"older Chrome, cmd": `curl "http://h/?a=1&b=^%^20" -H "content-type: text/json" --data-raw "^{^\^"a^\^":^\^"b & 'c'^\^"^}"`,
		"Firefox, cmd":      `curl "http://h/?a=1&b="%"20" --compressed -X POST -H "Content-Type: text/json" --data-raw "{""a"":""b & 'c'""}"`,
		"Postman, cmd": "curl.exe --location \"http://h/?a=1&b=%20\" ^\n--header \"Content-Type: " +
			"text/json\" ^\n--data \"{\\\"a\\\":\\\"b & 'c'\\\"}\"",
		"bare returns": "curl 'h/?a=1&b=%20' \\\r -H Content-Type:text/json \\\r -d \"{\\\"a\\\":\\\"b & " +
			"'c'\\\"}\"\r",
		"a manual": "# Send it\r\n$ /usr/bin/curl 'h/?a=1&b=%20' \\\r\n  --header='Content-Type: " +
			"text/json' \\\r\n  -d \"{\\\"a\\\":\\\"b & 'c'\\\"}\";\r\n\r\n",
	} {
		if r, err := curl.Parse(command); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describe(r.Method, r.URL, r.Header, r.Body); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestWhatCannotBeHonouredIsNamed(t *testing.T) {
	for command, want := range map[string]string{
		"curl h -d @f":                  "-d: it names a file",
		"curl h --data-urlencode a@f":   "names a file",
		"curl h -H @f":                  "names a file",
		"curl h -F a=@f":                "names a file",
		"curl h -F 'a=<f'":              "names a file",
		"curl h -b jar":                 "names a file",
		"curl h -sT f":                  `"-T" is not supported`,
		"curl h --aws-sigv4=x":          `"--aws-sigv4" is not supported`,
		"curl h -H":                     "-H lacks its value",
		"curl h -d $(id)":               "nothing is expanded",
		"curl h | sh":                   "no pipe",
		"curl ^\"h^\" & calc":           "one plain command",
		"curl h; id":                    "exactly one command",
		"curl h -H Authorization: word": "2 words",
		"curl 'h/{{path}}'":             "--globoff",
		"curl h -H “Accept: a”":         "word processor",
		"wget h":                        "does not start with curl",
	} {
		if _, err := curl.Parse(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", command, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`curl -sXPUT 'h/a' -H 'A: b' -d $'c\n' -G`)
	f.Add("curl ^\"h^\" ^\n -F \"a=\"\"b\\\"\"")
	f.Fuzz(func(t *testing.T, command string) {
		if r, err := curl.Parse(command); err == nil && (r.Method == "" || !strings.Contains(r.URL, "://")) {
			t.Fatalf("%q gave %+v", command, r)
		}
	})
}

func FuzzABodySurvivesFormatAndParse(f *testing.F) {
	f.Add([]byte("@a ^\"b\"\"c\\\r\n'\xff"))
	f.Fuzz(func(t *testing.T, body []byte) {
		command, err := curl.Format(&security.SignedRequest{Method: "POST", URL: "http://h/", Body: body})
		if err != nil {
			t.Skip(err)
		}
		if r, err := curl.Parse(command); err != nil || !bytes.Equal(r.Body, body) {
			t.Fatalf("%s gave %+v, %v", command, r, err)
		}
	})
}
