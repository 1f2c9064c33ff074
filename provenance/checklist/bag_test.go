package checklist

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

const declaration = "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n"

func smallBag(t *testing.T) tree {
	testenv.Unix(t, "file names with a line break")
	manifest := sum("a") + "  data/a\n" + sum("bb") + " \t data/50%25%0Aoff\n"
	return tree{
		"bagit.txt":              declaration,
		"bag-info.txt":           "Note: long\n Payload-Oxum: 0.0\nPayload-Oxum: 3.2\n",
		"manifest-sha256.txt":    manifest,
		"tagmanifest-sha256.txt": sum("note") + "  tags/note\n",
		"tags/note":              "note",
		"data/a":                 "a",
		"data/50%\noff":          "bb",
	}
}

func TestEachFaultOfABag(t *testing.T) {
	const md5OfA = "0cc175b9c0f1b6a831c399e269772661" // RFC 1321
	for name, c := range map[string]struct {
		edit     tree
		intact   int
		problems []string
	}{
		"sound":            {nil, 2, nil},
		"payload":          {tree{"data/a": "b"}, 1, []string{"changed a"}},
		"extra":            {tree{"data/.DS_Store": "b"}, 2, []string{"new .DS_Store"}},
		"tag file":         {tree{"tags/note": "b"}, 2, []string{"changed note"}},
		"oxum":             {tree{"bag-info.txt": "Payload-Oxum: 4.3\n"}, 2, []string{"changed bag-info.txt"}},
		"short manifest":   {tree{"manifest-md5.txt": md5OfA + " data/a\n"}, 2, []string{"new 50%\noff"}},
		"short, of 0.97":   {tree{"manifest-md5.txt": md5OfA + " data/a\n", "bagit.txt": "BagIt-Version: 0.97\nTag-File-Character-Encoding: UTF-8"}, 2, nil},
		"one of two wrong": {tree{"manifest-md5.txt": md5OfA + " data/a\n" + md5OfA + " data/50%25%0Aoff\n"}, 1, []string{"changed 50%\noff"}},
		"CRLF":             {tree{"bagit.txt": strings.ReplaceAll(declaration, "\n", "\r\n")}, 2, nil},
		"fetched":          {tree{"fetch.txt": "https://example.com/a 1 data/a\nhttps://example.com/b\t-\tdata/50%25%0Aoff\n"}, 2, nil},
		"twice, in 0.97":   {tree{"manifest-md5.txt": strings.Repeat(md5OfA+" data/a\n", 2), "bagit.txt": strings.Replace(declaration, "1.0", "0.97", 1)}, 2, nil},
		"Latin-1": {tree{
			"bagit.txt": "BagIt-Version: 1.0\nTag-File-Character-Encoding: ISO-8859-1\n", "tagmanifest-sha256.txt": sum("x") + " caf\xe9\n", "caf\u00e9": "x",
		}, 2, nil},
	} {
		t.Run(name, func(t *testing.T) {
			dir := c.edit.write(t, smallBag(t).write(t, t.TempDir()))
			expect(t, dir, dir, c.intact, c.problems...)
			expect(t, filepath.Join(dir, "data"), filepath.Join(dir, "manifest-sha256.txt"), c.intact, c.problems...)
		})
	}
}

func TestACopyOfThePayloadIsCheckedAndNotTheBagsOwn(t *testing.T) {
	bag := smallBag(t).write(t, t.TempDir())
	expect(t, tree{"a": "a"}.write(t, t.TempDir()), bag, 1, "missing 50%\noff")
	expect(t, tree{"data/a": "b"}.write(t, smallBag(t).write(t, t.TempDir())), bag, 1, "changed a")
}

