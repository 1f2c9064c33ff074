package stage_test

import (
	"bytes"
	"image/color"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/stage"
)

const second = time.Second

func ideal() scene.Point { return scene.Pt(stage.IdealWidth, stage.IdealHeight) }

// texts returns what a scene writes or measures, in order.
func texts(s scene.Scene) (all []string) {
	_ = new(scene.Renderer).WriteSVG(io.Discard, s.MapText(func(text string) string {
		all = append(all, text)
		return text
	}))
	return all
}

type example struct {
	name        string
	bank        *bank
	says, omits []string
}

func examples(t *testing.T) []example {
	const gap, uncovered = "still valid", "the seal does not cover the change"
	unanswered := newBank(t, "off").pay(0).replay().closed()
	unanswered.last().Answers[0] = stage.Answer{Status: 500}
	staging := newBank(t, "paper").pay(0).restart().replay()
	staging.story.Events = slices.Delete(staging.story.Events, 1, 2)
	staging.story.Events[0].Server, staging.story.Events[1].Server = "staging", "production"
	forged := newBank(t, "paper").signed(0)
	forged.kept.Header.Set("X-Checksum", "0")
	forged.event(stage.Forgery, 500, 1)
	return []example{
		{
			"replay", newBank(t, "standard").pay(0).replay(),
			[]string{
				"move 10", "date 12:00:00", "the seal covers all of it", "1,000 to 990",
				"refused: seen before", "for 11 seconds",
			},
			[]string{gap, "990 to 980", "seed"},
		},
		{
			"late", newBank(t, "standard").pay(0).wait(125 * second).replay(),
			[]string{"2 minutes 5 seconds later", "too old now", "forgets", "refused: too old"},
			[]string{gap},
		},
		{
			"mid-second", newBank(t, "standard").wait(900 * time.Millisecond).pay(0),
			[]string{"for 10 seconds"},
			[]string{"for 9 seconds"},
		},
		{
			"forged", forged,
			[]string{"a key of its own", "refused: the seal does not match", "for 10 seconds"},
			[]string{"seed"},
		},
		{
			"slow clock", newBank(t, "standard").pay(-30 * second),
			[]string{"refused: too old", "for 10 seconds", "it arrives", "30 s"},
			[]string{gap, "the attack"},
		},
		{
			"early", newBank(t, "standard").pay(8 * second),
			[]string{"refused: dated in the future", "Not until it runs"},
			[]string{gap},
		},
		{
			"clock ahead", newBank(t, "paper").pay(8 * second).wait(11 * second).replay(),
			[]string{
				"date 12:00:08", "sealed: only date, nonce", "11 seconds later", "forgets",
				"990 to 980", "for 18 seconds", "for 10 seconds", gap,
			},
			[]string{"too old now", "refused"},
		},
		{
			"true clock", newBank(t, "paper").pay(0).wait(5 * second).replay(),
			[]string{"refused: seen before"},
			[]string{gap, "forgets"},
		},
		{
			"restart", newBank(t, "paper").pay(0).wait(4 * second).restart().wait(second).replay(),
			[]string{"The cache restarts", "until the restart", "990 to 980", gap},
			nil,
		},
		{
			"cautious restart", newBank(t, "standard").pay(0).restart().wait(5 * second).replay(),
			[]string{"forgotten, so it is refused", "refused: it may have run before"},
			[]string{gap},
		},
		{
			"raised", newBank(t, "paper").intercept().raise(),
			[]string{"a rehearsal", "holds it back", "move 500", "changed: amount 10 to 500", "990 to 490", uncovered},
			[]string{"keeps a copy"},
		},
		{
			"raised in vain", newBank(t, "standard").intercept().raise(),
			[]string{"refused: the body is not the sealed one"},
			[]string{gap, uncovered},
		},
		{
			"stripped", newBank(t, "standard").intercept().strip(),
			[]string{"the seal covers all of it", "no date", "refused: it has no seal"},
			nil,
		},
		{
			"race lost", newBank(t, "paper").intercept().overlap(20),
			[]string{"20 copies at once", "20 look up before one is stored", "ran 20 times", "990 to 790"},
			nil,
		},
		{
			"race held", newBank(t, "standard").intercept().race(20),
			[]string{"19 are refused", "990 to 980"},
			[]string{"ran "},
		},
		{"staging", staging, []string{"at staging", "at production", "by staging"}, nil},
		{
			"off", newBank(t, "off").pay(0).replay(),
			[]string{
				"Time: none", "Proof: none", "New: none", "nothing is sealed", "for ever",
				"never remembered", "990 to 980",
			},
			nil,
		},
		{
			"github", newBank(t, "github").pay(0).wait(time.Hour).replay(),
			[]string{
				"Time: none", "2 Proof", "sealed: only amount", "for ever",
				"for 3 days, by a nonce that is not sealed", gap,
			},
			nil,
		},
		{
			"slack", newBank(t, "slack").pay(0).replay(),
			[]string{"New: none", "no nonce", "for 5 minutes", "never remembered", "990 to 980"},
			nil,
		},
		{
			"stripe", newBank(t, "stripe").pay(0).replay(),
			[]string{"nonce 7f3a", "refused: seen before"},
			[]string{gap, "none"},
		},
		{
			"closed", newBank(t, "standard").pay(0).replay().closed(),
			[]string{"Your service", "POST /transfer", "ran: 200 OK", "refused: 409 Conflict"},
			[]string{"Bank", "Proof", "valid", "sealed"},
		},
		{"closed race", newBank(t, "off").intercept().race(8).closed(), []string{"ran 8 times"}, []string{"look up"}},
		{"unanswered", unanswered, []string{"500 Internal Server Error: did it run?"}, []string{"refused"}},
	}
}

