package report_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"filippo.io/age"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/internal/testenv"
)

// storyWith is a scenario in which a node and a class have the given name.
func storyWith(name string) string {
	return strings.ReplaceAll(`files."n.csv" = "source,target\nNAME,b\nb,c\nc,NAME\n"
[[step]]
run = "net info n.csv"
[[step]]
run = "queue sim --class NAME:1:110 --class low:0:10 --duration 5s"`, "NAME", name)
}

func TestChineseNamesAreDrawnOnStagesAndInCharts(t *testing.T) {
	testenv.Font(t, '北')
	if _, drawn := textOf(t, play(t, storyWith("北京"))); strings.Count(drawn, "北京") < 2 {
		t.Errorf("the report's pictures say %q", drawn)
	}

	s, err := scenario.Read("test.toml", strings.NewReader(storyWith("北京")))
	if err != nil {
		t.Fatal(err)
	}
	player, err := scenario.Start(t.Context(), action.NewEnv(nil), s)
	if err != nil {
		t.Fatal(err)
	}
	defer player.Close()
	for !player.Done() {
		if _, err := player.Next(t.Context(), true); err != nil {
			t.Fatal(err)
		}
	}
	graph, err := player.Played[0].Outcome.Result.View().Stages[0].Scene(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	waits := player.Played[1].Outcome.Result.View().Charts[0].Scene(chart.Look{Width: 600, Height: 250})
	for name, picture := range map[string]scene.Scene{"graph": graph, "chart": waits} {
		// Two boxes would look the same either way round.
		swapped := picture.MapText(strings.NewReplacer("北京", "京北").Replace)
		if bytes.Equal(new(scene.Renderer).Image(picture, 1).Pix, new(scene.Renderer).Image(swapped, 1).Pix) {
			t.Errorf("the %s does not show the name", name)
		}
	}
}

func TestNoPartOfAPrivateKeyIsDrawn(t *testing.T) {
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		t.Fatal(err)
	}
	key := identity.String()
	info := command.New[netcmd.Info]()
	info.File = filepath.Join(t.TempDir(), "n.csv")
	if err := os.WriteFile(info.File, []byte("source,target\ngate,"+key+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	result, err := info.Run(t.Context(), action.NewEnv(nil))
	if err != nil {
		t.Fatal(err)
	}
	v := canned(result.View())
	v.Charts = []chart.Chart{{Title: "Waits", Categories: []string{key, key, key}}}
	story := &scenario.Scenario{Steps: make([]scenario.Step, 1)}
	_, drawn := textOf(t,
		report.OfScenario(story, []scenario.Played{{Outcome: command.Outcome{Action: info, Result: v}}}))
	require(t, drawn, "gate", "Waits")
	for i := len("AGE-SECRET-KEY-1"); i+8 <= len(key); i++ {
		if strings.Contains(drawn, key[i:i+8]) {
			t.Fatalf("the pictures say %q", drawn)
		}
	}
}

func TestTheReportsOfTheFilesLabDrawItsChains(t *testing.T) {
	_, drawn := textOf(t, play(t, `[files]
"a.txt" = "one\ntwo\n"
[[step]]
run = "dna record a.txt --scheme paper"
[[step]]
run = "dna extract a.txt --lines 1-1 --out 北京.txt"
[[step]]
run = "dna log 北京.txt"
[[step]]
run = "dna lineage a.txt 北京.txt"
[[step]]
run = "dna explain 北京.txt"
[[step]]
run = "dna forge a.txt --out a.xml"`))
	require(t, drawn, "北京.txt", "figure 6", "figure 7", "it passes", "broken seal")
	if got := strings.Count(drawn, "extracted"); got != 2 {
		t.Errorf("the fragment has %d cards, want one in the log and one in the lineage", got)
	}
}
