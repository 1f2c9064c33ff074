package dnacmd_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// A take is a step, and the texts that its film must end with and must never have.
type take struct {
	run        string
	write, rot scenario.Contents
	remove     string
	ends       []string // none of which the set-up may have
	never      []string
}

func written(f film.Film, at time.Duration) (texts []string) {
	frame := f.Frame(at, film.Look{Room: scene.Pt(film.Width, film.Height), Palette: scene.Light()})
	_ = new(scene.Renderer).WriteSVG(io.Discard, frame.Scene.MapText(func(s string) string {
		texts = append(texts, s)
		return s
	}))
	return texts
}

func play(t *testing.T, files scenario.Contents, takes ...take) {
	t.Parallel()
	story := &scenario.Scenario{Name: t.Name(), Files: files}
	for _, k := range takes {
		story.Steps = append(story.Steps, scenario.Step{Run: k.run, Write: k.write, Rot: k.rot})
	}
	player, err := scenario.Start(t.Context(), action.NewEnv(nil), story)
	if err != nil {
		t.Fatal(err)
	}
	defer player.Close()
	player.Filming = true
	for _, k := range takes {
		if k.remove != "" {
			if err := player.Scratch.Env.Files.Remove(k.remove); err != nil {
				t.Fatal(err)
			}
		}
		played, err := player.Next(t.Context(), false)
		if err != nil {
			t.Fatal(err)
		}
		f := *played.Film
		first, last := written(f, 0), written(f, f.Length)
		for _, text := range k.ends {
			if slices.Contains(first, text) || !slices.Contains(last, text) {
				t.Errorf("%s: want %q at the end alone; it starts with %q and ends with %q", k.run, text, first, last)
			}
		}
		for i := range 7 {
			all := strings.Join(written(f, f.Length*time.Duration(i)/6), "\n")
			for _, text := range k.never {
				if strings.Contains(all, text) {
					t.Errorf("%s: the film has %q:\n%s", k.run, text, all)
				}
			}
		}
	}
}

func TestAFilmEndsWithWhatItsSetUpWithholds(t *testing.T) {
	play(t, scenario.Contents{"a": "1\n2\n3\n", "b": "x\n"},
		take{run: "dna verify a", ends: []string{"new"}, never: []string{"intact", "Problem"}},
		take{run: "dna record a", ends: []string{"recorded as version 0"}},
		take{run: "dna record a", write: scenario.Contents{"a": "2\n3\n4\n"}, ends: []string{"04", "= 4", "3  delete", "1  insert"}},
		take{run: "dna record a --who me", ends: []string{"042", "= 2", "= 1"}},
		take{run: "dna record b --from a", ends: []string{"0425"}},
		take{run: "dna lineage a b", ends: []string{"ancestor"}},
		take{run: "dna lineage a a", ends: []string{"same"}},
		take{run: "dna record b", write: scenario.Contents{"b": "x\ny\n"}},
		take{run: "dna lineage b a", ends: []string{"descendant", "2 steps"}},
		take{run: "dna log b", ends: []string{"inserted"}},
		take{run: "dna verify b", ends: []string{"intact"}},
		take{run: "dna verify b", rot: scenario.Contents{"b": "x\nz\n"}, ends: []string{"corrupt"}, never: []string{"intact"}},
		take{run: "dna audit b", ends: []string{"score 0 of 100"}},
		take{run: "dna forge b --out f", ends: []string{"accepted"}, never: []string{"caught"}},
		take{run: "dna forge b --out g --scheme signed", ends: []string{"caught"}, never: []string{"accepted"}},
		take{run: "dna verify a", remove: "a", ends: []string{"missing"}, never: []string{"intact"}},
		take{run: "dna record a --accept", ends: []string{"removed"}},
	)
}

func TestAFilmOfManyFilesShowsThoseThatAreWrong(t *testing.T) {
	files := scenario.Contents{}
	for i := range 20 {
		text := fmt.Sprintln("head\nfile", i)
		files[fmt.Sprintf("own/%02d", i)], files[fmt.Sprintf("usb/%02d", i)] = text, text
	}
	play(t, files,
		take{run: "dna record own", never: []string{"intact", "…"}},
		take{run: "dna replica own usb", ends: []string{"intact"}},
		take{run: "dna verify --all", rot: scenario.Contents{"own/17": "head\nfele 17\n"}, ends: []string{"corrupt", "intact"}},
		take{run: "dna repair own", ends: []string{"mended"}},
		take{run: "dna repair usb", remove: "usb/12", ends: []string{"mended"}},
		take{run: "dna verify usb/extra", write: scenario.Contents{"usb/extra": "x"}, ends: []string{"new"}, never: []string{"intact"}},
		take{run: "dna audit own", ends: []string{"score 65 of 100"}},
	)
}

func TestAFilmCallsThePapersDNANoMoreThanConsistent(t *testing.T) {
	play(t, scenario.Contents{"a": "1\n"},
		take{run: "dna record a --scheme paper"},
		take{run: "dna verify a --scheme paper", ends: []string{"consistent"}, never: []string{"intact"}},
		take{run: "dna verify a", ends: []string{"unknown-signer"}, never: []string{"intact"}},
	)
}

func TestAFilmShowsNoLineOfAPrivateKey(t *testing.T) {
	const body = "MC4CAQAwBQYDK2VwBCIEI"
	key := "-----BEGIN PRIVATE KEY-----\n" + body + strings.Repeat("A", 43) + "\n-----END PRIVATE KEY-----\n"
	play(t, scenario.Contents{"d/a": "1\n", "d/k": key},
		take{run: "dna record d", never: []string{body}},
		take{run: "dna record d", write: scenario.Contents{"d/k": key + "more\n"}, ends: []string{"01"}, never: []string{body}},
		take{run: "dna verify d", write: scenario.Contents{"d/k": "gone\n"}, ends: []string{"changed"}, never: []string{body}},
	)
}