func TestADiagramSaysWhatTheGuardDid(t *testing.T) {
	for _, e := range examples(t) {
		said := strings.Join(texts(stage.NewDiagram(e.bank.story).Whole()), "\n")
		for _, words := range slices.Concat(e.says, e.omits) {
			if want := slices.Contains(e.says, words); strings.Contains(said, words) != want {
				t.Errorf("%s: should it say %q? %v. It says:\n%s", e.name, words, want, said)
			}
		}
	}
}

// The guard is the judge: a copy runs just when it is sent in a gap.
func TestTheGapIsShownExactlyWhenSomeCopyWouldRun(t *testing.T) {
	for _, scheme := range []string{"standard", "paper"} {
		for skew := -4 * second; skew <= 4*second; skew += 2 * second {
			for _, restart := range []bool{false, true} {
				begin := func() *bank {
					b := newBank(t, scheme).pay(skew).wait(second)
					if restart {
						b.restart()
					}
					return b
				}
				runs := false
				for wait := time.Duration(0); wait < 20*second; wait += second / 2 {
					runs = runs || begin().wait(wait+time.Millisecond).replay().balance == 980
				}
				said := strings.Join(texts(stage.NewDiagram(begin().story).Whole()), "\n")
				if strings.Contains(said, "still valid") != runs {
					t.Errorf("%s, %v ahead, restart %v: runs %v, but:\n%s", scheme, skew, restart, runs, said)
				}
			}
		}
	}
}

func TestNothingIsToldBeforeItHappens(t *testing.T) {
	d := stage.NewDiagram(newBank(t, "paper").pay(8 * second).wait(11 * second).replay().story)
	want := []string{"keeps a copy", "remembers", "1,000 to 990", "forgets", "the same bytes", "990 to 980"}
	var order []string
	for _, at := range d.Steps() {
		said := strings.Join(texts(d.Scene(at, ideal(), scene.Light())), "\n")
		for _, words := range slices.Backward(want) { // so that two at once are out of order
			if strings.Contains(said, words) && !slices.Contains(order, words) {
				order = append(order, words)
			}
		}
	}
	if !slices.Equal(order, want) {
		t.Errorf("it tells %q", order)
	}
	if got := d.Elapsed(d.Length()); got != "11 seconds" || len(d.Marks()) != 2 {
		t.Errorf("it ends after %s, with the marks %v", got, d.Marks())
	}
}

func TestTheSeedMergesLetterByLetter(t *testing.T) {
	b := newBank(t, "paper").pay(0)
	d, nonce := stage.NewDiagram(b.story), b.trace.Nonce
	three := "T2T0R" + nonce[:1]
	for n, want := range []string{"TTRTRR", "T2TRTRR", "T2T0RTRR", three + "TRR", three + "T3RR"} {
		said := strings.Join(texts(d.Scene(d.Steps()[n], ideal(), scene.Light())), "")
		if _, merged, _ := strings.Cut(said, "2030-01-02T12:00:00.000000"+nonce); !strings.HasPrefix(merged, want) {
			t.Errorf("after %d letters, the seed and what it took are %q; want %q", n, merged, want)
		}
	}
}

