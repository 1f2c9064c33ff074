package dnacmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/provenance"
)

// Replica is dna replica.
type Replica struct {
	Folder string `arg:"" optional:"" path:"name" help:"A folder that was recorded whole. Without it, all copies are listed."`
	Copy   string `arg:"" optional:"" path:"in" help:"Its copy, which may be empty. Without it, the folder's copies are listed."`
	Name   string `xor:"name" placeholder:"N" help:"What to call the copy, such as \"USB disk\"."`
	Forget bool   `xor:"name" help:"Drop the copy, given by its path or its name. Its files stay."`
}

// Replicas is the result of dna replica.
type Replicas struct {
	Copies    []SiteStatus `json:"copies"`
	Added     *Site        `json:"added,omitempty"`
	Forgotten *Site        `json:"forgotten,omitempty"`
	FirstPass *Verified    `json:"first_pass,omitempty"` // of the copy that was added
}

// Title implements [action.Action].
func (r *Replica) Title() string {
	if r.Folder == "" {
		return "The known copies"
	}
	return "The copies of " + subject(r.Folder)
}

// Run implements [action.Of].
func (r *Replica) Run(ctx context.Context, env *action.Env) (*Replicas, error) {
	result := &Replicas{Copies: []SiteStatus{}}
	var err error
	switch {
	case r.Copy == "" && (r.Forget || r.Name != ""):
		err = errors.New("name the tracked folder, and then its copy")
	case r.Forget:
		var site provenance.Site
		site, err = OpenLedger(env, r.Folder).ForgetReplica(ctx, r.Folder, r.Copy)
		result.Forgotten = new(siteOf(site))
	case r.Copy != "":
		err = r.add(ctx, env, result)
	}
	if err != nil {
		return nil, err
	}
	standing, err := (&Status{Path: r.Folder}).Run(ctx, env)
	if r.Forget && errors.Is(err, provenance.ErrNotRecorded) { // the folder's removal was signed
		return result, nil
	}
	if err != nil {
		return nil, err
	}
	result.Copies = standing.Copies
	return result, nil
}

// add reads the copy at once: only the times that its files have now can later tell damage from an edit.
func (r *Replica) add(ctx context.Context, env *action.Env, result *Replicas) error {
	site, err := OpenLedger(env, r.Folder, r.Copy).AddReplica(ctx, r.Folder, r.Copy, r.Name)
	if err != nil {
		return err
	}
	result.Added = new(siteOf(site))
	result.FirstPass, err = (&Verify{Paths: []string{r.Copy}, Scheme: provenance.Signed}).Run(ctx, env)
	return err
}

// View implements [action.Result].
func (r *Replicas) View() view.View {
	copies := siteTable("Copies", r.Copies)
	switch {
	case r.Added != nil:
		v := r.FirstPass.View()
		v.Sentence = fmt.Sprintf("“%s” is a known copy of %s: %s", r.Added.Called, subject(r.Added.CopyOf),
			strings.Replace(r.FirstPass.sentence(), "All ", "all ", 1))
		v.Failed, v.Tables = false, append(v.Tables, copies)
		mendable := func(p Problem) bool { return p.Kind != provenance.Shared && p.Kind != provenance.New }
		if slices.ContainsFunc(r.FirstPass.Problems, mendable) {
			v.Remedies = []view.Remedy{{
				Goal: "bring it up to date", Flag: "run dna repair " + shell.Join([]string{r.Added.Path()}),
				Control: "press Repair",
			}}
		}
		if r.FirstPass.foundNothing() {
			v.Verdict, v.Tables = view.Open, []view.Table{copies}
			v.Sentence = fmt.Sprintf("“%s” is a known copy of %s, and is yet to be filled.",
				r.Added.Called, subject(r.Added.CopyOf))
		}
		return v
	case r.Forgotten != nil:
		sentence := fmt.Sprintf("Forgot the copy “%s”; its files are as they were.", r.Forgotten.Called)
		return view.View{Sentence: sentence, Tables: []view.Table{copies}}
	case len(r.Copies) == 0:
		return view.View{Sentence: "No copy is known.", Remedies: []view.Remedy{addCopy()}}
	case len(r.Copies) == 1:
		return view.View{Sentence: "1 copy is known.", Tables: []view.Table{copies}}
	}
	return view.View{Sentence: view.Figure(len(r.Copies)) + " copies are known.", Tables: []view.Table{copies}}
}

// foundNothing reports whether all that a pass looked for is missing.
func (v *Verified) foundNothing() bool {
	there := func(p Problem) bool { return p.Kind != provenance.Missing }
	return v.Intact == 0 && len(v.Problems) > 0 && !slices.ContainsFunc(v.Problems, there)
}

func addCopy() view.Remedy {
	return view.Remedy{
		Goal: "make a copy known", Flag: "run dna replica FOLDER COPY", Control: "press Add a copy on the Copies page",
	}
}

func replicaRemedies(copies []Site) []view.Remedy {
	return each(copies, func(s Site) view.Remedy {
		return view.Remedy{
			Goal: fmt.Sprintf("check %s against %s, of which it is nearly all a copy, and mend each from the other",
				s.Text, s.CopyOf),
			Flag:    "run dna replica " + shell.Join([]string{s.CopyOf, s.Path()}),
			Control: "open that folder and add this one on the Copies page",
		}
	})
}
