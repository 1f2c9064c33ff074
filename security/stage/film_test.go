package stage_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/stage"
)

func frameAt(f film.Film, at time.Duration, focus ...string) film.Frame {
	return f.Frame(at, film.Look{Room: scene.Pt(film.Width, film.Height), Palette: scene.Light(), Focus: focus})
}

func saidAt(f film.Film, at time.Duration) string {
	return strings.Join(texts(frameAt(f, at).Scene), "\n")
}

func pixels(frame film.Frame) []byte { return new(scene.Renderer).Image(frame.Scene, 0.5).Pix }

func TestAFilmEndsAsItsDiagramDoes(t *testing.T) {
	for _, e := range examples(t) {
		f := e.bank.story.Film(0)
		first, last := saidAt(f, 0), saidAt(f, f.Length)
		for _, words := range e.says {
			folded := e.name == "restart" && words == "The cache restarts" // between two waits
			if !strings.Contains(last, words) && words != "a rehearsal" && !folded {
				t.Errorf("%s: its end lacks %q:\n%s", e.name, words, last)
			}
		}
		outcomes := []string{"refused", "ran", " to 9", "forgets", "remembers", "still valid", "for ", "look up"}
		for _, outcome := range outcomes {
			if strings.Contains(strings.ReplaceAll(first, "transfer", ""), outcome) {
				t.Errorf("%s: its set-up says %q:\n%s", e.name, outcome, first)
			}
		}
		if !slices.IsSortedFunc(f.Marks, func(a, b film.Mark) int { return int(a.At - b.At) }) {
			t.Errorf("%s: its marks are %v", e.name, f.Marks)
		}
	}
}

func TestTheSetUpIsTheSameHoweverItEnds(t *testing.T) {
	ran := newBank(t, "paper").pay(8 * second).wait(11 * second).replay().story
	refused := ran
	refused.Events = slices.Clone(ran.Events)
	seen := newBank(t, "paper").pay(8 * second).replay().last()
	seen.Answers[0].Trace.Nonce = ran.Events[0].Answers[0].Trace.Nonce
	refused.Events[1].Answers, refused.Events[1].Balance = seen.Answers, seen.Balance
	board := func(outcome stage.Outcome, words string) film.Film {
		scores := map[stage.Cell]stage.Score{{}: {Outcome: outcome, Words: words, Why: words}}
		return (&stage.Scoreboard{Attacks: []string{"Replay"}, Schemes: []string{"Off"}, Scores: scores}).Film()
	}
	load := func(status int) film.Film { return stage.Load{Clients: 2, Statuses: map[int]int{status: 9}}.Film() }
	for name, pair := range map[string][2]film.Film{
		"a drill":      {ran.Film(0), refused.Film(0)},
		"a replay":     {ran.Film(1), refused.Film(1)},
		"a scoreboard": {board(stage.Ran, "lost 10"), board(stage.Refused, "blocked")},
		"a load":       {load(200), load(429)},
	} {
		a, b := pair[0], pair[1]
		if !bytes.Equal(pixels(frameAt(a, 0)), pixels(frameAt(b, 0))) {
			t.Errorf("%s: the set-up tells the end", name)
		}
		if bytes.Equal(pixels(frameAt(a, a.Length)), pixels(frameAt(b, b.Length))) {
			t.Errorf("%s: both end alike", name)
		}
	}
}

func TestAReplayIsPlayedUnderItsOriginal(t *testing.T) {
	f := newBank(t, "standard").pay(0).replay().wait(20 * second).replay().story.Film(2)
	for _, words := range []string{"1,000 to 990", "20 seconds later", "move 10 (the copy)"} {
		if !strings.Contains(saidAt(f, 0), words) {
			t.Errorf("the set-up lacks %q", words)
		}
	}
	if at, _ := f.Find(film.Moment{Reading: 15}); frameAt(f, at).Clock != "15 seconds" {
		t.Errorf("second 15 is at %q", frameAt(f, at).Clock)
	}
	if at, found := f.Find(film.Moment{Mark: "time"}); !found || strings.Contains(saidAt(f, at), "refused") ||
		!strings.Contains(saidAt(f, at+20*time.Millisecond), "refused: too old") {
		t.Error("the mark of a check is not just before its verdict")
	}
}

func TestAFocusDimsTheRest(t *testing.T) {
	f := newBank(t, "standard").pay(0).replay().story.Film(0)
	renderer := new(scene.Renderer)
	outline := func(of string, focus ...string) [4]uint8 {
		frame := frameAt(f, f.Length, focus...)
		spot, _ := frame.Spot(of)
		c := renderer.Image(frame.Scene, 1).RGBAAt(int(spot.Box.Middle().X)+20, int(spot.Box.Min.Y))
		return [4]uint8{c.R, c.G, c.B, c.A}
	}
	for _, name := range []string{"customer", "eavesdropper", "Time", "Proof", "New", "bank"} {
		if outline(name) != outline(name, name) || outline(name) == outline(name, "valid") {
			t.Errorf("%s is dimmed in focus, or lit outside it", name)
		}
	}
}

func TestASizingTellsItsBoundOnlyWhenTheMemoryIsFull(t *testing.T) {
	for memory, longest := range map[float64]string{
		32 << 30: "= 5,369 s", 1 << 20: "= 0.163 s", 64e15: "= 10,000,000,000 s",
	} {
		f := stage.Sizing{Sizing: paper.Sizing{Memory: memory, KeyBytes: 128, Rate: 50_000}}.Film()
		full, _ := f.Find(film.Moment{Mark: "full"})
		if strings.Contains(saidAt(f, full-1), longest) || !strings.Contains(saidAt(f, full), longest) {
			t.Errorf("with %v bytes, %q comes early or never:\n%s", memory, longest, saidAt(f, full))
		}
		if fits := strings.Contains(saidAt(f, full), "it fits"); fits != (memory > 1<<20) {
			t.Errorf("with %v bytes, a window fits: %v", memory, fits)
		}
	}
}
