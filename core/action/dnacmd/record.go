package dnacmd

import (
	"context"
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/store"
	"github.com/trustbench/trustbench/provenance"
)

// Record is dna record.
type Record struct {
	Paths  []string          `arg:"" name:"path" sep:"none" path:"in" help:"Files or folders."`
	From   []string          `sep:"none" placeholder:"PARENT" path:"in" help:"A recorded file that this one was made from. Give several for a merge."`
	Accept bool              `help:"Sign the removal of missing files, and a corrupt or suspect file as an edit if it is named. Ask about the suspect files of a folder."`
	DryRun bool              `help:"Show what would be signed, and with which digit. Nothing is stored."`
	Except []string          `sep:"none" placeholder:"PATH" path:"name" help:"Leave this file or folder unsigned for now."`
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

	// Reviewed, if set, is the dry run that the user has seen. What it does not list is left unsigned.
	Reviewed *Recorded `kong:"-"`
}

// Recorded is the result of dna record.
type Recorded struct {
	Files     []Step          `json:"recorded"`
	Folders   []Step          `json:"folders"`
	Renamed   []RenamedFolder `json:"renamed,omitempty"`
	Unchanged int             `json:"unchanged"`
	Ignored   int             `json:"ignored"`
	Skipped   int             `json:"skipped"`
	Problems  []Problem       `json:"problems"`
	Left      []Problem       `json:"left,omitempty"`            // unsigned, as the user wished
	Copies    []Site          `json:"looks_like_copy,omitempty"` // new folders that are nearly all a copy of a tracked one
	Frozen    bool            `json:"frozen,omitempty"`
	Thawed    bool            `json:"thawed,omitempty"`
	DryRun    bool            `json:"dry_run,omitempty"` // nothing was signed, and the steps have no DNA

	Scope    Scope `json:"-"`
	InFrozen bool  `json:"-"` // a dry run found its first path in a frozen folder
}

// A RenamedFolder is a folder that went to another path with all that it held.
type RenamedFolder struct {
	Name
	From  Name `json:"from"`
	Files int  `json:"files"`
}

// Title implements [action.Action].
func (r *Record) Title() string {
	if r.DryRun {
		return "A dry run of recording " + subject(r.Paths...)
	}
	return "A recording of " + subject(r.Paths...)
}

// Run implements [action.Of].
func (r *Record) Run(ctx context.Context, env *action.Env) (*Recorded, error) {
	if len(r.Paths) == 0 {
		return nil, errNoPath
	}
	if err := checkScheme(r.Scheme); err != nil {
		return nil, err
	}
	scope := scopeOf(env, r.Paths...)
	options := provenance.RecordOptions{
		From: r.From, Accept: r.Accept, Scheme: r.Scheme, Clear: r.Clear,
		Freeze: r.Freeze, Thaw: r.Thaw, DryRun: r.DryRun,
		Metadata: provenance.Metadata{
			Copyright: r.Copyright, What: r.What, When: r.When, Where: r.Where, Who: r.Who, How: r.How, Why: r.Why,
		},
		Confirm:  func(suspects []provenance.Problem) bool { return env.Confirm(suspectsQuestion(scope, suspects)) },
		Progress: progress(env, "Recording"),
	}
	config := ledgerConfig(env, r.Paths)
	if r.DryRun {
		config.DB = store.Peek{DB: env.Workspace.DB()}
		options.Confirm, options.Progress = nil, progress(env, "Reading")
	}
	ledger := provenance.Open(config)
	var err error
	if options.Approve, err = r.approval(ctx, env, ledger); err != nil {
		return nil, err
	}
	done, err := ledger.Record(ctx, r.Paths, options)
	if err != nil {
		if len(done.Files) > 0 && !r.DryRun {
			err = fmt.Errorf("stopped after recording %s: %w", view.Count(len(done.Files), "file"), err)
		}
		return nil, err
	}
	result := r.resultOf(done, scope)
	if r.DryRun {
		result.InFrozen, err = ledger.Frozen(ctx, r.Paths[0])
	}
	return result, err
}

func (r *Record) resultOf(done *provenance.Recording, scope Scope) *Recorded {
	result := &Recorded{
		Files: stepsOf(done.Files), Folders: stepsOf(done.Folders), Problems: problemsOf(done.Problems),
		Unchanged: done.Unchanged, Ignored: done.Ignored, Skipped: done.Skipped,
		Copies: each(done.Copies, siteOf),
		Frozen: r.Freeze, Thawed: r.Thaw, DryRun: r.DryRun, Left: problemsOf(done.Left), Scope: scope,
	}
	for _, folder := range done.Renamed {
		v := folder.Version
		result.Renamed = append(result.Renamed, RenamedFolder{nameOf(v.Path), nameOf(v.Parents[0].Path), folder.Files})
	}
	if r.DryRun {
		for _, steps := range [][]Step{result.Files, result.Folders} {
			for i := range steps {
				steps[i].DNA = ""
			}
		}
	}
	return result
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
