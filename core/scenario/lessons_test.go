package scenario

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

var pictures = flag.String("lesson.pictures", "", "a folder for four moments of each step's film")

// proof is what testdata/lessons says of a lesson, so that its words can be checked.
type proof struct {
	Questions []struct {
		Step  int
		Means []Expectations // of each choice
	} `toml:"question"`
	Cheats []struct {
		Step  int
		Run   string
		Files map[string]string
	} `toml:"cheat"`
	Given map[string]string // figures that are not the result's, and where they come from
}

func TestSlowLessons(t *testing.T) {
	lessons, err := Lessons()
	if err != nil || len(lessons) == 0 {
		t.Fatal(len(lessons), err)
	}
	for _, lesson := range lessons {
		t.Run(lesson.Name, func(t *testing.T) {
			t.Parallel()
			var p proof
			if _, err := toml.DecodeFile(filepath.Join("testdata", "lessons", lesson.Name+".toml"), &p); err != nil {
				t.Error(err)
			}
			if err := lesson.validate(); err != nil {
				t.Fatal(err)
			}
			checkFigures(t, lesson, p.Given)
			player := start(t, lesson)
			player.Filming = true
			for i, step := range lesson.Steps {
				t.Run(fmt.Sprint("step", i+1), func(t *testing.T) {
					checkWords(t, step)
					if step.Task {
						checkCheats(t, player, p)
					}
					played, err := player.Next(t.Context(), true)
					if err != nil {
						player.Skip()
						t.Fatal(err)
					}
					if !played.OK {
						t.Errorf("%s: %s", played.Run, played.Detail)
					}
					if step.Ask != "" {
						checkAnswer(t, i+1, step, played.Outcome.Result, p)
					}
					if played.Film != nil {
						checkFilm(t, step, played)
						savePictures(t, fmt.Sprintf("%s-%d.png", lesson.Name, i+1), step, *played.Film)
					}
				})
			}
		})
	}
}

// checkWords wants every part of a step, and none so long that the caption would crowd the stage.
func checkWords(t *testing.T, step Step) {
	within := func(key, text string, most int, needed bool) {
		if n := utf8.RuneCountInString(markup.ReplaceAllString(text, "")); n > most || n == 0 && needed {
			t.Errorf("%s has %d characters, of at most %d", key, n, most)
		}
	}
	within("say", step.Say, 190, true)
	within("ask", step.Ask, 85, false)
	within("explain", step.Explain, 200, step.Run != "")
	within("goal", step.Goal, 95, step.Task)
	within("hint", step.Hint, 190, step.Task)
	for _, choice := range step.Choices {
		within("a choice", choice, 30, true)
	}
	if step.Task && len(step.Allow) == 0 {
		t.Error("the task locks nothing")
	}
}

var markup = regexp.MustCompile("[*`]")

// checkAnswer wants the right choice to be true of the result, and expect to rule out each of the others.
func checkAnswer(t *testing.T, number int, step Step, result action.Result, p proof) {
	for _, q := range p.Questions {
		if q.Step != number {
			continue
		}
		if len(q.Means) != len(step.Choices) || step.Answer == 0 {
			t.Fatalf("%d choices with answer %d, and %d meanings", len(step.Choices), step.Answer, len(q.Means))
		}
		for i, meaning := range q.Means {
			right, broken := i+1 == step.Answer, meaning.Check(result)
			if right != (len(broken) == 0) || len(meaning) == 0 {
				t.Errorf("choice %d, %q: right is %v, but the result says %q", i+1, step.Choices[i], right, broken)
			}
			if !right && !rulesOut(step.Expect, meaning) {
				t.Errorf("expect does not rule out choice %d, %q", i+1, step.Choices[i])
			}
		}
		return
	}
	t.Error("testdata/lessons does not say what the choices mean")
}

func rulesOut(expect, meaning Expectations) bool {
	for _, a := range expect {
		for _, b := range meaning {
			if a.Path == b.Path && disjoint(a, b) {
				return true
			}
		}
	}
	return false
}