func TestOnlyAnAttackHasTheAttackersColour(t *testing.T) {
	red := func(b *bank, palette scene.Palette) bool {
		d := stage.NewDiagram(b.story)
		picture := new(scene.Renderer).Image(d.Scene(d.Length(), ideal(), palette), 1)
		for y := 50; y < picture.Rect.Max.Y; y++ { // past the eavesdropper, who copies every request
			for x := picture.Rect.Max.X / 2; x < picture.Rect.Max.X; x++ {
				if picture.At(x, y) == color.Color(palette.Inks[scene.Red]) {
					return true
				}
			}
		}
		return false
	}
	for _, palette := range []scene.Palette{scene.Light(), scene.Dark()} {
		refused := newBank(t, "standard").pay(time.Minute)
		if red(refused, palette) || !red(refused.replay(), palette) {
			t.Error("red goes with the customer's refusal, or not with the copy")
		}
	}
}

func TestAnInconclusiveRefusalIsNotGreen(t *testing.T) {
	for _, inconclusive := range []bool{false, true} {
		b := newBank(t, "standard").pay(time.Minute).replay().closed()
		b.last().Inconclusive = inconclusive
		d, green := stage.NewDiagram(b.story), scene.Light().Ink(scene.Green)
		picture := new(scene.Renderer).Image(d.Scene(d.Length(), ideal(), scene.Light()), 1)
		if bytes.Contains(picture.Pix, []byte{green.R, green.G, green.B, green.A}) == inconclusive {
			t.Errorf("a refusal that is inconclusive (%t) has the wrong colour", inconclusive)
		}
	}
}

func TestWhatATraceComparedIsNotDrawn(t *testing.T) {
	b := newBank(t, "standard").pay(0)
	b.trace.Base, b.trace.KeyID = "secret", "secret"
	b.trace.Checks[1].Values = []security.Value{{Name: "secret", Text: "secret"}}
	b.story.Title = "A title"
	said := texts(stage.NewDiagram(b.story).Titled())
	if all := strings.Join(said, "\n"); strings.Contains(all, "secret") || strings.Contains(all, b.trace.Nonce) ||
		!slices.Contains(said, "A title") || !slices.Contains(said, stage.Legend) {
		t.Errorf("it says %q", said)
	}
}

func TestALongStoryKeepsItsOriginalAndItsLatestInSight(t *testing.T) {
	b := newBank(t, "off").pay(0)
	for range 30 {
		b.wait(second).replay()
	}
	d := stage.NewDiagram(b.story)
	s := d.Scene(d.Length(), ideal(), scene.Light())
	said := texts(s)
	if s.Size != ideal() || !slices.Contains(said, "1,000 to 990") || !slices.Contains(said, "700 to 690") ||
		!slices.Contains(said, "… 29 more events") {
		t.Errorf("in %v it says %q", s.Size, said)
	}
}

// A renderer keeps what stood still, so a frame must not depend on those before it.
func TestAnyStoryIsDrawnAlikeInAnyOrder(t *testing.T) {
	var pool []stage.Event
	for _, e := range examples(t) {
		pool = append(pool, e.bank.story.Events...)
	}
	random, kept := rand.New(rand.NewPCG(1, 2)), new(scene.Renderer)
	for range 25 {
		story := stage.Story{Closed: random.IntN(4) == 0, Seed: newBank(t, "paper").story.Seed}
		for range random.IntN(6) {
			story.Events = append(story.Events, pool[random.IntN(len(pool))])
		}
		d := stage.NewDiagram(story)
		for range 4 {
			at := time.Duration(random.Int64N(int64(d.Length()) + 1))
			s := d.Scene(at, ideal(), scene.Light())
			if !bytes.Equal(kept.Image(s, 0.5).Pix, new(scene.Renderer).Image(s, 0.5).Pix) {
				t.Fatalf("at %v, %+v is drawn differently after other frames", at, story)
			}
		}
	}
}
