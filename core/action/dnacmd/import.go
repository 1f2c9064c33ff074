package dnacmd

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Import is dna import.
type Import struct {
	Sidecar string   `arg:"" path:"in" help:"The sidecar that came with a file, or a signed bag."`
	File    string   `arg:"" path:"in" help:"The file, where it is to stay. For a bag, the folder to create or fill."`
	Trust   []string `sep:"none" placeholder:"KEYFILE" path:"in" help:"Believe this public key too, for this import only."`
	Accept  bool     `help:"Sign the partner's version even if it leaves out an edit that was signed here."`
}

// Imported is the result of dna import.
type Imported struct {
	OK       bool      `json:"ok"`
	Recorded []Step    `json:"recorded"` // the steps that were signed; none if the history was here already
	Problems []Problem `json:"problems"`
	*Unbagged

	Scope Scope `json:"-"`
	Bag   Scope `json:"-"`
}

// Title implements [action.Action].
func (i *Import) Title() string { return "An import of " + subject(i.File) }

// Run implements [action.Of].
func (i *Import) Run(ctx context.Context, env *action.Env) (*Imported, error) {
	trust, err := readKeys(env, i.Trust)
	if err != nil {
		return nil, err
	}
	options := provenance.ImportOptions{Trust: trust, Accept: i.Accept}
	if info, err := env.Files.Stat(i.Sidecar); err == nil && info.IsDir() {
		return i.bag(ctx, env, options)
	}
	reception, err := parseFile(env, i.Sidecar, func(sidecar io.Reader) (*provenance.Reception, error) {
		return OpenLedger(env, i.File).Import(ctx, sidecar, i.File, options)
	})
	if err != nil {
		return nil, err
	}
	result := &Imported{
		OK: len(reception.Problems) == 0, Recorded: []Step{},
		Problems: problemsOf(reception.Problems), Scope: scopeOf(env, i.File),
	}
	if reception.Signed {
		result.Recorded = stepsOf([]*provenance.Version{reception.Version})
	}
	return result, nil
}

// View implements [action.Result].
func (i *Imported) View() view.View {
	if i.Unbagged != nil {
		return i.bagView()
	}
	name := filepath.Base(i.Scope[0])
	v := view.View{Verdict: worst(view.Good, i.Problems), Basis: []string{"against its sidecar"}}
	switch {
	case !i.OK:
		v.Sentence, v.Failed = "Nothing was imported: "+summarise(i.Problems)+".", true
		v.Tables = []view.Table{problemTable(i.Scope, i.Problems)}
	case len(i.Recorded) == 0:
		v.Sentence = "Nothing new to import; " + name + " has this history already."
	default:
		step := i.Recorded[0]
		v.Sentence = fmt.Sprintf("Imported %s as version %s, received from %s.",
			name, Brief(step.CVersion), step.Version.Parents[0].Signer)
		v.Notes = []string{"Its history and proofs are in the workspace now, so the sidecar need not be kept."}
		v.Tables = []view.Table{view.NewTable("Recorded", stepColumns(), i.Recorded, Step.cells)}
	}
	return v
}

func readKeys(env *action.Env, names []string) (keys []provenance.PublicKey, err error) {
	keys = make([]provenance.PublicKey, len(names))
	for i, name := range names {
		if keys[i], err = parseFile(env, name, provenance.ReadPublicKey); err != nil {
			return nil, err
		}
	}
	return keys, nil
}
