package provenance

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/testenv"
)

// An ignoreCase is the patterns of a folder and of its subfolder "a".
type ignoreCase struct{ top, nested string }

func TestIgnorePatternsMeanWhatTheyDoToGit(t *testing.T) {
	var cases []ignoreCase
	for _, patterns := range []string{
		"raw/**\n!raw/keep.csv", "raw/\n!raw/keep.csv", "raw/*\n!raw/keep.csv", "*\n!*/\n!*.csv", "raw/**/", "**", "/**/b", "a/**/b", "a/***/b",
		"*.{csv,log}", "{a,b}", "[[:digit:]].log", "[![:alpha:]]*", "[[:nope:]]", "[[:digit]", "[]]", "[!]]", "[]-a]", "[a-]", "[b-a]", "a[/]b", "a[!x]b",
		"[oops", `b\`, `b\ `, `b\  `, "b  ", " b", "b\t", `\#b`, "#b", `\!b`, "!b", `\*`, "./b", "//b", "/", "!", "a//b", "b\r\nraw\r\n", "\ufeffb",
		"caf?", "caf??", "caf\u00e9", "caf[\u00e9]", "\xff*", "B", "a**b", "**b", `a/**\/b`,
	} {
		cases = append(cases, ignoreCase{top: patterns})
	}
	cases = append(cases, ignoreCase{"b", "!b"}, ignoreCase{"!b", "/b"}, ignoreCase{"a", "!b"}, ignoreCase{"", "a/b"})
	compareWithGit(t, cases, []string{
		"raw/keep.csv", "raw/drop.csv", "raw/deep/keep.csv", "b", "a/b", "a/a/b", "a/a/a/b", "ab", "axb", "1.log", "x.log", "x.{csv,log}", "{a,b}",
		"]", "-", "^", "d", "[oops", `b\`, "b ", " b", "b\t", "#b", "!b", "*", "caf\u00e9", "cafe", "\xff1", "line\nb",
	})
}

func TestRandomIgnorePatternsMeanWhatTheyDoToGit(t *testing.T) {
	pieces := []string{"a", "a", "b", "b", "1", "/", "/", "*", "*", "**", "?", "[", "]", "[ab]", "[!a]", "-", "!", "^", `\`, " ", "[:digit:]", "{", ","}
	// Git's manual makes "a**/" two plain stars, and some versions of Git do not.
	disputed := regexp.MustCompile(`[^/*\n]\*\*+(\\?/| *\n)`)
	random := rand.New(rand.NewPCG(1, 2))
	list := func() string {
		for {
			var text strings.Builder
			for range 1 + random.IntN(4) {
				text.WriteString([]string{"", "", "!"}[random.IntN(3)])
				for range 1 + random.IntN(5) {
					text.WriteString(pieces[random.IntN(len(pieces))])
				}
				text.WriteString("\n")
			}
			if !disputed.MatchString(text.String()) {
				return text.String()
			}
		}
	}
	cases := make([]ignoreCase, 300)
	for i := range cases {
		cases[i] = ignoreCase{list(), list()}
	}
	compareWithGit(t, cases, []string{"a/b", "a/a/b", "a/1", "a/ab", "b/a", "b/b/1", "1", "ab", "ba/a", "-", "]", "a "})
}

// compareWithGit makes the named files once for each case, all in one repository.
func compareWithGit(t *testing.T, cases []ignoreCase, names []string) {
	testenv.AnyNames(t)
	repository := t.TempDir()
	var paths []string
	write := func(name, content string) {
		path := filepath.Join(repository, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for i, c := range cases {
		for _, name := range names {
			paths = append(paths, fmt.Sprint(i, "/", name))
			write(paths[len(paths)-1], "")
		}
		for _, list := range []string{".gitignore", IgnoreFile} {
			write(fmt.Sprint(i, "/", list), c.top)
			write(fmt.Sprint(i, "/a/", list), c.nested)
		}
	}
	git := func(input string, args ...string) string {
		command := exec.CommandContext(t.Context(), testenv.Tool(t, "git"), args...)
		command.Dir, command.Stdin = repository, strings.NewReader(input)
		command.Env = []string{"HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1"}
		output, err := command.Output()
		if err != nil {
			t.Fatalf("git %s: %v", args[0], err)
		}
		return string(output)
	}
	git("", "init", "-q")
	ignored := strings.Split(git(strings.Join(paths, "\x00"), "check-ignore", "-z", "--stdin"), "\x00")
	slices.Sort(ignored)

	visited := map[string]bool{}
	err := Walk(files.Host{}, repository, func(path string, _ fs.DirEntry) error {
		visited[path] = true
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for i, path := range paths {
		if _, want := slices.BinarySearch(ignored, path); visited[filepath.Join(repository, path)] == want {
			t.Errorf("%+q: Git says that ignoring %q is %v", cases[i/len(names)], names[i%len(names)], want)
		}
	}
}
