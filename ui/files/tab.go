// Package files is the Files tab: a tree of a folder with a state per file, an
// inspector, and pages for the selected object's chain of versions, how its DNA
// is computed, the lineage of two objects, and an audit.
//
// Start at [New]. The tab's state is a model without widgets. Every button and
// form ends in a command line run through the desk; what each one finds is laid
// over the ledger's latest versions to make the tree.
package files

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

const scopeKey = "files.scope"

// Tab is the Files tab. It is a [desk.Tab], a [desk.Opener] and [desk.Pictured].
type Tab struct {
	desk    *desk.Desk
	model   model
	samples sandbox
	tracked []string
	signers signers
	drafts  drafts
	dropped []string // paths opened in the present event

	running, loading *desk.Job

	toolbar   *toolbar
	headline  *widgets.Headline
	tree      *treeView
	pages     *pages
	inspector *inspector
	buttons   objectButtons
	content   fyne.CanvasObject
}

// New returns the tab, on the folder that was open last or else on the sample.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, headline: widgets.NewHeadline(d.Window, "Record a folder, and Verify will tell whether its files are intact.")}
	t.toolbar, t.buttons = t.newToolbar(), t.newObjectButtons()
	t.inspector = newInspector(t.buttons.content)
	t.tree, t.pages = newTreeView(&t.model, func(s string) { d.Status(s) }, t.showSelection, t.updateButtons), t.newPages()
	t.content = widgets.Frame{
		Toolbar: t.toolbar.content, Headline: t.headline, Inspector: t.inspector.content,
		Main: t.tree.content, Below: t.pages.tabs, MainShare: 0.5,
	}.Build()
	if d.InLesson() {
		t.samples = lessonSandbox
		t.model.focus(dnacmd.Scope{"."})
		t.refresh()
		return t
	}
	t.samples = sandboxIn(d.Env.Workspace.Dir())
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
	return dnacmd.Scope{t.samples.first()}
}

// Content implements [desk.Tab].
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Pages implements [desk.Tab].
func (t *Tab) Pages() *container.AppTabs { return t.pages.tabs }

// SetShown implements [desk.Tab]. Nothing here draws by itself.
func (t *Tab) SetShown(bool) {}

// Primary presses Record.
func (t *Tab) Primary() { t.toolbar.record.Press() }

// Close implements [desk.Tab].
func (t *Tab) Close() {
	t.running.Cancel()
	t.loading.Cancel()
}

// Picture implements [desk.Pictured]: the chain or the lineage, if one is on show.
func (t *Tab) Picture() image.Image {
	for _, page := range []*chainView{t.pages.chain, t.pages.lineage} {
		if t.pages.isOn(page.content) {
			return page.canvas.Picture()
		}
	}
	return nil
}

// Browse asks for a folder to open.
func (t *Tab) Browse() { t.chooseFolder(t.Open) }

// Open turns to a folder or a file. It records nothing. Paths that come in one
// event, as those of a drop do, are opened together.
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
	if !dnacmd.Scope(t.dropped).Covers(path) {
		t.dropped = append(t.dropped, path)
	}
	t.turnTo(t.dropped)
	t.desk.Do(func() { t.dropped = nil }) // once the event is over
}

// openBeside adds a path to what is open, since the file dialog takes only one.
func (t *Tab) openBeside(path string) {
	t.dropped = slices.Clone(t.model.scope)
	t.Open(path)
}

func (t *Tab) turnTo(scope dnacmd.Scope) {
	t.model.focus(scope)
	t.pages.followSelection()
	t.headline.Say("Reading" + " " + baseName(scope[0]) + "…")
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
	if len(t.model.scope) > 1 {
		name = "The selection of" + " " + view.Count(len(t.model.scope), "path")
	}
	switch {
	case l.broken != nil:
		t.headline.Set(view.View{Sentence: capitalised(l.broken.Error()) + ".", Failed: true})
	case l.fresh:
		t.headline.Say(name + " " + "is not recorded yet. Press Record to sign its first version.")
	default:
		t.headline.Say(name + ": " + view.Count(count, "file") + " " + "on record. Verify checks every byte, and Record signs what has changed.")
	}
}

