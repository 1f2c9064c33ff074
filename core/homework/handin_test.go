package homework

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/trustbench/trustbench/core/scenario"
)

func sample() *HandIn {
	return &HandIn{
		Name: "Étudiant <07>", Lesson: "A lesson", Fingerprint: "00ff", Choices: map[int]int{1: 2, 10: 1},
		Tasks: map[int]scenario.Attempt{
			3: {Run: "net info 'a b.csv'", Files: map[string][]byte{"a b.csv": {0, 0xff, '\r'}}},
		},
	}
}

func textOf(t testing.TB, h *HandIn) string {
	t.Helper()
	var text strings.Builder
	if err := h.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestAHandInIsReadHoweverAnEditorSavedIt(t *testing.T) {
	text := textOf(t, sample())
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string]string{
		"as written": text, "a mark": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "UTF-16": wide,
		"no last newline": strings.TrimSpace(text), "a score": strings.Replace(text, "{", `{"score": 9,`, 1),
	} {
		if got, err := Read(strings.NewReader(saved)); err != nil || !reflect.DeepEqual(got, sample()) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestABadHandInIsNamed(t *testing.T) {
	text := textOf(t, sample())
	with := func(old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	for _, each := range [][2]string{
		{"", "not a hand-in"},
		{"%PDF-1.7", "not a hand-in"},
		{`{"name": 7}`, "not a hand-in"},
		{text[:len(text)/2], "damaged"},
		{text + text, "damaged"},
		{"```json\n" + text + "```", "damaged: invalid character '`'"},
		{with(`hand_in": 1`, `hand_in": null`), "does not give its format"},
		{with(`"1": 2`, `"1": "two"`), "of the wrong kind"},
		{with("É", "\xc9"), "other than UTF-8"},
		{with(`hand_in": 1`, `hand_in": 2`), "a newer Trustbench"},
		{with("É", strings.Repeat("É", 200)), "more than 200 characters"},
		{text + strings.Repeat(" ", sizeLimit), "larger than 8.0 MiB"},
		{`{"trustbench_hand_in":` + strings.Repeat("[", 1<<20), "damaged"},
	} {
		if _, err := Read(strings.NewReader(each[0])); err == nil || !strings.Contains(err.Error(), each[1]) {
			t.Errorf("%.60q: got %v, want %s", each[0], err, each[1])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(textOf(f, sample())))
	f.Add([]byte(`{"trustbench_hand_in":1,"choices":null,"tasks":{"-1":{"files":{"":null}}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		h, err := Read(bytes.NewReader(data))
		if err != nil {
			return
		}
		text := textOf(t, h)
		back, err := Read(strings.NewReader(text))
		if err != nil || textOf(t, back) != text || back.Choices == nil || back.Tasks == nil {
			t.Errorf("%s was read back as %+v, %v", text, back, err)
		}
	})
}
