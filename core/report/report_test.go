package report_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
)

// textOf parses a report as a browser would, fails the test for any element or
// attribute that a report has no use for, and returns the text outside and inside its SVG.
func textOf(t *testing.T, r report.Report) (prose, drawn string) {
	t.Helper()
	var page strings.Builder
	if err := r.WriteHTML(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	document, err := html.Parse(strings.NewReader(page.String()))
	if err != nil {
		t.Fatal(err)
	}
	elements := strings.Fields(`html head meta title style body section div h1 h2 p pre code ul ol li b em strong
		table caption thead tbody tr th td figure figcaption details summary footer svg g path rect circle polygon text`)
	var outside, inside strings.Builder
	for n := range document.Descendants() {
		switch {
		case n.Type == html.TextNode && n.Parent.Namespace == "svg":
			inside.WriteString(n.Data)
		case n.Type == html.TextNode:
			outside.WriteString(n.Data)
		case n.Type == html.ElementNode &&
			(!slices.Contains(elements, n.Data) || n.Data == "style" && n.Parent.Data != "head"):
			t.Errorf("the page has a <%s>", n.Data)
		}
		for _, a := range n.Attr {
			if a.Key == "href" || a.Key == "src" || strings.HasPrefix(a.Key, "on") || strings.Contains(a.Val, "url(") {
				t.Errorf("<%s> has %s=%q", n.Data, a.Key, a.Val)
			}
		}
	}
	return outside.String(), inside.String()
}

func play(t *testing.T, text string) report.Report {
	t.Helper()
	return report.OfScenario(played(t, text, true))
}

func played(t *testing.T, text string, solve bool) (*scenario.Scenario, []scenario.Played) {
	t.Helper()
	s, err := scenario.Read("test.toml", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	player, err := scenario.Start(t.Context(), action.NewEnv(nil), s)
	if err != nil {
		t.Fatal(err)
	}
	player.Filming = true
	for err == nil && !player.Done() {
		_, err = player.Next(t.Context(), solve)
	}
	if err := errors.Join(err, player.Close()); err != nil {
		t.Fatal(err)
	}
	return s, player.Played
}

func require(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
}

type canned view.View

func (c canned) View() view.View { return view.View(c) }

func TestMarkupStaysTextInEveryPlace(t *testing.T) {
	var inProse, inSVG []string
	hostile := func(places *[]string) string {
		*places = append(*places, fmt.Sprintf(`</svg>"><img src=%d>&lt;`, len(inProse)+len(inSVG)))
		return (*places)[len(*places)-1]
	}
	p, svg := func() string { return hostile(&inProse) }, func() string { return hostile(&inSVG) }
	graph := picture.Figure{Scene: &draw.Scene{Nodes: []draw.Node{{Label: svg(), Caption: svg()}}}}.Stage()
	v := canned{
		Sentence: p(), Basis: []string{p()}, Notes: []string{p()},
		Tables: []view.Table{view.NewTable(p(), []view.Column{view.Words(p())}, []string{p()}, func(s string) []view.Cell {
			return []view.Cell{view.Text(s)}
		})},
		Charts: []chart.Chart{{
			Title: svg(), X: chart.Axis{Label: svg()}, Y: chart.Axis{Label: svg()}, Categories: []string{svg()},
			Series: []chart.Series{{Name: svg(), Style: chart.Bars, Points: []chart.Point{{Y: 1}}}},
		}},
		Stages: []view.Stage{
			{Title: p(), Legend: p(), Scene: func(context.Context) (scene.Scene, error) { return graph, nil }},
		},
	}
	md := func() string { return strings.ReplaceAll(p(), "&", "&amp;") } // Markdown has entities of its own
	story := &scenario.Scenario{Title: p(), Summary: p(), Steps: []scenario.Step{{
		Ask: md(), Choices: []string{md(), md()}, Answer: 1, Goal: md(), Hint: md(), Allow: scenario.Names{p()},
		Write: scenario.Contents{p(): ""}, Rot: scenario.Contents{p(): ""},
	}}}
	info := command.New[netcmd.Info]()
	info.File = p()
	outcome := command.Outcome{Action: info, Result: v}
	prose, drawn := textOf(t, report.OfScenario(story, []scenario.Played{{Detail: p(), Outcome: outcome}}))
	require(t, prose, inProse...)
	for _, label := range inSVG {
		if start := label[:12]; strings.Count(drawn, start) != len(inSVG) { // a long label may be cut
			t.Fatalf("the SVG does not show %d labels: %q", len(inSVG), drawn)
		}
	}
}

func TestAStoryKeepsItsWordsAndLosesItsLinks(t *testing.T) {
	prose, _ := textOf(t, play(t, `[[step]]
say = """
<script>alert(1)</script>

**Bold** [a link](javascript:alert(2)) ![an image](a.png) <http://a.example> <i onclick=x>
"""`))
	require(t, prose, "<script>alert(1)</script>", "Bold a link an image <http://a.example> <i onclick=x>")
}

func TestAnElectionHasItsCommandSeedGraphAndCutTable(t *testing.T) {
	testenv.Unix(t, "file names with < in them")
	prose, drawn := textOf(t, play(t, `files."<b>.csv" = "source,target\n<a>,b\nb,c\nc,<a>\n"
[[step]]
run = "net elect '<b>.csv'"
[[step]]
run = "net generate radio --nodes 1001 --seed 7 --out big.graphml"
[[step]]
run = "net elect big.graphml"`))
	require(t, prose, "trustbench net elect '<b>.csv'", "Seed 1", "Seed 7",
		"The first 50 of 1,001 rows.", "Not drawn", assets.Version)
	require(t, drawn, "<a>")
}

func TestALongRecordingKeepsEachCommandAndSentence(t *testing.T) {
	var s recorder.Recorder
	env := action.NewEnv(nil)
	elect, rank := command.New[netcmd.Elect](), command.New[netcmd.Rank]()
	elect.File, elect.Seed, rank.File = "sample:rooms", 9, "sample:rooms"
	first := s.Run(t.Context(), env, elect)
	for range 45 {
		s.Run(t.Context(), env, rank)
	}
	prose, _ := textOf(t, report.OfRecording("A recording", &s))
	require(t, prose, "Seed 9", first.Result.View().Sentence, "no longer kept", "Step 46", "Betweenness")
}

func TestAReportLeadsWithItsVerdictAndPictureAndEndsWithItsCommand(t *testing.T) {
	elect := command.New[netcmd.Elect]()
	elect.File = "sample:rooms"
	o := command.Run(t.Context(), action.NewEnv(nil), elect)
	v := o.Result.View()
	v.Verdict, v.Sentence, v.Basis = view.Bad, "It was stolen.", []string{"by a test", "on purpose"}
	v.Tables = []view.Table{view.Facts("A table", view.Fact{Name: "fact"})}
	rest, _ := textOf(t, report.OfView("Who leads", o.Masked(), v))
	rest = rest[strings.LastIndex(rest, "}"):] // after the style sheet
	for _, next := range []string{
		"Who leads", time.Now().Format("January 2006"), "Bad", "It was stolen.",
		"by a test · on purpose", v.Stages[0].Title,
		"A table", "Inputs: sample:rooms", assets.Version, "trustbench net elect sample:rooms",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, next); !found {
			t.Fatalf("%q is missing, or out of order", next)
		}
	}
	if rest = strings.TrimSpace(rest); rest != "" {
		t.Errorf("the command is followed by %q", rest)
	}
}
