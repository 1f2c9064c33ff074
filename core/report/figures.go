package report

import (
	"context"
	"html/template"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/scene"
)

// figure is a stage or a chart, as an svg element.
type figure struct {
	Title, Legend string
	SVG           template.HTML
}

func figuresOf(ctx context.Context, v view.View) (figures []figure, err error) {
	var renderer scene.Renderer
	for _, stage := range v.Stages {
		next := figure{Title: stage.Title, Legend: stage.Legend}
		if stage.Scene != nil {
			picture, err := stage.Scene(ctx)
			if err != nil {
				return nil, err
			}
			next.SVG = inline(&renderer, picture)
		}
		figures = append(figures, next)
	}
	for _, c := range v.Charts { // a chart draws its own title
		figures = append(figures,
			figure{SVG: inline(&renderer, c.Scene(chart.Look{Width: 600, Height: 250, Scale: 1}))})
	}
	return figures, ctx.Err()
}

// inline returns a scene as an svg element, with its texts masked as those of the page are.
func inline(renderer *scene.Renderer, picture scene.Scene) template.HTML {
	var svg strings.Builder
	renderer.FitText = true
	_ = renderer.WriteSVG(&svg, picture.MapText(printable)) // a Builder cannot fail
	return template.HTML(svg.String())                      //nolint:gosec // a scene escapes its texts
}
