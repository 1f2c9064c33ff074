package checklist

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

// The sums of "abc" and of "123456789", from RFC 1321, FIPS 180 and the catalogue of CRCs.
const (
	abcMD5    = "900150983cd24fb0d6963f7d28e17f72"
	abcSHA256 = "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD"
	digitsCRC = "CBF43926"
)

// deliver writes one file deep in a new folder, and returns the paths of both.
func deliver(t *testing.T, content string) (dir, file string) {
	dir = t.TempDir()
	file = filepath.Join(dir, "sub", "a, b.txt")
	if err := os.Mkdir(filepath.Dir(file), 0o777); err != nil {
		t.Fatal(err)
	}
	save(t, file, content)
	return dir, file
}

func save(t *testing.T, path, content string) string {
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantIntactThenChanged checks a path against a list, before and after its file is spoilt.
func wantIntactThenChanged(t *testing.T, path, file, text string) {
	t.Helper()
	list := save(t, filepath.Join(t.TempDir(), "list"), text)
	found, err := Check(t.Context(), path, list, Options{})
	if err != nil || !found.OK() || found.Intact != 1 || found.UncheckedPGP != strings.Contains(text, "PGP") {
		t.Fatalf("%+v, %v", found, err)
	}
	save(t, file, "spoilt")
	found, err = Check(t.Context(), path, list, Options{})
	if err != nil || len(found.Problems) != 1 || found.Problems[0].Kind != "changed" || found.Problems[0].Path != file {
		t.Fatalf("%+v, %v", found, err)
	}
}

func TestListsOfTheRealHashdeepAndMd5deep(t *testing.T) {
	for _, line := range []string{"hashdeep -r", "hashdeep -rl -c tiger,sha1", "md5deep -r", "sha256deep -rl"} {
		t.Run(line, func(t *testing.T) {
			theirs, _ := deliver(t, "abc")
			words := strings.Fields(line)
			tool := exec.Command(testenv.Tool(t, words[0]), append(words[1:], ".")...)
			tool.Dir = theirs
			list, err := tool.Output()
			if err != nil {
				t.Fatal(err)
			}
			ours, file := deliver(t, "abc")
			wantIntactThenChanged(t, ours, file, string(list))
		})
	}
}

func writtenLists() map[string]string {
	const csv = "\"Algorithm\",\"Hash\",\"Path\"\r\n\"SHA256\",\"" + abcSHA256 + `","D:\out\sub\a, b.txt"` + "\r\n"
	return map[string]string{
		"PowerShell 5": "#TYPE Microsoft.Powershell.Utility.FileHash\r\n" + csv,
		"semicolons":   strings.ReplaceAll(csv, `","`, `";"`),
		"hashdeep":     "%%%% HASHDEEP-1.0\n%%%% size,md5,filename\n##\n3," + abcMD5 + `,\\server\share\sub\a, b.txt`,
		"SFV":          "; Generated today\r\nsub\\a, b.txt " + digitsCRC + "\r\n",
		"PGP": "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n# 3 bytes\n- " + abcMD5 + "  sub/a, b.txt\n" +
			"-----BEGIN PGP SIGNATURE-----\n\niQIzBAEB\n=abcd\n-----END PGP SIGNATURE-----\n",
	}
}

func TestListsOfOtherTools(t *testing.T) {
	for name, text := range writtenLists() {
		t.Run(name, func(t *testing.T) {
			content := "abc"
			if name == "SFV" {
				content = "123456789"
			}
			dir, file := deliver(t, content)
			wantIntactThenChanged(t, dir, file, text)
		})
	}
}

func TestOneFileAgainstABareSumOrAnAbsolutePath(t *testing.T) {
	twins := fmt.Sprintf("%032d  /x/a, b.txt\n%s  /x/sub/a, b.txt\n", 0, abcMD5)
	for _, text := range []string{abcMD5, abcSHA256 + " \r\n", abcMD5 + "  -\n", twins} {
		_, file := deliver(t, "abc")
		wantIntactThenChanged(t, file, file, text)
	}
}

func TestAnAbsolutePathIsNeverOpened(t *testing.T) {
	_, outside := deliver(t, "abc")
	dir := t.TempDir()
	for _, name := range []string{outside, dir + "/../" + filepath.Base(dir) + "x/a"} {
		list := save(t, filepath.Join(t.TempDir(), "list"), abcMD5+"  "+name)
		if found, err := Check(t.Context(), dir, list, Options{}); err == nil {
			t.Errorf("%s: %+v", name, found)
		}
	}
}

func FuzzNoDialectLeavesTheFolder(f *testing.F) {
	for _, text := range writtenLists() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, err := parseList(text, "list")
		if err != nil {
			return
		}
		if l.absolute() {
			l.startIn("out", func(name string) bool { return len(name)%2 == 0 })
		}
		claims, _ := l.claims()
		for _, c := range claims {
			for _, name := range c.spellings {
				if strings.HasPrefix(name, "/") || strings.Contains("/"+name+"/", "/../") || c.algorithms == nil {
					t.Errorf("%+v", c)
				}
			}
		}
	})
}
