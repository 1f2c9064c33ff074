package dnacmd

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Bagged is what dna export says of a bag.
type Bagged struct {
	OK         bool      `json:"ok"` // the bag was written
	Bytes      int64     `json:"bytes"`
	Listed     int       `json:"links"`      // links, which the signed listing holds and the payload does not
	StandIns   int       `json:"stand_ins"`  // names that a manifest cannot spell
	Unrecorded []Name    `json:"unrecorded"` // left out
	Problems   []Problem `json:"problems"`
}

func (e *Export) bag(ctx context.Context, env *action.Env, ledger *provenance.Ledger, done *Exported) error {
	bag, err := ledger.ExportBag(ctx, e.Path, e.Out, progress(env, "Writing the bag"))
	if err != nil {
		return err
	}
	done.Bagged = &Bagged{OK: len(bag.Problems) == 0, Problems: problemsOf(bag.Problems)}
	if done.OK {
		done.Files, done.Bytes, done.Listed, done.StandIns = bag.Files, bag.Bytes, bag.Links, bag.StandIns
	}
	done.Unrecorded = each(bag.Unrecorded, nameOf)
	return nil
}

func (e *Exported) bagView() view.View {
	v := view.View{Basis: []string{"each file checked against its signed hash as it was copied"}}
	if !e.OK {
		v.Verdict, v.Failed = worst(view.Open, e.Problems), true
		v.Sentence = "No bag was written: " + summarise(e.Problems) + "."
		v.Notes = []string{"A bag holds only what was signed. Repair these files, or record them if they are right."}
		v.Tables = []view.Table{problemTable(e.Scope, e.Problems)}
		return v
	}
	v.Sentence = "Wrote a signed bag of " + view.Count(e.Files, "file") +
		view.When(e.Listed > 0, " and "+view.Count(e.Listed, "link")) + " to " + e.Out + "."
	v.Basis = append(v.Basis, humanize.IBytes(uint64(e.Bytes)))
	if e.Listed > 0 {
		v.Notes = append(v.Notes, "The signed listing also holds "+view.Count(e.Listed, "symbolic link")+
			", which an import makes again.")
	}
	if e.StandIns > 0 {
		v.Notes = append(v.Notes, "The payload has a stand-in for "+view.Count(e.StandIns, "name")+
			" that a manifest cannot spell. An import gives the real ones back.")
	}
	v.Notes = append(v.Notes, "Any BagIt tool can check it. To check who signed it, a partner needs your public key.")
	v.Remedies = []view.Remedy{shareKey()}
	if len(e.Unrecorded) > 0 {
		v.Verdict = view.Open
		v.Sentence += " It lacks " + view.Count(len(e.Unrecorded), "file") + " that you have not recorded."
		v.Tables = []view.Table{pathTable("Left out", e.Scope, e.Unrecorded)}
	}
	return v
}

// Unbagged is what dna import says of a bag.
type Unbagged struct {
	Refused   bool   `json:"refused"`   // the bag itself has the problems, and nothing was taken in
	Signer    string `json:"signer"`    // of its listing; empty if it has no good one
	Copied    int    `json:"copied"`    // the files that the folder lacked
	Unchanged int    `json:"unchanged"` // the files that had the bag's content and history already
}

func (i *Import) bag(ctx context.Context, env *action.Env, options provenance.ImportOptions) (*Imported, error) {
	options.Progress = progress(env, "Importing")
	bag, err := OpenLedger(env, i.File).ImportBag(ctx, i.Sidecar, i.File, options)
	if err != nil {
		return nil, err
	}
	result := &Imported{
		OK: len(bag.Problems) == 0, Recorded: stepsOf(bag.Received), Problems: problemsOf(bag.Problems),
		Unbagged: &Unbagged{Refused: bag.Refused, Copied: bag.Copied, Unchanged: bag.Unchanged},
		Scope:    scopeOf(env, i.File), Bag: scopeOf(env, i.Sidecar),
	}
	if bag.Signer != (provenance.ID{}) {
		result.Signer = bag.Signer.String()
	}
	return result, nil
}

func (i *Imported) bagView() view.View {
	v := view.View{
		Verdict: worst(view.Good, i.Problems), Failed: !i.OK, Basis: []string{"against the bag's signatures"},
	}
	name := filepath.Base(i.Scope[0])
	switch {
	case i.Refused:
		v.Sentence = "Nothing was imported: " + summarise(i.Problems) + "."
		v.Tables = []view.Table{problemTable(i.Bag, i.Problems)}
		return v
	case i.OK && i.Copied+len(i.Recorded) == 0 && i.Unchanged > 0:
		v.Sentence = "Nothing new to import; " + name + " has all that the bag holds."
		return v
	}
	v.Basis = append(v.Basis, "signed by "+i.Signer, view.Count(i.Copied, "file")+" copied")
	v.Sentence = "Imported " + view.Count(max(len(i.Recorded), i.Copied), "file") + " into " + name
	if i.Unchanged > 0 && i.Copied <= len(i.Recorded) {
		v.Sentence += "; " + filesAre(i.Unchanged) + " unchanged"
	}
	if i.OK {
		v.Sentence += "."
		v.Notes = []string{"The history and proofs are in the workspace now, so the bag need not be kept."}
		return v
	}
	v.Sentence += "; " + view.Count(len(i.Problems), "path") + " could not be taken in."
	if slices.ContainsFunc(i.Problems, func(p Problem) bool { return p.Kind == provenance.Conflict }) {
		v.Notes = []string{"Nothing was overwritten. The partner's files are in the bag's data folder."}
	}
	v.Tables = []view.Table{problemTable(i.Scope, i.Problems)}
	return v
}
