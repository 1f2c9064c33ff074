package report

import (
	"context"
	"html/template"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/netsim/draw/picture"
)

// figure is a drawing or a chart, as an svg element.
type figure struct {
	Title, Legend string
	SVG           template.HTML
}

func figuresOf(ctx context.Context, v view.View) (figures []figure, err error) {
	for _, drawing := range v.Drawings {
		svg, err := drawn(ctx, drawing)
		if err != nil {
			return nil, err
		}
		figures = append(figures, figure{drawing.Title, drawing.Legend, svg})
	}
	for _, c := range v.Charts {
		var svg strings.Builder
		if err := c.WriteSVG(&svg, chart.Look{Width: 600, Height: 250}); err != nil {
			return nil, err
		}
		figures = append(figures, figure{SVG: inline(svg.String())}) // a chart draws its own title
	}
	return figures, ctx.Err()
}

func drawn(ctx context.Context, drawing view.Drawing) (template.HTML, error) {
	if drawing.Scene == nil {
		return "", nil
	}
	scene, err := drawing.Scene(ctx)
	if err != nil {
		return "", err
	}
	for i := range scene.Nodes {
		scene.Nodes[i].Label = printable(scene.Nodes[i].Label)
	}
	var svg strings.Builder
	err = picture.WriteSVG(&svg, scene)
	return inline(svg.String()), err
}

// inline drops the XML prologue of an SVG document, which has no place in a page.
func inline(document string) template.HTML {
	_, element, _ := strings.Cut(document, "<svg")
	return template.HTML("<svg" + element) //nolint:gosec // both writers of SVG escape their text
}
