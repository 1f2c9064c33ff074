package dnacmd

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
)

// Extract is dna extract.
type Extract struct {
	File  string `arg:"" path:"in" help:"A recorded text file, unchanged since."`
	Lines string `required:"" placeholder:"A-B" help:"The first and the last line, counted from 1."`
	Out   string `required:"" placeholder:"FILE" path:"out" help:"Where to write the fragment."`
	Force bool   `help:"Replace the file if it exists and is not tracked."`
}

// Extracted is the result of dna extract: the fragment's version.
type Extracted struct {
	Entry
	FirstLine int `json:"first_line"`
	LastLine  int `json:"last_line"`
}

// Title implements [action.Action].
func (*Extract) Title() string { return "An extracted fragment" }

// Run implements [action.Of].
func (e *Extract) Run(ctx context.Context, env *action.Env) (*Extracted, error) {
	lines, err := provenance.ParseLineRange(e.Lines)
	if err != nil {
		return nil, fmt.Errorf("--lines: %w", err)
	}
	// A fragment of a private file is private too.
	source, err := env.Files.Stat(e.File)
	options := files.SaveOptions{Overwrite: e.Force, Private: err == nil && source.Mode().Perm()&0o044 == 0}
	v, err := OpenLedger(env, e.File, e.Out).Extract(ctx, provenance.Fragment{
		Source: e.File, Lines: lines, Out: e.Out,
		Save: func(write func(io.Writer) error) error { return files.Save(env.Files, e.Out, options, write) },
	})
	if err != nil {
		return nil, err
	}
	return &Extracted{entryOf(v.Numbered()), lines.First, lines.Last}, nil
}

// View implements [action.Result].
func (e *Extracted) View() view.View {
	return view.View{
		Sentence: fmt.Sprintf("Recorded lines %d-%d of %s as %s, version %s.", e.FirstLine, e.LastLine,
			filepath.Base(e.Version.Parents[0].Path), filepath.Base(e.Path()), Brief(e.CVersion)),
		Tables: []view.Table{briefTable("Fragment", stepColumns(), []Step{e.Step}, Step.cells)},
	}
}
