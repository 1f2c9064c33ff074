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

// pageLook is the room that a picture of so many columns has in a report, which shrinks a wide one.
func pageLook(columns int) stage.Look {
	const least, most = 4, 7
	return stage.Look{Size: scene.Pt(stage.Width(max(least, min(columns, most))), 0), Palette: scene.Light()}
}

func cardsOf(g *stage.Graph) scene.Scene {
	return stage.Chain{Graph: g, Step: g.Latest, NoEdit: true}.Picture(pageLook(g.Columns())).Scene
}

func picture(title, legend string, draw func() scene.Scene) view.Stage {
	drawn := func(context.Context) (scene.Scene, error) { return draw(), nil }
	return view.Stage{Title: title, Legend: legend, Scene: drawn}
}

func chainPicture(latest *provenance.Version) view.Stage {
	return picture("The chain", cardLegend+" Small cards are what merges brought in.", func() scene.Scene {
		return cardsOf(stage.NewGraph(latest))
	})
}

func lineagePicture(l provenance.Lineage) view.Stage {
	return picture("The lineage", cardLegend+" The way from one to the other is in blue.", func() scene.Scene {
		return cardsOf(stage.NewLineage(l))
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
		return f.Picture(pageLook(0)).Scene
	})
}
