package sitting

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
)

func TestAQueueStepWithCredentialsIsLeftOut(t *testing.T) {
	const plain, cookies = "time_ms,path\n1,/cookie\n2,/cookie-policy\n", "time_ms,Cookie\n1,sid=hunter2\n2,sid=hunter2\n"
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write([]byte(cookies))
	_ = zipper.Close()
	for name, c := range map[string]struct {
		trace, condition string
		saved            bool
	}{
		"none":              {plain, `path = "/cookie"`, true},
		"a plain header":    {plain, `header = {User-Agent = "x"}`, true},
		"a cookie rule":     {plain, `cookie = {theme = "hunter2"}`, false},
		"a token rule":      {plain, `header = {X-Api-Key = "hunter2"}`, false},
		"a column":          {cookies, `path = "/"`, false},
		"a gzipped column":  {zipped.String(), `path = "/"`, false},
		"a field of a line": {`10.0.0.1 - - [01/Jan/2020:00:00:00 +0000] "GET / HTTP/1.1" 200 1 "-" "-" cookie="sid=hunter2"` + "\n", `path = "/"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.write("trace", c.trace, 0)
			u.write("rules.toml", "[[session]]\nname = \"gold\"\nlevel = 1\n"+c.condition+"\n", 0)
			u.do("net info sample:rooms", "queue replay ~/trace --rules ~/rules.toml --service fixed:10ms")
			entries, _ := u.Entries()
			saved, _, written := u.save(entries)
			if (saved.Steps == 2) != c.saved || strings.Contains(written, "hunter2") || saved.Folder != "" {
				t.Errorf("%+v\n%s", saved, written)
			}
		})
	}
}
