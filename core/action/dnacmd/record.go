package dnacmd

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Record is dna record.
type Record struct {
	Paths  []string          `arg:"" name:"path" sep:"none" path:"in" help:"Files or folders."`
	From   []string          `sep:"none" placeholder:"PARENT" path:"in" help:"A recorded file that this one was made from. Give several for a merge."`
	Accept bool              `help:"Sign the removal of missing files, and a corrupt or suspect file as an edit if it is named. Ask about the suspect files of a folder."`
	Freeze bool              `xor:"freeze" help:"Record the folders, and then freeze them: every later change in them is suspect."`
	Thaw   bool              `xor:"freeze" help:"Thaw the folders, and then record them. Files that are held stay held."`
	Scheme provenance.Scheme `enum:"signed,paper," default:"" placeholder:"signed|paper" help:"The DNA of new chains: signed unless the parents have the paper's, which anyone can forge."`

	Copyright string   `group:"Metadata" placeholder:"TEXT" help:"Who holds the rights."`
	What      string   `group:"Metadata" placeholder:"TEXT" help:"What the data is."`
	When      string   `group:"Metadata" placeholder:"TEXT" help:"When it came about."`
	Where     string   `group:"Metadata" placeholder:"TEXT" help:"Where it came about."`
	Who       string   `group:"Metadata" placeholder:"TEXT" help:"Who made it."`
	How       string   `group:"Metadata" placeholder:"TEXT" help:"How it was made."`
	Why       string   `group:"Metadata" placeholder:"TEXT" help:"Why it was made."`
	Clear     []string `group:"Metadata" sep:"none" enum:"copyright,what,when,where,who,how,why" placeholder:"FIELD" help:"Remove a field. One that is not given keeps its value."`
}

// Recorded is the result of dna record.
type Recorded struct {
	Files     []Step    `json:"recorded"`
	Folders   []Step    `json:"folders"`
	Unchanged int       `json:"unchanged"`
	Ignored   int       `json:"ignored"`
	Skipped   int       `json:"skipped"`
	Problems  []Problem `json:"problems"`
	Frozen    bool      `json:"frozen,omitempty"`
	Thawed    bool      `json:"thawed,omitempty"`

	Scope Scope `json:"-"`
}

// Title implements [action.Action].
func (r *Record) Title() string { return "A recording of " + subject(r.Paths...) }

// Run implements [action.Of].
func (r *Record) Run(ctx context.Context, env *action.Env) (*Recorded, error) {
	if len(r.Paths) == 0 {
		return nil, errNoPath
	}
	if err := checkScheme(r.Scheme); err != nil {
		return nil, err
	}
	scope := scopeOf(env, r.Paths...)
	done, err := OpenLedger(env, r.Paths...).Record(ctx, r.Paths, provenance.RecordOptions{
		From: r.From, Accept: r.Accept, Scheme: r.Scheme, Clear: r.Clear, Freeze: r.Freeze, Thaw: r.Thaw,
		Metadata: provenance.Metadata{
			Copyright: r.Copyright, What: r.What, When: r.When, Where: r.Where, Who: r.Who, How: r.How, Why: r.Why,
		},
		Confirm:  func(suspects []provenance.Problem) bool { return env.Confirm(suspectsQuestion(scope, suspects)) },
		Progress: progress(env, "Recording"),
	})
	if err != nil {
		if len(done.Files) > 0 {
			err = fmt.Errorf("stopped after recording %s: %w", view.Count(len(done.Files), "file"), err)
		}
		return nil, err
	}
	return &Recorded{
		Files: stepsOf(done.Files), Folders: stepsOf(done.Folders), Problems: problemsOf(done.Problems),
		Unchanged: done.Unchanged, Ignored: done.Ignored, Skipped: done.Skipped,
		Frozen: r.Freeze, Thawed: r.Thaw, Scope: scope,
	}, nil
}

// suspectsQuestion names every file, under its reason. The count comes first, since a dialog cuts a long text short.
func suspectsQuestion(scope Scope, suspects []provenance.Problem) string {
	short := scope.shortener()
	var reasons []string
	names := map[string][]string{}
	for _, p := range suspects {
		if names[p.Reason] == nil {
			reasons = append(reasons, p.Reason)
		}
		names[p.Reason] = append(names[p.Reason], short(nameOf(p.Path)))
	}
	question := view.Count(len(suspects), "file") + " may be damaged."
	for _, reason := range reasons {
		question += " " + strings.Join(names[reason], ", ") + ": " + reason + "."
	}
	return question + " Sign what is there now as an edit?"
}

// View implements [action.Result].
func (r *Recorded) View() view.View {
	verdict := view.None
	if r.usedPaper() {
		verdict = view.Open
	}
	return view.View{
		Verdict:  worst(verdict, r.Problems),
		Sentence: r.sentence(),
		Basis: []string{
			view.Count(len(r.Files), "file") + " and " + view.Count(len(r.Folders), "folder") + " signed",
			"no file altered or copied",
		},
		Failed: len(r.Problems) > 0,
		Notes:  leftOut(r.Ignored, r.Skipped),
		Tables: []view.Table{
			problemTable(r.Scope, r.Problems),
			stepTable("Files", r.Scope, r.Files),
			stepTable("Folders", r.Scope, r.Folders),
		},
	}
}

func (r *Recorded) usedPaper() bool {
	return slices.ContainsFunc(r.Files, func(s Step) bool { return s.Version.Scheme() == provenance.Paper })
}

func (r *Recorded) sentence() string {
	var sentence string
	switch {
	case len(r.Files) == 1:
		only := r.Files[0]
		sentence = fmt.Sprintf("Recorded %s as version %s (%s)",
			filepath.Base(only.Path()), Brief(only.CVersion), Describe(only.Version))
	case len(r.Files) > 1:
		sentence = "Recorded " + view.Count(len(r.Files), "file")
	case len(r.Folders) > 0:
		sentence = "Recorded " + view.Count(len(r.Folders), "folder")
	default:
		sentence = "Nothing new to record"
	}
	if r.usedPaper() {
		sentence += ", using the paper's DNA"
	}
	switch {
	case r.Frozen:
		sentence += "; froze " + subject(r.Scope...)
	case r.Thawed:
		sentence += "; thawed " + subject(r.Scope...)
	}
	if len(r.Problems) > 0 {
		sentence += "; " + summarise(r.Problems)
	}
	if r.Unchanged > 0 {
		sentence += "; " + view.Count(r.Unchanged, "file") + " unchanged"
	}
	return sentence + "."
}
