package paper_test

import (
	"crypto/md5"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/paper"
)

type vector struct {
	Name, Content, CVersion, MVersion, Composite, Key, DNA string
	Parents                                                []string
}

func vectors(t *testing.T) []vector {
	t.Helper()
	data, err := os.ReadFile("testdata/dna.json")
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Steps []vector }
	if err := json.Unmarshal(data, &file); err != nil || len(file.Steps) == 0 {
		t.Fatalf("read %d steps: %v", len(file.Steps), err)
	}
	return file.Steps
}

func TestVectors(t *testing.T) {
	known := map[string][16]byte{}
	for _, v := range vectors(t) {
		var parents [][16]byte
		for _, name := range v.Parents {
			parents = append(parents, known[name])
		}
		sum := md5.Sum([]byte(v.Content))
		key, dna := paper.Key(v.CVersion, v.MVersion), paper.DNA(v.CVersion, v.MVersion, sum, parents...)
		known[v.Name] = dna
		got := [...]string{paper.Composite(v.CVersion, v.MVersion), hex.EncodeToString(key[:]), hex.EncodeToString(dna[:])}
		if want := [...]string{v.Composite, v.Key, v.DNA}; got != want {
			t.Errorf("%s: composite, key and DNA are %v, want %v", v.Name, got, want)
		}

		var first [16]byte
		if len(parents) > 0 {
			first, parents = parents[0], parents[1:]
		}
		if back := paper.Back(v.CVersion, v.MVersion, sum, dna, parents...); back != first {
			t.Errorf("%s: going back gives %x, want %x", v.Name, back, first)
		}
	}
}

func TestContentDigitsFollowFromTheContents(t *testing.T) {
	known := map[string]change.Lines{}
	for _, v := range vectors(t) {
		var f change.Fingerprinter
		fmt.Fprint(&f, v.Content)
		known[v.Name] = f.Lines()
		if len(v.Parents) != 1 {
			continue
		}
		want := change.Digit(v.CVersion[len(v.CVersion)-1] - '0')
		if got := change.Between(known[v.Parents[0]], known[v.Name]); got != want {
			t.Errorf("%s: %v, want %v", v.Name, got, want)
		}
	}
}

func Example() {
	first := paper.DNA("0", "0", md5.Sum([]byte("draft\n")))
	edited := md5.Sum([]byte("draft\nand more\n"))
	second := paper.DNA("01", "02", edited, first)
	fmt.Println(paper.Composite("01", "02"), paper.Back("01", "02", edited, second) == first)
	// Output: 03 true
}

// The chain is long enough to cross several of MD5's blocks.
func TestAChainIsConsistentOnlyIfEveryStepIs(t *testing.T) {
	var chain []*paper.Version
	for i := range 200 {
		v := &paper.Version{CVersion: "0", MVersion: "0", MD5: [16]byte{byte(i)}}
		var parents [][16]byte
		if i > 0 {
			last := chain[i-1]
			v.CVersion, v.MVersion = last.CVersion+fmt.Sprint(1+i%9), last.MVersion+fmt.Sprint(1+i%4)
			v.Parents, parents = []*paper.Version{last}, [][16]byte{last.DNA}
		}
		v.DNA = paper.DNA(v.CVersion, v.MVersion, v.MD5, parents...)
		chain = append(chain, v)
	}
	if !paper.Consistent(slices.Values(chain)) || !paper.IsAncestor(chain[0], chain[199]) {
		t.Error("a genuine chain fails")
	}
	chain[130].MD5[5]++
	if paper.Consistent(slices.Values(chain)) || paper.IsAncestor(chain[0], chain[199]) {
		t.Error("an altered chain passes")
	}
}
