package dnacmd

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
)

// Forge is dna forge.
type Forge struct {
	File   string            `arg:"" path:"in" help:"Any file. It is not changed, and nothing is recorded."`
	Out    string            `required:"" placeholder:"SIDECAR" path:"out" help:"Where to write the forged sidecar."`
	Scheme provenance.Scheme `enum:"paper,signed" default:"paper" help:"Which of the two forgeries to write."`
	Force  bool              `help:"Replace the sidecar if it exists."`
}

// Forged is the result of dna forge.
type Forged struct {
	Name
	Out    string            `json:"out"`
	Scheme provenance.Scheme `json:"scheme"` // of the forgery that was written
	Paper  Forgery           `json:"paper"`
	Signed Forgery           `json:"signed"`

	truth *provenance.Version // the file's latest; nil if it was never recorded
}

// A Forgery is an invented history, and what verifying it found.
type Forgery struct {
	Scheme   provenance.Scheme `json:"scheme"`
	DNA      string            `json:"dna"`
	OK       bool              `json:"ok"` // it passed
	Problems []Problem         `json:"problems"`

	sidecar []byte
	latest  *provenance.Version
}

// Title implements [action.Action].
func (f *Forge) Title() string { return "A forged history of " + subject(f.File) }

// Run implements [action.Of].
func (f *Forge) Run(ctx context.Context, env *action.Env) (_ *Forged, err error) {
	if err := checkScheme(f.Scheme); err != nil {
		return nil, err
	}
	ledger := OpenLedger(env, f.File)
	result := &Forged{Name: nameOf(f.File), Out: f.Out, Scheme: cmp.Or(f.Scheme, provenance.Paper)}
	if result.Paper, err = f.attempt(ctx, ledger, provenance.Paper); err != nil {
		return nil, err
	}
	if result.Signed, err = f.attempt(ctx, ledger, provenance.Signed); err != nil {
		return nil, err
	}
	switch chain, err := ledger.Log(ctx, f.File); {
	case err == nil:
		result.truth = chain.Latest().Version
	case !errors.Is(err, provenance.ErrNotRecorded):
		return nil, err
	}
	err = saveOutput(env, f.Out, f.Force, func(w io.Writer) error {
		_, err := w.Write(result.written().sidecar)
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// attempt forges a sidecar, and puts it through the check that a partner would run.
func (f *Forge) attempt(ctx context.Context, ledger *provenance.Ledger, scheme provenance.Scheme) (Forgery, error) {
	sidecar, err := ledger.Forge(ctx, f.File, scheme)
	if err != nil {
		return Forgery{}, err
	}
	text, err := sidecar.XML()
	if err != nil {
		return Forgery{}, err
	}
	found, err := ledger.VerifySidecar(ctx, bytes.NewReader(text), f.File, provenance.SidecarOptions{Scheme: scheme})
	if err != nil {
		return Forgery{}, err
	}
	return Forgery{scheme, sidecar.Latest().DNA(), found.OK(), problemsOf(found.Problems), text, sidecar.Latest()}, nil
}

func (f *Forged) written() Forgery {
	if f.Scheme == provenance.Signed {
		return f.Signed
	}
	return f.Paper
}

// Drawing returns the two forgeries under the file's true history.
func (f *Forged) Drawing() stage.Forgery {
	return stage.Forgery{Truth: f.truth, Attempts: []stage.Attempt{
		{Latest: f.Paper.latest, Passed: f.Paper.OK}, {Latest: f.Signed.latest, Passed: f.Signed.OK},
	}}
}

// View implements [action.Result]. Its verdict and sentence are those of the forgery that was written.
func (f *Forged) View() view.View {
	columns := []view.Column{view.Words("Scheme"), view.Words("DNA"), view.Words("Check"), view.Words("Detail")}
	verdict, control := view.Good, "verify against that sidecar on the Check page"
	if f.written().OK {
		verdict = view.Bad
	}
	other, why := f.Paper, "A signature can only be copied, and then covers other records."
	if f.Scheme == provenance.Paper {
		other, why = f.Signed, "The paper's key follows from the version numbers, so anyone can compute its DNA."
		control += ", with Paper's DNA ticked"
	}
	return view.View{
		Verdict:  verdict,
		Sentence: "An invented history of " + filepath.Base(f.Path()) + " " + f.written().fate() + ".",
		Basis:    []string{"checked as a partner would", "the same trick " + other.fate()},
		Notes: []string{
			why,
			"Wrote the " + string(f.Scheme) + " forgery to " + f.Out + ".",
		},
		Remedies: []view.Remedy{{
			Goal: "try it", Flag: "run dna verify with --sidecar and --scheme " + string(f.Scheme), Control: control,
		}},
		Stages: []view.Stage{forgeryPicture(f.Drawing())},
		Tables: []view.Table{view.NewTable("Forgeries", columns, []Forgery{f.Paper, f.Signed}, Forgery.cells)},
	}
}

func (f Forgery) fate() string {
	under := " under the signed scheme"
	if f.Scheme == provenance.Paper {
		under = " under the paper's scheme"
	}
	if f.OK {
		return "passes" + under
	}
	return "fails" + under
}

func (f Forgery) cells() []view.Cell {
	check, detail := "consistent", "every DNA recomputes"
	if !f.OK {
		check, detail = string(f.Problems[0].Kind), f.Problems[0].Detail
	}
	return []view.Cell{view.Text(string(f.Scheme)), dnaCell(f.DNA), view.Text(check), view.Text(detail)}
}
