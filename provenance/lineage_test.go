package provenance

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// paperChild makes a version of the paper's scheme outside any ledger.
func paperChild(text string, parents ...*Version) *Version {
	v := RecordOptions{Scheme: Paper}.draft(File, scan.ContentIn([]byte(text)), parents...)
	if len(parents) > 1 {
		v.ContentDigit, v.MetadataDigit = change.Merge, change.Merge
	}
	v.Paper.DNA = v.PaperDNA()
	return v
}

func TestLineageAgreesWithTheTransitiveClosureAndThePapersTest(t *testing.T) {
	const size = 24
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		var versions []*Version
		var reach [size]uint32 // a bit for each version's ancestors and itself
		for i := range size {
			var parents []*Version
			reach[i] = 1 << i
			for _, p := range random.Perm(i)[:min(i, random.IntN(4))] {
				parents, reach[i] = append(parents, versions[p]), reach[i]|reach[p]
			}
			versions = append(versions, paperChild(fmt.Sprint(i), parents...))
		}
		for pair := range size * size {
			a, b := pair/size, pair%size
			want, wantPaper := Unrelated, Unrelated
			switch {
			case a == b:
				want, wantPaper = Same, Same
			case reach[b]>>a&1 == 1:
				want, wantPaper = Ancestor, Ancestor
			case reach[a]>>b&1 == 1:
				want, wantPaper = Descendant, Descendant
			case reach[a]&reach[b] != 0:
				want = Related
			}
			l := record.Relate(versions[a], versions[b])
			if l.Relation != want || l.PaperRelation() != wantPaper {
				t.Fatalf("%d to %d: %s and %s, want %s and %s", a, b, l.Relation, l.PaperRelation(), want, wantPaper)
			}
			checkPath(t, l)
		}
	}
}

func checkPath(t *testing.T, l Lineage) {
	t.Helper()
	if (len(l.Path) == 0) != (l.Relation == Unrelated) || len(l.Path) > 0 && (l.Path[0] != l.A || l.Path[len(l.Path)-1] != l.B) {
		t.Fatalf("the path of %s has the wrong ends", l.Relation)
	}
	for i := 1; i < len(l.Path); i++ {
		if x, y := l.Path[i-1].Version, l.Path[i].Version; !slices.Contains(x.Parents, y) && !slices.Contains(y.Parents, x) {
			t.Fatalf("step %d of the path follows no parent", i)
		}
	}
}

// There are 2^200 ways from the top of the ladder to its foot.
func TestLineageVisitsEachAncestorOnce(t *testing.T) {
	foot := paperChild("foot")
	top := foot
	for range 200 {
		top = paperChild("merge", paperChild("left", top), paperChild("right", top))
	}
	if l := record.Relate(top, foot); l.Relation != Descendant || l.PaperRelation() != Descendant || len(l.Path) != 401 || len(l.Graph) != 601 {
		t.Errorf("%s and %s, by %d of %d versions", l.Relation, l.PaperRelation(), len(l.Path), len(l.Graph))
	}
}

func TestPapersTestStopsAtAnAlteredStep(t *testing.T) {
	first, other := paperChild("first"), paperChild("other")
	merge := paperChild("merge", first, other)
	last := paperChild("last", merge)
	merge.Paper.MD5[0]++
	for _, ancestor := range []*Version{first, other} {
		if got := record.Relate(ancestor, last).PaperRelation(); got != Unrelated {
			t.Errorf("got %s", got)
		}
	}
}

func TestWorkingsLeadToTheRecordedDNA(t *testing.T) {
	for _, scheme := range []Scheme{Signed, Paper} {
		s := newFixture(t)
		s.write("a", "a\n", "b", "b\n", "both", "a\nb\n")
		s.record(RecordOptions{Scheme: scheme}, "a", "b")
		v := s.record(RecordOptions{From: []string{"a", "b"}}, "both").Files[0]
		value := map[string]string{}
		for _, step := range v.Workings() {
			value[step.Name] = step.Value
		}
		sound := Hash(sha256.Sum256([]byte(value["Record"]))).String() == v.DNA()
		if first := v.Parents[0].DNA(); scheme == Paper {
			sound = value["Going back"] == first && value["As printed"] != first
		}
		if !sound || value["DNA"] != v.DNA() {
			t.Errorf("%s: %v", scheme, value)
		}
	}
}
