package netcmd

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

// Convert is net convert.
type Convert struct {
	Source
	Out   string `required:"" placeholder:"FILE" path:"out" help:"The file to write. Its extension chooses the format: a topology such as .graphml, or a picture, .png or .svg."`
	Force bool   `help:"Replace the file if it exists."`
	Look
}

// ConvertResult says what was written.
type ConvertResult struct {
	Out   string `json:"out"`
	Nodes int    `json:"nodes"`
	Links int    `json:"links"`
	// LeftOut names what the input held and the output does not hold as it was, such as "ports".
	LeftOut []string `json:"left_out,omitempty"`

	about view.View // the basis, notes and remedies
}

// Title implements [action.Action].
func (c *Convert) Title() string { return "Converting " + c.name() }

// Run implements [action.Of].
func (c *Convert) Run(ctx context.Context, env *action.Env) (*ConvertResult, error) {
	if c.Look != (Look{}) && !IsPicture(c.Out) {
		return nil, fmt.Errorf("%s is no picture, so it has no title or colours; end its name in .png or .svg", c.Out)
	}
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	if err := c.keepInputs(env, g); err != nil {
		return nil, err
	}
	r := &ConvertResult{about: withReading(view.View{Basis: []string{"Read from " + c.name()}}, g)}
	if IsPicture(c.Out) {
		err = c.draw(ctx, env, g, r)
	} else {
		err = r.save(ctx, env, g, c.Out, c.Force)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// draw writes a picture of g, and records in r what it shows.
func (c *Convert) draw(ctx context.Context, env *action.Env, g *topology.Graph, r *ConvertResult) error {
	r.Out, r.Nodes, r.Links = c.Out, g.Len(), g.Links()
	env.Progress("Writing "+c.Out, 0, 0)
	return files.Save(env.Files, c.Out, files.SaveOptions{Overwrite: c.Force}, func(w io.Writer) error {
		figure, err := c.figure(ctx, g, strings.TrimPrefix(filepath.Base(c.File), SamplePrefix), c.Weights)
		if err != nil {
			return err
		}
		if outside := figure.Outside(); outside > 0 {
			r.about.Notes = append(r.about.Notes, picture.Outside(outside)+" the picture, far from the rest.")
			r.about.Remedies = append(r.about.Remedies, view.Remedy{Goal: "draw every node", Flag: "give --show-all"})
		}
		return WriteFigure(c.Out, w, figure)
	})
}

// keepInputs refuses to write over a file that was read, if that would lose any of it.
func (c *Convert) keepInputs(env *action.Env, g *topology.Graph) error {
	if SameFile(env, c.Ratings, c.Out) {
		return &LossError{File: c.Out, Lost: []string{"ratings"}}
	}
	if SameFile(env, c.File, c.Out) {
		return CheckRewrite(c.Out, g)
	}
	return nil
}

// save exports g to the file out, and records in r what was written.
func (r *ConvertResult) save(
	ctx context.Context, env *action.Env, g *topology.Graph, out string, overwrite bool,
) error {
	r.Out, r.Nodes, r.Links = out, g.Len(), g.Links()
	env.Progress("Writing "+out, 0, 0)
	err := files.Save(env.Files, out, files.SaveOptions{Overwrite: overwrite}, func(w io.Writer) error {
		return Export(ctx, out, w, g)
	})
	if err != nil || IsPicture(out) {
		return err
	}
	unfit, err := LeftOut(ctx, env, out, g)
	if len(unfit) > 0 {
		r.about.Notes = append(r.about.Notes,
			fmt.Sprintf("This format leaves out or alters: %s. GraphML keeps these.", strings.Join(unfit, ", ")))
	}
	r.LeftOut = slices.Concat(unfit, g.Cleanup().Lost())
	return err
}

// Export writes g as the content of a file called name: a picture if that ends
// in .png or .svg, and otherwise a topology.
func Export(ctx context.Context, name string, w io.Writer, g *topology.Graph) error {
	if IsPicture(name) {
		title := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
		figure, err := Look{}.figure(ctx, g, title, election.DefaultWeights())
		if err != nil {
			return err
		}
		return WriteFigure(name, w, figure)
	}
	if !slices.Contains(format.Extensions(), strings.ToLower(filepath.Ext(name))) {
		return fmt.Errorf("%s: unknown format: end the name in .graphml, .gexf, .dot, .json, .csv, .png or .svg", name)
	}
	return format.Write(name, w, g)
}

// View implements [action.Result].
func (r *ConvertResult) View() view.View {
	v := r.about
	v.Sentence = fmt.Sprintf("Wrote %s and %s to %s.", view.Count(r.Nodes, "node"), view.Count(r.Links, "link"), r.Out)
	v.Notes = slices.Clone(v.Notes)
	return v
}
