package files

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
)

const scopeKey = "files.scope"

// An explorer holds what is open, keeps its tree in step with the ledger, and tells the pages of each change.
type explorer struct {
	desk      *desk.Desk
	runner    *runner
	paths     *picker
	samples   sandbox
	seen      snapshot   // of the samples, with every text that they were seen to have
	preparing sync.Mutex // keeps a load from reading a sample that is half made

	model    model
	tracked  []string // the workspace's tracked folders
	signers  stage.Signers
	standing *dnacmd.Standing // of the folder at the top of the tree, and its copies
	loading  desk.Latest
	dropped  []string // paths opened in the present event

	watchers []func()
	onOpened func()          // other files are open
	onListed func(view.View) // the ledger has been read, and this is what to say of it
}

func newExplorer(d *desk.Desk) *explorer {
	x := &explorer{desk: d, runner: &runner{desk: d}, samples: lessonSandbox, seen: snapshot{texts: stage.Texts{}}}
	x.standing = new(dnacmd.Standing)
	x.paths = &picker{desk: d, model: &x.model}
	if !d.InLesson() {
		x.samples = sandboxIn(d.Env.Workspace.Dir())
	}
	x.model.focus(dnacmd.Scope{x.samples.first()})
	return x
}

// start opens what was open last, or the sample if that has gone. In a lesson it reads nothing.
func (x *explorer) start() {
	if x.desk.InLesson() {
		x.notify()
		return
	}
	last := x.desk.Prefs.StringList(scopeKey)
	if len(last) == 0 || !x.paths.exists(last[0]) {
		last = x.model.scope
	}
	x.openScope(last)
}

// watch has a function called whenever the model has changed.
func (x *explorer) watch(update func()) { x.watchers = append(x.watchers, update) }

func (x *explorer) notify() {
	for _, update := range x.watchers {
		update()
	}
	x.runner.review()
}

// Browse asks for a folder to open.
func (x *explorer) Browse() { x.paths.folder(x.Open) }

// Open turns to a folder or a file. It records nothing. Paths that come in one
// event, as those of a drop do, are opened together.
func (x *explorer) Open(path string) {
	path, err := x.desk.Env.Files.Resolve(path)
	if err == nil {
		_, err = x.desk.Env.Files.Lstat(path)
	}
	if err != nil {
		x.desk.Fail(err)
		return
	}
	x.desk.OnOpened(path)
	if !dnacmd.Scope(x.dropped).Covers(path) {
		x.dropped = append(x.dropped, path)
	}
	x.openScope(x.dropped)
	x.desk.Do(func() { x.dropped = nil }) // once the event is over
}

// openBeside adds a path to what is open, since the file dialog takes only one.
func (x *explorer) openBeside(path string) {
	x.dropped = slices.Clone(x.model.scope)
	x.Open(path)
}

func (x *explorer) openScope(scope dnacmd.Scope) {
	x.model.focus(scope)
	x.onOpened()
	x.load("", func() { x.desk.Prefs.SetStringList(scopeKey, scope) })
	x.notify()
}

// load rebuilds the tree in the background, selects the wanted path if it is
// there, and then calls loaded unless that is nil. A later load replaces it.
func (x *explorer) load(wanted string, loaded func(), also ...*provenance.Version) {
	current := x.loading.Begin()
	scope, seen, found, samples := x.model.scope, x.model.preview, x.model.findings, x.samples
	var l listing
	var shot snapshot
	var failure error
	x.loading.Job = x.desk.Work("Reading the ledger", func(ctx context.Context, env *action.Env) error {
		if samples.holds(scope[0]) {
			x.preparing.Lock()
			if failure = samples.prepare(ctx, env); failure == nil {
				_ = samples.keepTexts(env.Files) // without them the stage shows only the kinds of change
			}
			shot = samples.snapshot(env.Files)
			x.preparing.Unlock()
		}
		if failure == nil {
			l, failure = list(ctx, env, scope, seen, found, also...)
		}
		return nil // the failure of a load that was replaced is no news
	}, func(error) {
		maps.Copy(x.seen.texts, shot.texts)
		switch {
		case !current():
		case errors.Is(failure, context.Canceled):
			x.onListed(view.View{Verdict: view.Open, Sentence: "Stopped before the files were listed."})
			x.notify()
		case failure != nil:
			cause := view.Explain(action.WithDamageRemedy(failure), view.Window)
			x.onListed(view.View{Verdict: view.Open, Sentence: "The files could not be listed: " + cause})
			x.notify()
		default:
			x.tracked, x.signers, x.seen.onDisk = l.tracked, l.signers, shot.onDisk
			x.standing = l.standing
			x.model.fresh, x.model.preview = l.fresh, l.preview
			x.model.setTree(l.tree, wanted)
			x.onListed(l.greeting(scope))
			x.notify()
			if loaded != nil {
				loaded()
			}
		}
	})
}

// chainOf returns a graph as the stage draws it, with its latest version chosen.
func (x *explorer) chainOf(g *stage.Graph) stage.Chain {
	chain := stage.Chain{Graph: g, Signers: x.signers, Step: g.Latest}
	if x.samples.holds(g.Versions[g.Latest].Path) {
		chain.Texts = x.seen.texts
	}
	return chain
}

// reveal selects a path, if the tree has it.
func (x *explorer) reveal(path string) {
	if x.model.tree != nil && x.model.tree.byPath[path] != nil {
		x.model.setTree(x.model.tree, path)
		x.notify()
	}
}

// paperSwitch returns a tick box for the paper's scheme. It is not remembered, so that
// no real folder gets a forgeable chain unnoticed.
func (x *explorer) paperSwitch() *form.Field {
	f := form.New(nil, "")
	field := form.Switch(f, "Paper's DNA", &x.model.paper)
	f.OnChanged = func() {
		if x.model.paper {
			x.desk.Status("New chains get the paper's DNA, which anyone can forge, and Verify lets such chains pass.")
		}
		x.notify()
	}
	shown := x.model.paper
	x.watch(func() {
		if shown != x.model.paper {
			shown = x.model.paper
			f.Show()
		}
	})
	return field
}
