package checklist

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

func smallBag(t *testing.T) tree {
	testenv.Unix(t, "file names with a line break")
	manifest := sum("a") + "  data/a\n" + sum("bb") + " \t data/50%25%0Aoff\n"
	return tree{
		"bagit.txt":              "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n",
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
		"BagIt-Version":         {"bagit.txt": "BagIt-Version: 2.0\n"},
		"Klingon":               {"bagit.txt": "BagIt-Version: 1.0\nTag-File-Character-Encoding: Klingon\n"},
		"not in the data":       {"manifest-sha256.txt": sum("") + " data/../bagit.txt\n"},
		"not a path inside":     {"tagmanifest-sha256.txt": sum("") + " ../x\n"},
		"no manifest":           {"manifest-sha256.txt": ""},
		"crc32":                 {"manifest-crc32.txt": ""},
		"line 1: a sum of SHA1": {"manifest-sha1.txt": sum("a") + " data/a\n"},
	} {
		dir := edit.write(t, smallBag(t).write(t, t.TempDir()))
		expectRefusal(t, dir, dir, cause)
	}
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
