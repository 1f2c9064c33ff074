// Package files is the Files tab: a tree of a folder with a state per file, the
// selected object's chain of versions, and an inspector.
//
// Start at [New]. The tab's state is a model without widgets. Record and Verify
// are dna commands run through the desk; what each one finds is laid over the
// ledger's latest versions to make the tree.
package files

import (
	"context"
	"errors"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

const scopeKey = "files.scope"

// Tab is the Files tab. It is a [desk.Tab], a [desk.Opener] and [desk.Pictured].
type Tab struct {
	desk    *desk.Desk
	model   model
	sample  sample // empty in a lesson
	tracked []string

	running, loading *desk.Job

	toolbar   *toolbar
	headline  *widgets.Headline
	tree      *treeView
	chain     *chainView
	inspector *inspector
	buttons   objectButtons
	content   fyne.CanvasObject
}

// New returns the tab, on the folder that was open last or else on the sample.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, headline: widgets.NewHeadline(d.Window, lang.L("Record a folder, and Verify will tell whether its files are intact."))}
	t.toolbar, t.buttons = t.newToolbar(), t.newObjectButtons()
	t.inspector = newInspector(t.buttons.content)
	t.tree, t.chain = newTreeView(&t.model, t.showSelection), newChainView(t.inspector.showVersion)
	t.content = widgets.Frame{
		Toolbar: t.toolbar.content, Headline: t.headline, Inspector: t.inspector.content,
		Main: t.tree.content, Below: t.chain.content, MainShare: 0.58,
	}.Build()
	if d.InLesson() {
		t.model.focus(dnacmd.Scope{"."})
		t.refresh()
		return t
	}
	t.sample = sampleIn(d.Env.Workspace.Dir())
	t.turnTo(t.lastScope())
	return t
}

// lastScope falls back on the sample if what was open has gone. A tracked
// folder that has gone is still on offer in the toolbar.
func (t *Tab) lastScope() dnacmd.Scope {
	if last := t.desk.Prefs.StringList(scopeKey); len(last) > 0 {
		if _, err := t.desk.Env.Files.Lstat(last[0]); err == nil {
			return last
		}
	}
	return dnacmd.Scope{string(t.sample)}
}

// Content implements [desk.Tab].
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// SetShown implements [desk.Tab]. Nothing here draws by itself.
func (t *Tab) SetShown(bool) {}

// Primary presses Record.
func (t *Tab) Primary() { t.toolbar.record.Press() }

// Close implements [desk.Tab].
func (t *Tab) Close() {
	t.running.Cancel()
	t.loading.Cancel()
}

// Picture returns the chain as it is shown.
func (t *Tab) Picture() image.Image { return t.chain.canvas.Picture() }

// Browse asks for a folder to open.
func (t *Tab) Browse() { t.desk.ChooseFolder(t.Open) }

// Open turns to a folder or a single file. It records nothing.
func (t *Tab) Open(path string) {
	path, err := t.desk.Env.Files.Resolve(path)
	if err == nil {
		_, err = t.desk.Env.Files.Lstat(path)
	}
	if err != nil {
		t.desk.Fail(err)
		return
	}
	t.desk.OnOpened(path)
	t.turnTo(dnacmd.Scope{path})
}

func (t *Tab) turnTo(scope dnacmd.Scope) {
	t.model.focus(scope)
	t.headline.Say(lang.L("Reading") + " " + baseName(scope[0]) + "…")
	t.load("", func(l listing) {
		t.desk.Prefs.SetStringList(scopeKey, scope)
		t.greet(l)
	})
	t.refresh()
}

// greet says what a folder that was just opened holds, and what to do next.
func (t *Tab) greet(l listing) {
	name, count := baseName(t.model.scope[0]), 0
	for _, path := range t.model.scope {
		if o := l.tree.byPath[path]; o != nil {
			count += o.files
		}
	}
	switch {
	case l.broken != nil:
		t.headline.Set(action.View{Sentence: capitalised(l.broken.Error()) + ".", Failed: true})
	case l.fresh:
		t.headline.Say(name + " " + lang.L("is not recorded yet. Press Record to sign its first version."))
	default:
		t.headline.Say(name + ": " + action.Count(count, "file") + " " + lang.L("on record. Verify checks every byte, and Record signs what has changed."))
	}
}

