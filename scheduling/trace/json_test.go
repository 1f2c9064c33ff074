package trace

import (
	"encoding/json"
	"strings"
	"testing"
)

// A line must give the same fields whatever line came before it, and those that encoding/json finds.
func FuzzJSONLine(f *testing.F) {
	const line = `{"a":"x\"\\","n":-1.5,"o":{"b":"\u00e9","c":[1,"]"],"d":{"e":"}"}},"t":true,"z":null}`
	f.Add(line, line)
	f.Add(line, strings.Replace(line, "-1.5", "2e3", 1))
	f.Add(`{ "a": "x", "o": { "b": "y" } }`, `{ "a": "", "o": { "b": "z"}}`)
	f.Add(line, line+line)
	f.Add(line, line[:40])
	f.Fuzz(func(t *testing.T, before, line string) {
		read := func(lines ...string) (values [5]string, err error) {
			var l jsonLine
			var fields []field
			for _, name := range []string{"a", "n", "o.b", "o.c", "t"} {
				fields = append(fields, l.find(Column{Name: name}))
			}
			for _, line := range lines {
				err = l.cut(line)
			}
			for i, value := range fields {
				values[i] = value()
			}
			return values, err
		}
		alone, err := read(line)
		after, errAfter := read(before, line)
		var want map[string]any
		if json.Unmarshal([]byte(line), &want) != nil || want == nil {
			return
		}
		if err == nil && (errAfter != nil || alone != after) {
			t.Fatalf("%q, %v alone, but %q, %v after another", alone, err, after, errAfter)
		}
		if a, isText := want["a"].(string); isText && err == nil && len(want) == strings.Count(line, ":") &&
			!strings.ContainsAny(line, "A") && !strings.ContainsRune(a, '\ufffd') && a != alone[0] {
			t.Fatalf("got %q, want %q", alone[0], a)
		}
	})
}
