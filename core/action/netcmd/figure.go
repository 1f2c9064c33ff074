package netcmd

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/property"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/layout"
)

// Look is the part of a command that says how to draw a picture.
type Look struct {
	Heading  string `name:"title" placeholder:"TEXT" help:"A picture's title, in place of the file's name."`
	ColourBy string `aliases:"color-by" placeholder:"NAME" help:"Colour a picture's nodes by an attribute, or by a measure such as degree, score, mean_hops, betweenness or cut_off."`
	SizeBy   string `placeholder:"NAME" help:"Size a picture's nodes by an attribute or a measure that is a number."`
	Layout   bool   `help:"Draw the nodes by their links, and not at their positions."`
	ShowAll  bool   `help:"Show even the few nodes that are far from the rest."`
}

// IsPicture reports whether name is that of a picture, which cannot be read back.
func IsPicture(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".png" || extension == ".svg"
}

// WriteFigure writes a figure as the content of a picture called name.
func WriteFigure(name string, w io.Writer, f picture.Figure) error {
	if strings.EqualFold(filepath.Ext(name), ".png") {
		return f.WritePNG(w)
	}
	return f.WriteSVG(w)
}

// Census counts a network's nodes and links, as under a figure's title.
func Census(g *topology.Graph) string {
	return view.Count(g.Len(), "node") + " and " + view.Count(g.Links(), "link")
}

// figure draws g under the title, unless the look has its own.
func (l Look) figure(ctx context.Context, g *topology.Graph, title string, w election.Weights) (picture.Figure, error) {
	f := picture.Figure{Title: view.Printable(cmp.Or(l.Heading, title)), Subtitle: Census(g), ShowAll: l.ShowAll}
	colours, err := valuesOf(ctx, g, l.ColourBy, w)
	if err != nil {
		return f, fmt.Errorf("--colour-by: %w", err)
	}
	sizes, err := valuesOf(ctx, g, l.SizeBy, w)
	if err != nil {
		return f, fmt.Errorf("--size-by: %w", err)
	}
	if sizes != nil && sizes.Numbers == nil {
		return f, fmt.Errorf("--size-by: %.40q is not a number at every node; give it to --colour-by", l.SizeBy)
	}
	if l.Layout {
		if g, err = layout.Arrange(ctx, g); err != nil {
			return f, err
		}
	}
	if f.Scene, err = picture.Scene(ctx, g); err != nil {
		return f, err
	}
	f.Scene.Scaled = g.Placed() > 0 && !l.Layout
	f.Legends = []picture.Legend{picture.LegendOf(f.Scene)}
	if colours != nil {
		colouring := picture.ColourBy(colours)
		colouring.Paint(f.Scene)
		f.Legends = append(f.Legends, colouring.Legend)
	}
	if sizes != nil {
		sizing := picture.SizeBy(sizes)
		sizing.Paint(f.Scene)
		f.Legends = append(f.Legends, sizing.Legend)
	}
	return f, nil
}

// valuesOf returns nil for no name.
func valuesOf(ctx context.Context, g *topology.Graph, name string, w election.Weights) (*property.Values, error) {
	if name == "" {
		return nil, nil
	}
	p, err := property.Find(g, name)
	if err != nil {
		return nil, err
	}
	return p.Values(ctx, g, w)
}
