package queuecmd

import (
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling"
)

func TestTheReportsPictureHasTheRunsCounts(t *testing.T) {
	experiment, err := scheduling.NewExperiment(scheduling.PaperSetup())
	if err != nil {
		t.Fatal(err)
	}
	for experiment.Step() {
	}
	picture, err := NewPaperResult(experiment).View().Stages[0].Scene(t.Context())
	var svg strings.Builder
	if err != nil || new(scene.Renderer).WriteSVG(&svg, picture) != nil {
		t.Fatal(err)
	}
	for _, want := range []string{">9,602<", ">2,153<", "100 of 100 places taken"} {
		if !strings.Contains(svg.String(), want) {
			t.Errorf("the picture lacks %s", want)
		}
	}
}