func TestBadBagsAreRefused(t *testing.T) {
	for cause, edit := range map[string]tree{
		"only 0.93 to 1.0":                  {"bagit.txt": "BagIt-Version: 2.0\nTag-File-Character-Encoding: UTF-8\n"},
		"Klingon":                           {"bagit.txt": "BagIt-Version: 1.0\nTag-File-Character-Encoding: Klingon\n"},
		"byte order mark":                   {"bagit.txt": "\ufeff" + declaration},
		"line 1 must be":                    {"bagit.txt": strings.Replace(declaration, ":", " :", 1)},
		"line 2 must be":                    {"bagit.txt": strings.Replace(declaration, "g:", "g :", 1)},
		"two lines":                         {"bagit.txt": declaration + "Source: here\n"},
		"not in the data":                   {"manifest-sha256.txt": sum("") + " data/../bagit.txt\n"},
		"not a path inside":                 {"tagmanifest-sha256.txt": sum("") + " ../x\n"},
		"line 1: a sum of SHA1":             {"manifest-sha1.txt": sum("a") + " data/a\n"},
		`line 2: "data/a" is listed twice`:  {"manifest-sha256.txt": strings.Repeat(sum("a")+" data/a\n", 2)},
		`fetch.txt: line 1: "../x"`:         {"fetch.txt": "https://example.com/x - ../x\n"},
		`fetch.txt: line 1: "data/../../x"`: {"fetch.txt": "https://example.com/x - data/../../x\n"},
		`fetch.txt: line 1: "~/x"`:          {"fetch.txt": "https://example.com/x 1 ~/x\n"},
		`fetch.txt: line 1: "/x"`:           {"fetch.txt": "https://example.com/x 1 /x\n"},
		"fetch.txt: line 1: expected":       {"fetch.txt": "https://example.com/x data/a\n"},
		"no manifest lists":                 {"fetch.txt": "https://example.com/x 1 data/x\n"},
	} {
		dir := edit.write(t, smallBag(t).write(t, t.TempDir()))
		expectRefusal(t, dir, dir, cause)
	}
}

func TestAnEmptyBagIsValid(t *testing.T) {
	dir := tree{"bagit.txt": declaration, "manifest-sha256.txt": "", "bag-info.txt": "Payload-Oxum: 0.0\n"}.write(t, t.TempDir())
	expect(t, dir, dir, 0, "missing data")
	must(t, os.Mkdir(filepath.Join(dir, "data"), 0o700))
	if found, err := Check(t.Context(), dir, dir, Options{}); err != nil || !found.OK() {
		t.Errorf("got %+v, %v", found, err)
	}
	expect(t, tree{"data/a": "a"}.write(t, dir), dir, 0, "new a")
}

func TestAManifestOfAnUnknownAlgorithm(t *testing.T) {
	dir := tree{
		"bagit.txt": declaration, "data/a": "a", "manifest-crc32.txt": "e8b7be43 data/a\n", "tagmanifest-crc32.txt": "0 bagit.txt\n",
	}.write(t, t.TempDir())
	expectRefusal(t, dir, dir, "no manifest of MD5")

	tree{"manifest-sha256.txt": sum("a") + " data/a\n"}.write(t, dir)
	found, err := Check(t.Context(), dir, dir, Options{})
	if err != nil || !found.OK() || !slices.Equal(found.UnknownManifests, []string{"manifest-crc32.txt", "tagmanifest-crc32.txt"}) {
		t.Errorf("got %+v, %v", found, err)
	}

	// Its names still count, and its sums vouch for nothing.
	tree{"manifest-crc32.txt": "e8b7be43 data/a\n71beeff9 data/b\n", "bagit.txt": strings.Replace(declaration, "1.0", "0.97", 1)}.write(t, dir)
	expect(t, dir, dir, 1, "missing b")
	expect(t, tree{"data/b": "b"}.write(t, dir), dir, 1, "unreadable b")
}

// testdata/bag was made by "bagit.py --md5 --sha512", which leaves a percent sign unencoded.
func TestABagOfTheLibraryOfCongressTool(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/bag")))
	expect(t, dir, dir, 4)
	tree{"bag-info.txt": "Payload-Oxum: 3.4\n", "data/a b": "z"}.write(t, dir)
	must(t, os.Remove(filepath.Join(dir, "data", "empty")))
	expect(t, dir, dir, 2, "changed bag-info.txt", "changed a b", "missing empty")
}
