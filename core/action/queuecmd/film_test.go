package queuecmd

import (
	"context"
	"errors"
	"fmt"
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/plan"
	"github.com/trustbench/trustbench/scheduling/stage"
)

func filmOf(t *testing.T, r action.Filmed) film.Film {
	t.Helper()
	f, err := r.Film(t.Context(), action.Setting{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func svgAt(t *testing.T, f film.Film, at time.Duration) string {
	t.Helper()
	var svg strings.Builder
	frame := f.Frame(at, film.Look{Room: scene.Pt(film.Width, film.Height), Palette: scene.Light()})
	if err := new(scene.Renderer).WriteSVG(&svg, frame.Scene); err != nil {
		t.Fatal(err)
	}
	return html.UnescapeString(svg.String())
}

func wantAtEnd(t *testing.T, f film.Film, texts ...string) {
	t.Helper()
	last := svgAt(t, f, f.Length)
	for _, text := range texts {
		if !strings.Contains(last, ">"+text+"<") {
			t.Errorf("the last frame lacks %q", text)
		}
	}
}

func countsOf(c ClassResult) []string {
	return []string{view.Figure(c.Served), view.Figure(c.Rejected), view.Figure(c.TimedOut)}
}

func TestAFilmEndsOnItsResultsCounts(t *testing.T) {
	fontSize := regexp.MustCompile(`font-size="([\d.]+)"`)
	for _, flags := range []string{
		"--class=a:1:60 --class=b:0:2000 --duration=9s --policy=strict",
		"--class=a:1:90 --class=b:0:90 --duration=20s --service=exp:30ms --workers=3 --seed=7",
		"--class=a:1:80 --surge=0s,1h,2 --duration=20s --retries=2 --backoff=exp:1s --patience=300ms",
		"--class=a:3:500 --class=b:2:500 --class=c:1:500 --class=d:0:500 --duration=5s --capacity=0 --workers=13",
		"--class=a:1:0.001 --class=b:0:0 --duration=1ns",
		"--class=a:1:0.000001 --duration=2000000h",
	} {
		r := answer[*SimResult](t, "sim "+flags)
		f := filmOf(t, r)
		for _, class := range withRequests(r.rows) {
			wantAtEnd(t, f, countsOf(class.ClassResult)...)
		}
		if f.Length > 10*time.Second {
			t.Errorf("%s: it takes %v", flags, f.Length)
		}
		sizes := fontSize.FindAllStringSubmatch(svgAt(t, f, f.Length), -1)
		small := func(match []string) bool { size, _ := strconv.ParseFloat(match[1], 64); return size < 13 }
		if len(sizes) == 0 || slices.ContainsFunc(sizes, small) {
			t.Errorf("%s: the sizes of its texts are %v", flags, sizes)
		}
	}
	paper := answer[*PaperResult](t, "paper")
	wantAtEnd(t, filmOf(t, paper), append(countsOf(paper.Classes.High), "Table 1: 9,802")...)
}

func TestATracesFilmRunsItsBacklogAndNamesNoClient(t *testing.T) {
	const key = "sk-live-canary"
	trace := poissonTrace(t, 1, 300, func(random *rand.Rand, _ int) string { return fmt.Sprint(key, random.IntN(3)) })
	r := answer[*ReplayResult](t, "replay --service=fixed:10ms --timeout=0", trace)
	f := filmOf(t, r)
	wantAtEnd(t, f, append(countsOf(r.Overall.ClassResult), "0 of 100 places taken")...)
	for at := time.Duration(0); at < f.Length; at += f.Length / 20 {
		if strings.Contains(svgAt(t, f, at), "canary") {
			t.Fatal("a key is shown at", at)
		}
	}
}

func TestTheSetUpIsTheSameWhateverTheOutcome(t *testing.T) {
	const load = " --class=a:1:250 --duration=5s --runs=2"
	easy := answer[*PlanResult](t, "plan --goal=served=0.1"+load)
	hard := answer[*PlanResult](t, "plan --goal=p99=1ms"+load)
	if *easy.Workers == *hard.Workers || svgAt(t, filmOf(t, easy), 0) != svgAt(t, filmOf(t, hard), 0) {
		t.Errorf("the set-up tells %d workers from %d", *easy.Workers, *hard.Workers)
	}
	short := hard.Rows[slices.IndexFunc(hard.Rows, func(row plan.Row) bool { return row.Workers == *hard.Workers-1 })]
	wantAtEnd(t, filmOf(t, hard), view.Count(*hard.Workers, "worker"), view.Count(short.Workers, "worker"),
		"p99 "+stage.ThreeDigits(short.Figures["p99"].Mean)+" ms", "misses the goal")
}

func TestTheStormsFilmEndsOnTheMeansAndPlaysInAnyOrder(t *testing.T) {
	r := answer[*CompareResult](t, "compare --surge=10s,15s,2 --duration=40s --runs=2"+storm)
	f := filmOf(t, r)
	for _, policy := range scheduling.Policies() {
		wantAtEnd(t, f, view.Percent(r.Policies[policy].Overall.Share().Mean))
	}
	surge, _ := f.Find(film.Moment{Mark: "surge"})
	retry, _ := f.Find(film.Moment{Mark: "retry"})
	calm, _ := f.Find(film.Moment{Mark: "calm"})
	if surge != f.When(10) || calm != f.When(15) || retry <= surge || retry >= calm {
		t.Errorf("the marks are %v", f.Marks)
	}
	if fresh := filmOf(t, r); svgAt(t, f, retry) != svgAt(t, fresh, retry) {
		t.Error("a moment differs once the end has been seen")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Film(ctx, action.Setting{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}
