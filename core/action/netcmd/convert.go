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
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

// Convert is net convert.
type Convert struct {
	Source
	Out   string `required:"" placeholder:"FILE" path:"out" help:"The file to write. Its extension chooses the format: a topology such as .graphml, or a picture, .png or .svg."`
	Force bool   `help:"Replace the file if it exists."`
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
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	if err := c.keepInputs(env, g); err != nil {
		return nil, err
	}
	r := &ConvertResult{about: withReading(view.View{Basis: []string{"Read from " + c.name()}}, g)}
	if err := r.save(ctx, env, g, c.Out, c.Force); err != nil {
		return nil, err
	}
	return r, nil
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
func (r *ConvertResult) save(ctx context.Context, env *action.Env, g *topology.Graph, out string, overwrite bool) error {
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

// IsPicture reports whether name is that of a picture, which cannot be read back.
func IsPicture(name string) bool { return pictureWriter(name) != nil }

// pictureWriter returns nil unless name is that of a picture.
func pictureWriter(name string) func(io.Writer, *draw.Scene) error {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png":
		return picture.WritePNG
	case ".svg":
		return picture.WriteSVG
	}
	return nil
}

// Export writes g as the content of a file called name: a picture if that ends
// in .png or .svg, and otherwise a topology.
func Export(ctx context.Context, name string, w io.Writer, g *topology.Graph) error {
	write := pictureWriter(name)
	if write == nil {
		if !slices.Contains(format.Extensions(), strings.ToLower(filepath.Ext(name))) {
			return fmt.Errorf("%s: unknown format: end the name in .graphml, .gexf, .dot, .json, .csv, .png or .svg", name)
		}
		return format.Write(name, w, g)
	}
	scene, err := picture.Scene(ctx, g)
	if err != nil {
		return err
	}
	return write(w, scene)
}

// View implements [action.Result].
func (r *ConvertResult) View() view.View {
	v := r.about
	v.Sentence = fmt.Sprintf("Wrote %s and %s to %s.", view.Count(r.Nodes, "node"), view.Count(r.Links, "link"), r.Out)
	v.Notes = slices.Clone(v.Notes)
	return v
}