// run submits a command line. Its result counts for the tree whichever folder
// is open by then, since a finding holds only within its own scope.
func (t *Tab) run(args []string) {
	t.headline.Say("Working…")
	t.running = t.desk.RunLine(args, func(o command.Outcome) {
		t.running = nil
		if o.Err != nil {
			t.drafts.note(o.Action) // so that its form can be put right
			if _, recording := o.Action.(*dnacmd.Record); recording {
				t.model.findings = nil // it may have stored some versions
			}
			t.load("", t.greet)
			return
		}
		t.present(o, t.upshotOf(o))
	})
	t.updateButtons()
}

// load rebuilds the tree in the background, selects the wanted path if it is
// there, and then calls loaded unless that is nil. A later load replaces it.
func (t *Tab) load(wanted string, loaded func(listing), also ...*provenance.Version) {
	t.loading.Cancel()
	scope, seen, found, practice := t.model.scope, t.model.preview, t.model.findings, t.samples
	var l listing
	var failure error
	var job *desk.Job
	job = t.desk.Work("Reading the ledger", func(ctx context.Context, env *action.Env) error {
		if files.Within(practice.first(), scope[0]) {
			failure = practice.create(env.Files)
		}
		if failure == nil {
			l, failure = list(ctx, env, scope, seen, found, also...)
		}
		return nil // the failure of a load that was replaced is no news
	}, func(error) {
		if job != t.loading {
			return
		}
		t.loading = nil
		switch {
		case errors.Is(failure, context.Canceled):
			t.headline.Say("Stopped before the files were listed.")
		case failure != nil:
			t.headline.Set(view.View{Sentence: "The files could not be listed:" + " " + failure.Error(), Failed: true})
		default:
			t.tracked, t.signers, t.model.preview = l.tracked, l.signers, l.preview
			t.model.setTree(l.tree, wanted)
			if loaded != nil {
				defer loaded(l) // once the new tree is on show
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
	t.showChain(t.model.selected)
	t.updateButtons()
}

// showChain draws o's chain and picks its latest version. o may be nil.
func (t *Tab) showChain(o *object) {
	if o == nil || o.version == nil {
		t.pages.chain.showHint("Once a file is recorded, its chain of versions appears here.")
		t.pages.working.show(provenance.Numbered{})
		return
	}
	cversion, _ := o.version.Numbers()
	title, branches := o.name()+": "+view.Count(len(cversion), "version"), t.model.tree.branchesOf(o.version)
	if len(branches) > mostBranches {
		title += fmt.Sprintf(", %d of %s branches drawn", mostBranches, view.Figure(len(branches)))
		branches = branches[:mostBranches]
	}
	graph := newChainGraph(o.version, t.signers, branches...)
	if o.state.isProblem() && !o.byList {
		graph.markBreak(o.state, t.signers)
	}
	t.pages.chain.show(title, graph)
	t.pages.chain.pick(graph.latest)
}

// reveal selects a path, if the tree has it.
func (t *Tab) reveal(path string) {
	if t.model.tree != nil && t.model.tree.byPath[path] != nil {
		t.model.setTree(t.model.tree, path)
		t.refresh()
	}
}

func (t *Tab) updateButtons() {
	busy := ""
	if t.running != nil {
		busy = "Wait for the work that is going on, or cancel it."
	}
	for _, button := range t.toolbar.commands {
		button.DisableBecause(busy)
	}
	record := "Record"
	if ticked := len(t.model.tickedObjects()); ticked > 0 {
		record += " (" + view.Figure(ticked) + ")"
	}
	if record != t.toolbar.record.Text {
		t.toolbar.record.SetText(record)
		t.toolbar.content.Refresh()
	}
	t.updateObjectButtons(busy)
	t.inspector.content.Refresh()
}
