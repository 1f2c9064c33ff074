package har_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/har"
	"github.com/trustbench/trustbench/internal/testenv"
)

func TestBrowsersArchivesGiveTheKnownFigures(t *testing.T) {
	var expected struct{ Files map[string]har.Figures }
	content, err := os.ReadFile(testenv.Corpus(t, "http/expected.json"))
	if err != nil || json.Unmarshal(content, &expected) != nil || len(expected.Files) == 0 {
		t.Fatal("the expected figures cannot be read", err)
	}
	for name, want := range expected.Files {
		content, _ := os.ReadFile(testenv.Corpus(t, "http/"+name))
		got, err := har.Read(bytes.NewReader(content), func(e *har.Entry) error {
			_, err := e.Wire()
			return err
		})
		if err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("%s: %v\n got %+v\nwant %+v", name, err, got, want)
		}
	}
}

func archive(fields string) string {
	return `{"log": {"entries": [{"request": {"method": "POST", "url": "http://h/", ` + fields + `}}]}}`
}

// read describes an archive's last request, or gives the error.
func read(text string) (described string) {
	_, err := har.Read(strings.NewReader(text), func(e *har.Entry) error {
		r, err := e.Wire()
		if err == nil {
			described = fmt.Sprintf("%s %v %q", r.Host, r.Header, r.Body)
		}
		return err
	})
	if err != nil {
		return err.Error()
	}
	return described
}

func TestARequestIsRebuiltOrTheCauseIsGiven(t *testing.T) {
	const form = `"postData": {"mimeType": "multipart/form-data; boundary=B", "params": `
	for text, want := range map[string]string{
		archive(`"headers": [{"name": ":authority", "value": "g"}, {"name": ":path", "value": "/"}]`):  `g map[] ""`,
		archive(`"headers": [{"name": "cookie", "value": "a=1"}, {"name": "cookie", "value": "b=2"}]`): ` map[Cookie:[a=1; b=2]] ""`,
		archive(`"cookies": [{"name": "a", "value": "1"}, {"name": "b", "value": "2"}]`):               ` map[Cookie:[a=1; b=2]] ""`,
		archive(`"postData": {"mimeType": "a/b", "text": "AP8=", "encoding": "base64"}`):               ` map[Content-Type:[a/b]] "\x00\xff"`,
		archive(`"postData": {"params": [{"name": "z", "value": "a b&"}, {"name": "a"}]}`):             ` map[Content-Type:[application/x-www-form-urlencoded]] "z=a+b%26&a="`,
		archive(form + `[{"name": "a", "value": "1"}]}`):                                               ` map[Content-Type:[multipart/form-data; boundary=B]] "--B\r\nContent-Disposition: form-data; name=a\r\n\r\n1\r\n--B--\r\n"`,
		archive(form + `[{"name": "a", "fileName": "f"}]}`):                                            ` map[Content-Type:[multipart/form-data; boundary=B]] "--B\r\nContent-Disposition: form-data; filename=f; name=a\r\n\r\n\r\n--B--\r\n"`,
		archive(`"bodySize": 9`):      ` map[Content-Length:[9]] ""`,
		archive(`"headers": 1`):       `entry 1: "request.headers" cannot be a JSON number`,
		archive(`"bodySize": 0`)[:50]: "entry 1: the file is cut short; export it again",
		`{"log": {"entries": [{}]}}`:  "entry 1: it has no request with a method and a URL",
		`{"log": {"entries": []}} {}`: "after byte 26: more follows the end of the archive; " +
			"import one archive at a time",
		`{"item": []}`: "it is no HAR file: it has no log with a list of entries",
	} {
		if got := read(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(archive(
		`"cookies": [{"name": "a"}], "postData": {"mimeType": "multipart/form-data", "params": [{"name": "a"}]}`))
	f.Fuzz(func(t *testing.T, text string) {
		visited := 0
		figures, err := har.Read(strings.NewReader(text), func(e *har.Entry) error {
			visited++
			if wire, err := e.Wire(); err == nil && (wire.Method == "" || wire.URL == "") {
				t.Errorf("got %+v", wire)
			}
			return nil
		})
		if err == nil && figures.Entries != visited {
			t.Fatalf("counted %d entries and visited %d", figures.Entries, visited)
		}
	})
}
