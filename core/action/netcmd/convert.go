package netcmd

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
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
	// LeftOut names what the format does not hold as it was, such as "positions".
	LeftOut []string `json:"left_out,omitempty"`

	notes []string
}

// Run implements [action.Action].
func (c *Convert) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	r := &ConvertResult{notes: CleanupNotes(g)}
	if err := r.save(ctx, env, g, c.Out, c.Force); err != nil {
		return nil, err
	}
	return r, nil
}

// save exports g to the file out, and records in r what was written.
func (r *ConvertResult) save(ctx context.Context, env *action.Env, g *topology.Graph, out string, overwrite bool) error {
	r.Out, r.Nodes, r.Links = out, g.Len(), g.Links()
	env.Progress("Writing "+out, 0, 0)
	err := files.Save(env.Files, out, files.SaveOptions{Overwrite: overwrite}, func(w io.Writer) error {
		return Export(ctx, out, w, g)
	})
	if err == nil && pictureWriter(out) == nil {
		r.LeftOut, err = LeftOut(ctx, env, out, g)
	}
	return err
}

// LeftOut names what a file that was just written from g does not hold as g has
// it. It finds out by reading back the file, or a specimen of g in the same format.
func LeftOut(ctx context.Context, env *action.Env, name string, g *topology.Graph) ([]string, error) {
	if strings.EqualFold(filepath.Ext(name), ".graphml") {
		return nil, nil // it holds every network
	}
	specimen := format.Specimen(g)
	back, err := readGraphFile(ctx, env, name, func(file io.Reader) (*topology.Graph, error) {
		if specimen == g {
			return format.Read(name, file)
		}
		var text bytes.Buffer
		if err := format.Write(name, &text, specimen); err != nil {
			return nil, err
		}
		return format.Read(name, &text)
	})
	if err != nil {
		return nil, fmt.Errorf("the file was written, but cannot be read back: %w", err)
	}
	return format.LeftOut(specimen, back), nil
}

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
func (r *ConvertResult) View() action.View {
	view := action.View{
		Sentence: fmt.Sprintf("Wrote %s and %s to %s.", action.Count(r.Nodes, "node"), action.Count(r.Links, "link"), r.Out),
		Notes:    slices.Clone(r.notes),
	}
	if len(r.LeftOut) > 0 {
		view.Notes = append(view.Notes, fmt.Sprintf("This format leaves out or alters: %s. GraphML keeps everything.", strings.Join(r.LeftOut, ", ")))
	}
	return view
}