// run submits a command line. Its result counts for the tree whichever folder
// is open by then, since a finding holds only within its own scope.
func (t *Tab) run(args []string) {
	t.headline.Say(lang.L("Working on") + " " + baseName(args[len(args)-1]) + "…")
	t.running = t.desk.Run(args, func(o command.Outcome) {
		t.running = nil
		if o.Err != nil {
			// A Record that was cut short may have stored some versions.
			t.model.findings = nil
			t.load("", t.greet)
			return
		}
		t.present(o.Result)
	})
	t.updateButtons()
}

// Show implements [desk.Tab].
func (t *Tab) Show(o command.Outcome) {
	switch result := o.Result.(type) {
	case *dnacmd.Recorded:
		t.model.focus(result.Scope)
		t.toolbar.paper.SetChecked(o.Action.(*dnacmd.Record).Scheme == provenance.Paper)
	case *dnacmd.Verified:
		t.model.focus(result.Scope)
		t.toolbar.paper.SetChecked(o.Action.(*dnacmd.Verify).Scheme == provenance.Paper)
	case *dnacmd.History:
		t.model.focus(dnacmd.Scope{result.Latest().Path()})
		t.toolbar.paper.SetChecked(result.Latest().Scheme == provenance.Paper)
	}
	t.toolbar.problemsOnly.SetChecked(false)
	t.present(o.Result)
	t.refresh()
}

func (t *Tab) present(result action.Result) {
	t.headline.Set(result.View())
	switch result := result.(type) {
	case *dnacmd.Recorded:
		t.model.findings = t.model.findings.with(findingOfRecord(result))
	case *dnacmd.Verified:
		t.model.findings = t.model.findings.with(findingOfVerify(result))
	case *dnacmd.History:
		t.load(result.Latest().Path(), nil, result.Latest().Version)
		return
	}
	t.load("", nil)
}

// load rebuilds the tree in the background, selects the wanted path if it is
// there, and then calls loaded unless that is nil. A later load replaces it.
func (t *Tab) load(wanted string, loaded func(listing), also ...*provenance.Version) {
	t.loading.Cancel()
	scope, found, practice := t.model.scope, t.model.findings, t.sample
	var l listing
	var failure error
	var job *desk.Job
	job = t.desk.Work(lang.L("Reading the ledger"), func(ctx context.Context, env *action.Env) error {
		if practice.holds(scope[0]) {
			failure = practice.create(env.Files)
		}
		if failure == nil {
			l, failure = list(ctx, env, scope, found, also...)
		}
		return nil // the failure of a load that was replaced is no news
	}, func(error) {
		if job != t.loading {
			return
		}
		t.loading = nil
		switch {
		case errors.Is(failure, context.Canceled):
			t.headline.Say(lang.L("Stopped before the files were listed."))
		case failure != nil:
			t.headline.Set(action.View{Sentence: lang.L("The files could not be listed:") + " " + failure.Error(), Failed: true})
		default:
			t.tracked = l.tracked
			t.model.setTree(l.tree, wanted)
			if loaded != nil {
				loaded(l)
			}
		}
		t.refresh()
	})
	t.loading = job
}

func (t *Tab) refresh() {
	t.updatePlaces()
	t.tree.refresh()
	t.showSelection()
}

func (t *Tab) showSelection() {
	t.inspector.showObject(t.model.selected)
	t.chain.show(t.model.selected)
	t.updateButtons()
}

func (t *Tab) updateButtons() {
	busy := ""
	if t.running != nil {
		busy = lang.L("Wait for the work that is going on, or cancel it.")
	}
	t.toolbar.record.DisableBecause(busy)
	t.toolbar.verify.DisableBecause(busy)
	t.updateObjectButtons(busy)
	t.inspector.content.Refresh()
}
