package webhook_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/trustbench/trustbench/security/webhook"
)

const least = "[signature]\nheader = 'Sig'\nover = '{body}'\n"

func TestAFileMeansTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "name = 'Café'\n[signature]\nheader = 'Sig'\nover = '''{method}\n{body}'''\n"
	for _, saved := range []string{
		"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)),
	} {
		scheme, err := webhook.Read(strings.NewReader(saved))
		if err != nil || scheme.Name() != "Café" || scheme.Over() != "{method}\n{body}" {
			t.Errorf("%q: %v", saved, err)
		}
	}
}

func TestABadFileGetsOneLineWithItsCause(t *testing.T) {
	over := func(template string) string { return strings.Replace(least, "{body}", template, 1) }
	for text, want := range map[string]string{
		"":                                 "needs a [signature] table",
		"whsec_hunter2":                    "line 1 is not valid TOML",
		least + "hash = hunter2":           "line 4 is not valid TOML",
		"signature = 1":                    "signature must be a table",
		"[signature]\nover = '{body}'":     "signature.header is needed",
		"[signature]\nheader = 'Sig'":      "signature.over is needed",
		"secret = 'hunter2'\n" + least:     "secret must be a table",
		least + "[secret]\nkey='hunter2'":  `"secret.key" is not a key`,
		least + "Header = 'X'":             `"signature.Header" is not a key`,
		least + "[tine]":                   `"tine" is not a key`,
		least + "hash = 'md5'":             "signature.hash must be one of sha1, sha256, sha384, sha512",
		least + "prefix = 1":               "signature.prefix must be text",
		least + `prefix = "a\r\nb"`:        "signature.prefix must be printable",
		least + "separator = 'a'":          "signature.separator must be",
		over("TIME.BODY"):                  "must name a part of the request",
		over("{bdy}"):                      `unknown placeholder "{bdy}"`,
		over("{body"):                      "a brace without its partner",
		over("{time}"):                     "needs a [time] table",
		over("{id}"):                       "needs an [id] table",
		over("{header:sig}"):               "signature's own header",
		over("{header:Host}"):              "write {host}",
		over(strings.Repeat("{body}", 65)): "more than 64 pieces",

		strings.Replace(least, "Sig", "A B", 1):                      "signature.header must be the name",
		least + "[time]":                                             "time.window is needed",
		least + "[time]\nheader = 'T'\nwindow = 300":                 "time.window must be a duration",
		least + "[time]\nheader = 'T'\nwindow = '-5m'":               "time.window must be a duration",
		least + "[time]\nwindow = '5m'":                              "time.header is needed",
		least + "[time]\nprefix = 't='\nwindow = '5m'":               "needs signature.separator",
		least + "separator = ','\n[time]\nprefix = 't'\nwindow='5m'": "cannot be told from another",
		least + "[id]\nfield = 'id'\nheader = 'I'\nremember = '1h'":  "takes no header",
		least + "[id]\nheader = 'I'\nnew = 'same'\nremember = '1h'":  "id.new must be",
		least + strings.Repeat("#\n", 1<<14):                         "16 KiB",
	} {
		_, err := webhook.Read(strings.NewReader(text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") ||
			strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.80q: got %v, want %s", text, err, want)
		}
	}
}

// Whatever is read as a scheme must accept what it signs.
func FuzzParse(f *testing.F) {
	f.Add(everything)
	f.Add(least + "[time]\nheader = 'Date'\nformat = 'rfc3339'\nwindow = '1h'\n")
	for _, name := range webhook.Names() {
		f.Add(builtin(name).Text())
	}
	f.Fuzz(func(t *testing.T, text string) {
		scheme, err := webhook.Parse(text)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Fatalf("more than a line: %q", err)
			}
			return
		}
		key := secret("00ff00ff")
		if scheme.CheckKey(key) != nil {
			return
		}
		if code := newReceiver(t, scheme, key).gets(must(scheme.Sign(post(event), key, noon()))); code != "ran" {
			t.Fatalf("its own request got %s", code)
		}
	})
}