func disjoint(a, b Expectation) bool {
	aLow, aHigh, aNumber := span(a)
	bLow, bHigh, bNumber := span(b)
	if aNumber && bNumber {
		return aHigh < bLow || bHigh < aLow
	}
	return !bytes.Equal(a.Value, b.Value)
}

func frameOf(f film.Film, step Step, at time.Duration, palette scene.Palette) film.Frame {
	return f.Frame(at, film.Look{Room: scene.Pt(film.Width, film.Height), Palette: palette, Focus: step.Focus})
}

// checkFilm wants a film that moves, is the same however a moment is reached, and has what the step names.
func checkFilm(t *testing.T, step Step, played Played) {
	f := *played.Film
	if _, ok := played.Outcome.Result.(action.Filmed); !ok {
		t.Errorf("%T has no film", played.Outcome.Result)
	}
	var renderer scene.Renderer
	pixels := func(at time.Duration) []byte {
		return bytes.Clone(renderer.Image(frameOf(f, step, at, scene.Light()).Scene, 0.5).Pix)
	}
	if first, last := pixels(0), pixels(f.Length); bytes.Equal(first, last) || !bytes.Equal(first, pixels(0)) {
		t.Error("the set-up is the same as the end, or differs once the end has been seen")
	}
	if f.Length < 2*time.Second || f.Length > 15*time.Second {
		t.Errorf("the film takes %v", f.Length)
	}
	for _, name := range step.Focus {
		_, before := frameOf(f, step, 0, scene.Light()).Spot(name)
		if _, after := frameOf(f, step, f.Length, scene.Light()).Spot(name); !before && !after {
			t.Errorf("the stage has no %q to focus on", name)
		}
	}
	for _, moment := range step.PauseAt {
		if at, found := f.Find(moment); !found || at == 0 || at == f.Length {
			t.Errorf("the film cannot pause at %v; its marks are %v", moment, f.Marks)
		}
	}
}

func savePictures(t *testing.T, name string, step Step, f film.Film) {
	if *pictures == "" {
		return
	}
	const gap = 8
	sheet := image.NewRGBA(image.Rect(0, 0, 2*film.Width+gap, 2*film.Height+gap))
	var renderer scene.Renderer
	for i, palette := range []scene.Palette{scene.Light(), scene.Light(), scene.Dark(), scene.Light()} {
		picture := renderer.Image(frameOf(f, step, f.Length*time.Duration(i)/3, palette).Scene, 1)
		draw.Draw(sheet, picture.Rect.Add(image.Pt(i%2*(film.Width+gap), i/2*(film.Height+gap))), picture, image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	if err := os.MkdirAll(*pictures, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(*pictures, name), file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}

// checkCheats wants neither the start of the next step's task nor any cheat to count as solving it.
func checkCheats(t *testing.T, player *Player, p proof) {
	task, err := player.Before(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer task.Close()
	number, cheats := len(player.Played)+1, 0
	if played, err := task.Try(t.Context(), Attempt{Run: player.Scenario.Steps[number-1].Run}); err != nil || played.OK {
		t.Errorf("from its start, the task passes or cannot be played: %v", err)
	}
	for _, cheat := range p.Cheats {
		if cheat.Step != number {
			continue
		}
		cheats++
		attempt := Attempt{Run: cheat.Run, Files: map[string][]byte{}}
		for path, text := range cheat.Files {
			attempt.Files[path] = []byte(text)
		}
		var locked *LockedError
		if played, err := task.Try(t.Context(), attempt); played.OK || err != nil && !errors.As(err, &locked) {
			t.Errorf("%s: solved is %v, and a cheat that is a mistake proves nothing: %v", cheat.Run, played.OK, err)
		}
	}
	if cheats < 2 {
		t.Error("testdata/lessons has fewer than two cheats for this task")
	}
}
