package recorder

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/demo/bank"
)

func TestAQueueStepWithCredentialsIsLeftOut(t *testing.T) {
	const plain, cookies = "time_ms,path,User-Agent\n1,/cookie,x\n2,/cookie-policy,y\n", "time_ms,path,Cookie\n1,/,sid=hunter2\n2,/,sid=hunter2\n"
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write([]byte(cookies))
	_ = zipper.Close()
	for name, c := range map[string]struct {
		trace, condition string
		saved            bool
	}{
		"none":               {plain, `path = "/cookie"`, true},
		"a plain header":     {plain, `header = {User-Agent = "x"}`, true},
		"a cookie rule":      {cookies, `cookie = {sid = "hunter2"}`, false},
		"a token rule":       {"time_ms,X-Api-Key\n1,a\n2,b\n", `header = {X-Api-Key = "hunter2"}`, false},
		"a column":           {cookies, `path = "/"`, false},
		"a gzipped column":   {zipped.String(), `path = "/"`, false},
		"a token in a query": {"time_ms,path\n1,/in?a=1&access_token=hunter2\n2,/\n", `path = "/"`, false},
		"a plain query":      {"time_ms,path\n1,/token?page=2\n2,/\n", `path = "/"`, true},
		"a database's statements": {`{"timestamp":"2020-01-01 00:00:00.000 UTC","error_severity":"LOG","dbname":"shop",` +
			`"message":"duration: 1.000 ms  statement: ALTER ROLE a PASSWORD 'hunter2'"}` + "\n",
			`path = "/shop"`, false},
		"a JSON member":     {`{"time_iso8601":"2020-01-01T00:00:00Z","request_uri":"/","http_cookie":"sid=hunter2"}` + "\n", `path = "/"`, false},
		"a field of a line": {`10.0.0.1 - - [01/Jan/2020:00:00:00 +0000] "GET / HTTP/1.1" 200 1 "-" "-" cookie="sid=hunter2"` + "\n", `path = "/"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.write("trace", c.trace, 0)
			u.write("rules.toml", "[[session]]\nname = \"gold\"\nlevel = 1\n"+c.condition+"\n", 0)
			u.write("older", "time_ms,path,User-Agent\n0,/older,z\n", 0)
			u.do("net info sample:rooms", "queue inspect ~/older ~/trace --rules ~/rules.toml",
				"queue replay ~/trace --rules ~/rules.toml --service fixed:10ms")
			entries, _ := u.Entries()
			saved, _, written := u.save(entries)
			if (saved.Steps > 1) != c.saved || strings.Contains(written, "hunter2") || saved.Folder != "" {
				t.Errorf("%+v\n%s", saved, written)
			}
		})
	}
}

func TestNoKindOfKeyFileIsSaved(t *testing.T) {
	const pem = "-----BEGIN PRIVATE KEY-----\nhunter2\n-----END PRIVATE KEY-----\n"
	u := newUser(t)
	u.write("data/notes.txt", "alpha", 0)
	u.do("dna record ~/data", "http send /ping")
	own := func(name string) string {
		content, err := os.ReadFile(filepath.Join(u.env.Workspace.Dir(), name))
		u.must(err)
		return string(content)
	}
	var backup bytes.Buffer
	zipper := gzip.NewWriter(&backup)
	_, _ = zipper.Write([]byte("trustbench-backup\x00" + own("dna.key")))
	u.must(zipper.Close())
	for name, content := range map[string]string{
		"ledger": own("dna.key"), "signing": own("http-keys.json"), "backup": backup.String(), "pem": pem,
		"utf16": "\xff\xfe" + strings.Join(strings.Split(pem, ""), "\x00") + "\x00",
	} {
		u.write("data/"+name, content, 0)
	}
	u.write("large.txt", strings.Repeat("x\n", smallFile)+pem, 0)
	u.do("dna record ~/large.txt", "dna verify ~/data", "http send /ping --data '"+pem+"'")
	entries, _ := u.Entries()
	entries[0].Script.Say = pem
	saved, path, written := u.save(entries)

	beside, err := os.ReadDir(filepath.Dir(path))
	u.must(err)
	if saved.Embedded != 1 || len(beside) != 1 || strings.Contains(written, "PRIVATE") ||
		strings.Contains(written, "kty") {
		t.Errorf("%+v, and in the folder %v:\n%s", saved, beside, written)
	}
	if want := (Note{Entry: 2, Kind: LeftOut, Why: "large.txt holds a private key"}); !slices.Contains(saved.Notes, want) {
		t.Errorf("the notes are %+v", saved.Notes)
	}
}

func TestAHeaderOfAnyNameIsMaskedAndATransferStillRuns(t *testing.T) {
	u := newUser(t)
	u.do("http send /transfer -H 'X-Shop: hunter2' -H 'Accept: text/csv' -d '" + bank.ExampleTransfer + "'")
	entries, _ := u.Entries()
	saved, _, written := u.save(entries)
	want := `--header 'X-Shop: ****' --header 'Accept: text/csv' --data '` + bank.ExampleTransfer
	if !strings.Contains(written, want) || len(saved.Notes) != 1 || saved.Notes[0].Kind != Secrets {
		t.Errorf("%+v\n%s", saved, written)
	}
}
