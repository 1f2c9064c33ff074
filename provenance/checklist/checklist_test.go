package checklist

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

type tree map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (files tree) write(t testing.TB, dir string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

func sum(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

func saveList(t testing.TB, text string) string {
	return filepath.Join(tree{"SUMS": text}.write(t, t.TempDir()), "SUMS")
}

// expect requires a count of intact files, and problems written as "kind base-name".
func expect(t *testing.T, path, against string, intact int, problems ...string) {
	t.Helper()
	found, err := Check(t.Context(), path, against, Options{})
	must(t, err)
	var got []string
	for _, p := range found.Problems {
		got = append(got, string(p.Kind)+" "+filepath.Base(p.Path))
	}
	if found.Intact != intact || !slices.Equal(got, problems) {
		t.Errorf("%d intact with %v, want %d with %q", found.Intact, found.Problems, intact, problems)
	}
}

func expectRefusal(t *testing.T, path, against, cause string) {
	t.Helper()
	if _, err := Check(t.Context(), path, against, Options{}); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want %q", err, cause)
	}
}

func TestListsOfTheRealTools(t *testing.T) {
	testenv.AnyNames(t)
	files := tree{}
	for _, name := range []string{
		"plain", "sub/deep/a b", "-dash", " blank ", "*star", "line\nbreak", "re\rturn", `back\slash`, `back\n`,
		"50%25", "(a) = b", "caf\u00e9", "cafe\u0301", "\xff/latin\xe9", "#hash",
	} {
		files[name] = "content of " + name
	}
	for _, tool := range []string{"md5sum", "sha1sum", "sha224sum", "sha256sum", "sha384sum", "sha512sum"} {
		for _, mode := range []string{"--text", "--binary", "--tag"} {
			t.Run(tool+mode, func(t *testing.T) {
				command := exec.CommandContext(t.Context(), testenv.Tool(t, tool), append([]string{mode, "--"}, slices.Collect(maps.Keys(files))...)...)
				command.Dir = files.write(t, t.TempDir())
				text, err := command.Output()
				must(t, err)
				list := saveList(t, string(text))
				expect(t, command.Dir, list, len(files))
				tree{"line\nbreak": "other"}.write(t, command.Dir)
				expect(t, command.Dir, list, len(files)-1, "changed line\nbreak")
			})
		}
	}
}

func TestListsOfEveryAlgorithm(t *testing.T) {
	files := tree{"a": "one", "b": "two", "c": "three", "d": "four"}
	commands := []string{"b2sum", "b2sum --tag", "b2sum -l 256 --tag"}
	for _, bits := range []string{"128", "160", "224", "256", "384"} {
		commands = append(commands, "b2sum -l "+bits)
	}
	for _, name := range []string{"sha3-224", "sha3-256", "sha3-384", "sha3-512", "sha512-224", "sha512-256", "blake2b512", "blake2s256"} {
		commands = append(commands, "openssl dgst -"+name, "openssl dgst -r -"+name)
	}
	for _, line := range commands {
		t.Run(line, func(t *testing.T) {
			words := strings.Fields(line + " a b c d")
			command := exec.CommandContext(t.Context(), testenv.Tool(t, words[0]), words[1:]...)
			command.Dir = files.write(t, t.TempDir())
			text, err := command.Output()
			must(t, err)
			list := saveList(t, string(text))
			expect(t, command.Dir, list, 4)
			tree{"a": "One"}.write(t, command.Dir)
			must(t, os.Rename(filepath.Join(command.Dir, "b"), filepath.Join(command.Dir, "e")))
			expect(t, command.Dir, list, 2, "changed a", "moved e")
		})
	}
}

func TestOneListMayMixAlgorithmsOfOneLength(t *testing.T) {
	const ( // of no bytes, from FIPS 202's examples and BLAKE3's test vectors
		sha3   = "a7ffc6f8bf1ed76651c14756a061d662f580ff4de43b49fa82d80a4b80f8434a"
		blake3 = "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262"
	)
	dir := tree{"a": "", "b": "", "c": ""}.write(t, t.TempDir())
	expect(t, dir, saveList(t, sha3+"  a\n"+sum("")+"  b\n"+blake3+"  c\n"+sha3+"  c\n"), 3)
	expect(t, dir, saveList(t, sha3+"  a\n"+sha3+"  b\nSHA256 (c) = "+sha3+"\n"), 2, "changed c")
}

func TestAListAsPeopleSaveIt(t *testing.T) {
	dir := tree{"a.txt": "a", "sub/caf\u00e9": "b"}.write(t, filepath.Join(t.TempDir(), "delivery"))
	clean := sum("a") + "  a.txt\n" + sum("b") + "  sub/caf\u00e9\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	for name, text := range map[string]string{
		"mark": "\ufeff" + clean, "UTF-16": wide, "no last newline": strings.TrimSpace(clean),
		"comment":    "# sent today\n\n" + clean + " \n",
		"twice":      clean + clean,
		"capitals":   strings.Replace(clean, sum("a"), strings.ToUpper(sum("a")), 1),
		"CRLF":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":         strings.ReplaceAll(clean, "\n", "\r"),
		"blanks":     strings.ReplaceAll(clean, "\n", " \n "),
		"dot":        strings.ReplaceAll(clean, "  ", "  ./"),
		"one space":  strings.ReplaceAll(clean, "  ", " "),
		"tab":        strings.ReplaceAll(clean, "  ", "\t"),
		"from above": strings.ReplaceAll(clean, "  ", "  delivery/"),
		"Windows":    strings.NewReplacer("  ", ` *.\`, "/", `\`).Replace(clean),
		"decomposed": strings.ReplaceAll(clean, "\u00e9", "e\u0301"),
		"openssl":    "SHA2-256(a.txt)= " + sum("a") + "\nSHA2-256(sub/caf\u00e9)= " + sum("b") + "\n",
	} {
		t.Run(name, func(t *testing.T) { expect(t, dir, saveList(t, text), 2) })
	}
}

func TestEachKindOfProblem(t *testing.T) {
	var list strings.Builder
	for _, name := range []string{"edited", "folder", "gone", "good", "old", "outside"} {
		list.WriteString(sum(name) + "  " + name + "\n")
	}
	list.WriteString(sum("good") + "  sub/inside\n" + sum("1") + "  twice\n" + sum("2") + "  twice\n")
	top := tree{"outside": "outside"}.write(t, t.TempDir())
	dir := tree{
		"SUMS": list.String(), "edited": "x", "folder/.DS_Store": "", "good": "good", "renamed": "old", "sub/extra": "y", "twice": "1",
	}.write(t, filepath.Join(top, "in"))
	testenv.Symlink(t, "../outside", filepath.Join(dir, "outside"))
	testenv.Symlink(t, "../good", filepath.Join(dir, "sub/inside"))
	expect(t, dir, filepath.Join(dir, "SUMS"), 2,
		"changed edited", "unreadable folder", "missing gone", "unreadable outside", "moved renamed", "new extra", "changed twice")

	expect(t, filepath.Join(dir, "good"), filepath.Join(dir, "SUMS"), 1)
	expect(t, filepath.Join(dir, "edited"), filepath.Join(dir, "SUMS"), 0, "changed edited")
	expect(t, filepath.Join(dir, "renamed"), filepath.Join(dir, "SUMS"), 0, "new renamed")
}

func TestAMoveSaysWhereTheFileWasListed(t *testing.T) {
	dir := tree{"new": "a"}.write(t, t.TempDir())
	found, err := Check(t.Context(), dir, saveList(t, sum("a")+"  old\n"), Options{})
	if must(t, err); len(found.Problems) != 1 || filepath.Base(found.Problems[0].From) != "old" {
		t.Errorf("got %+v", found.Problems)
	}
}

func TestOneFileDoesNotStandForBothNormalForms(t *testing.T) {
	dir := tree{"\u00e9": "a"}.write(t, t.TempDir())
	expect(t, dir, saveList(t, sum("a")+"  \u00e9\n"+sum("a")+"  e\u0301\n"), 1, "missing e\u0301")
}

func TestBadListsAreRefused(t *testing.T) {
	dir, a := t.TempDir(), sum("a")
	for _, name := range []string{"../x", "sub/../../x", "/x", `..\x`, `C:\x`, `\\host\x`, "."} {
		expectRefusal(t, dir, saveList(t, a+"  ok\n"+a+"  "+name), fmt.Sprintf("SUMS: line 2: %q is not a path inside", name))
	}
	for text, cause := range map[string]string{
		"\n# none\n": "lists no file", "hello": "line 1: expected a checksum", a: "line 1: expected a checksum",
		a + "  ok\n" + a: "line 2: expected a checksum",
		a[1:] + "  x":    "63 hex digits", "MD5 (x) = " + a: "32 hex digits", "SM3 (x) = " + a: "SM3", `\` + a + `  a\b`: "backslash",
	} {
		expectRefusal(t, dir, saveList(t, text), cause)
	}
	expectRefusal(t, dir, dir, "neither a bag nor")
	huge := saveList(t, "")
	must(t, os.Truncate(huge, maxList+1))
	expectRefusal(t, dir, huge, "the limit")
}

func TestCancellingIsNoPass(t *testing.T) {
	content := strings.Repeat("x", 3*scan.ChunkSize)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Check(ctx, tree{"a": content}.write(t, t.TempDir()), saveList(t, sum(content)+"  a"), Options{Progress: func(provenance.Progress) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzNoLineLeavesTheFolder(f *testing.F) {
	for _, line := range []string{sum("") + "  data/a%25", `\` + sum("") + ` *data\\..\n`, "SHA256 (./a) = " + sum("")} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var listed []claim
		if l, err := parseList(string(text), "list"); err == nil {
			listed, _ = l.claims()
		}
		bagged, _ := manifest{algorithms: new(lookup).find("sha256", 0), ofTags: bytes.HasSuffix(text, []byte("\n"))}.parse(string(text))
		for _, c := range append(listed, bagged...) {
			if len(c.sum) != c.algorithms[0].size || len(c.spellings) == 0 || slices.ContainsFunc(c.spellings, func(s string) bool { return !filepath.IsLocal(s) }) {
				t.Errorf("accepted %q with a sum of %d bytes", c.spellings, len(c.sum))
			}
		}
	})
}
