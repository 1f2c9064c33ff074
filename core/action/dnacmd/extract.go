package dnacmd

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
)

// Extract is dna extract.
type Extract struct {
	File  string               `arg:"" path:"in" help:"A recorded text file, unchanged since."`
	Lines provenance.LineRange `required:"" placeholder:"A-B" help:"The first and the last line, counted from 1."`
	Out   string               `required:"" placeholder:"FILE" path:"out" help:"Where to write the fragment."`
	Force bool                 `help:"Replace the file if it exists and is not tracked."`
}

// Extracted is the result of dna extract: the fragment's version.
type Extracted struct {
	Entry
	FirstLine int `json:"first_line"`
	LastLine  int `json:"last_line"`
}

// Title implements [action.Action].
func (e *Extract) Title() string { return "A fragment of " + subject(e.File) }

// Run implements [action.Of].
func (e *Extract) Run(ctx context.Context, env *action.Env) (*Extracted, error) {
	// A fragment of a private file is private too.
	source, err := env.Files.Stat(e.File)
	options := files.SaveOptions{Overwrite: e.Force, Private: err == nil && source.Mode().Perm()&0o044 == 0}
	v, err := OpenLedger(env, e.File, e.Out).Extract(ctx, provenance.Fragment{
		Source: e.File, Lines: e.Lines, Out: e.Out,
		Save: func(write func(io.Writer) error) error { return files.Save(env.Files, e.Out, options, write) },
	})
	if err != nil {
		return nil, err
	}
	return &Extracted{entryOf(v.Numbered()), e.Lines.First, e.Lines.Last}, nil
}

// View implements [action.Result].
func (e *Extracted) View() view.View {
	return view.View{
		Sentence: fmt.Sprintf("Recorded lines %d-%d of %s as %s, version %s.", e.FirstLine, e.LastLine,
			filepath.Base(e.Version.Parents[0].Path), filepath.Base(e.Path()), Brief(e.CVersion)),
		Basis:  []string{humanize.IBytes(uint64(e.Size)), schemeWords(e.Scheme)},
		Tables: []view.Table{view.NewTable("Fragment", stepColumns(), []Step{e.Step}, Step.cells)},
	}
}
