package dnacmd

import (
	"context"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
)

const cardLegend = "Each card is a version, and each strip of colours the start of a hash. " +
	"A child carries its parent's DNA."

// pageLook is the room that a picture has in a report.
func pageLook() stage.Look {
	const columns = 4
	return stage.Look{Size: scene.Pt(stage.Width(columns), 0), Palette: scene.Light()}
}

func picture(title, legend string, draw func() scene.Scene) view.Stage {
	drawn := func(context.Context) (scene.Scene, error) { return draw(), nil }
	return view.Stage{Title: title, Legend: legend, Scene: drawn}
}

func chainPicture(latest *provenance.Version) view.Stage {
	return picture("The chain", cardLegend+" Small cards are what merges brought in.", func() scene.Scene {
		g := stage.NewGraph(latest)
		return stage.Chain{Graph: g, Step: g.Latest, NoEdit: true}.Picture(pageLook()).Scene
	})
}

func lineagePicture(l provenance.Lineage) view.Stage {
	return picture("The lineage", cardLegend+" The way from one to the other is in blue.", func() scene.Scene {
		g := stage.NewLineage(l)
		return stage.Chain{Graph: g, Step: g.Latest, NoEdit: true}.Picture(pageLook()).Scene
	})
}

func workingPicture(v provenance.Numbered) view.Stage {
	return picture("From content to DNA", "A strip of colours is the start of a hash.", func() scene.Scene {
		return stage.Working(v, scene.Light())
	})
}

func forgeryPicture(f stage.Forgery) view.Stage {
	return picture("The forgeries", cardLegend, func() scene.Scene {
		f.Step = f.Last()
		return f.Picture(pageLook()).Scene
	})
}
