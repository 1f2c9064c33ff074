package stage_test

import (
	"bytes"
	"crypto/md5"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/stage"
)

func look() stage.Look { return stage.Look{Size: scene.Pt(740, 460), Palette: scene.Light()} }

func version(name, text string, digit change.Digit, parents ...*provenance.Version) *provenance.Version {
	v := &provenance.Version{
		Name: name, Kind: provenance.File, Hash: sha256.Sum256([]byte(text)), Parents: parents,
		Event:        []provenance.Event{provenance.Created, provenance.Edited, provenance.Merged}[min(len(parents), 2)],
		ContentDigit: digit, MetadataDigit: change.Unchanged,
	}
	v.Sum = sha256.Sum256(v.Record())
	return v
}

func textsOf(contents ...string) stage.Texts {
	texts := stage.Texts{}
	for _, content := range contents {
		texts.Add([]byte(content))
	}
	return texts
}

func written(picture scene.Scene) (texts []string) {
	_ = new(scene.Renderer).WriteSVG(io.Discard, picture.MapText(func(s string) string {
		texts = append(texts, s)
		return s
	}))
	return texts
}

func wantWritten(t *testing.T, picture scene.Scene, want ...string) {
	t.Helper()
	got := strings.Join(written(picture), "\n")
	for _, text := range want {
		if !strings.Contains(got, text) {
			t.Errorf("the picture lacks %q:\n%s", text, got)
		}
	}
}

func TestEveryKindOfChangeIsInSightHoweverLongTheText(t *testing.T) {
	var lines []string
	for i := range 300 {
		lines = append(lines, fmt.Sprintf("line %d.\n", i))
	}
	before := strings.Join(lines, "")
	for i := 0; i < 200; i += 2 {
		lines[i] = fmt.Sprintf("other %d.\n", i)
	}
	lines[250], lines[280] = "", "new line\n"+lines[280]
	after := strings.Join(lines, "")
	tip := version("a", after, change.InsertDeleteReplace, version("a", before, change.Create))

	picture := stage.Chain{Graph: stage.NewGraph(tip), Step: 1, Texts: textsOf(before, after)}.Picture(look())
	wantWritten(t, picture.Scene, "other 0.", "line 250.", "new line", "1  insert", "3  delete", "5  replace", "= 9")
	if picture.Size.Y > look().Size.Y {
		t.Errorf("the picture is %v high", picture.Size.Y)
	}
}

func TestNoDiffIsShownThatDoesNotMakeTheSignedDigit(t *testing.T) {
	tip := version("a", "one\ntwo\n", change.Replace, version("a", "one\n", change.Create))
	both := textsOf("one\n", "one\ntwo\n")
	for why, texts := range map[string]stage.Texts{"your own files": nil, "not taken from": both} {
		picture := stage.Chain{Graph: stage.NewGraph(tip), Step: 1, Texts: texts}.Picture(look()).Scene
		if wantWritten(t, picture, why, "= 5"); slices.Contains(written(picture), "two") {
			t.Errorf("the text is shown beside %q", why)
		}
	}
}

func TestInAnyHistoryTheChosenCardIsInSightAndNoneCoversAnother(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		var all []*provenance.Version
		for i := range 1 + random.IntN(30) {
			var parents []*provenance.Version
			for _, j := range random.Perm(i)[:min(i, random.IntN(4))] {
				parents = append(parents, all[j])
			}
			all = append(all, version(fmt.Sprint(i), "", change.Insert, parents...))
		}
		chain := stage.Chain{Graph: stage.NewGraph(all[len(all)-1], all...), Disk: &stage.Disk{}}
		for chain.Step = stage.OnDisk; chain.Step < len(chain.Versions); chain.Step++ {
			picture := chain.Picture(look())
			for step := stage.OnDisk; step < len(chain.Versions); step++ {
				place, shown := picture.Place(step)
				if !shown && step != chain.Step {
					continue
				}
				found, _ := picture.StepAt(place.Min.Toward(place.Max, 0.5))
				if !shown || found != step || !(scene.Rect{Max: picture.Size}).Contains(place.Max) {
					t.Fatalf("with %d chosen, %d is at %v, where a click finds %d", chain.Step, step, place, found)
				}
			}
		}
	}
}

func TestALongChainShowsItsEndAndCountsTheRest(t *testing.T) {
	tip := version("北京.csv", "", change.Create)
	for range 4999 {
		tip = version("北京.csv", "", change.Insert, tip)
	}
	picture := stage.Chain{Graph: stage.NewGraph(tip), Step: 4999}.Picture(look())
	wantWritten(t, picture.Scene, "4 of 5000 cards", "From …11111111 to …11111111")
}

func TestAChildCarriesThePixelsOfItsParentsDNA(t *testing.T) {
	picture := stage.Chain{Graph: stage.NewGraph(version("a", "2", change.Replace, version("a", "1", change.Create)))}
	picture.Disk, picture.Step = &stage.Disk{}, stage.OnDisk // so that neither card is tinted
	drawn := picture.Picture(look())
	pixels := new(scene.Renderer).Image(drawn.Scene, 1)
	strip := func(step, row int) []byte {
		place, _ := drawn.Place(step)
		start := pixels.PixOffset(int(place.Min.X)+57, int(place.Min.Y)+62+18*row)
		return pixels.Pix[start : start+4*80]
	}
	if !bytes.Equal(strip(0, 0), strip(1, 1)) || bytes.Equal(strip(0, 0), strip(1, 0)) {
		t.Error("the child's second strip is not the parent's first, or its own DNA looks the same")
	}
}

func TestAForgeryIsSealedCardByCardAsItsCheckFound(t *testing.T) {
	invented := version("a", "3", change.Replace, version("a", "2", change.Replace, version("a", "1", change.Create)))
	forgery := stage.Forgery{Attempts: []stage.Attempt{{Latest: invented, Passed: true}, {Latest: invented}}}
	for ; forgery.Step <= forgery.Last(); forgery.Step++ {
		got := strings.Join(written(forgery.Picture(look()).Scene), "\n")
		closed, broken := strings.Count(got, "consistent"), strings.Count(got, "broken seal")
		if closed != forgery.Step+1 || broken != closed || strings.Contains(got, "is caught") != (closed == 3) {
			t.Errorf("step %d shows:\n%s", forgery.Step, got)
		}
	}
}

func TestTheWorkingHasTheValuesThatTheLedgerExplains(t *testing.T) {
	signed := version("c", "3", change.Merge, version("a", "1", change.Create), version("b", "2", change.Create))
	UnderPaper, known := textsOf("1", "2", "3").UnderPaper(signed)
	if !known || UnderPaper.Paper.MD5 != md5.Sum([]byte("3")) {
		t.Fatalf("under the paper's scheme it is %+v", UnderPaper)
	}
	for _, v := range []*provenance.Version{signed, UnderPaper} {
		for _, step := range v.Workings() {
			if step.Name != "Metadata" && (v.Paper != nil || !strings.HasSuffix(step.Name, "Version")) {
				wantWritten(t, stage.Working(v.Numbered(), scene.Dark()), strings.TrimSpace(step.Value))
			}
		}
	}
	if _, known := textsOf("1", "3").UnderPaper(signed); known {
		t.Error("the paper's DNA is computed without the text of a parent")
	}
}
