package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A selection is the parts that several pages show: the tree, and the selected object's state and chain.
type selection struct {
	x       *explorer
	tree    *treeView
	chain   *chainView
	fixity  *fixityView
	version *versionView // the one that is picked in the chain
	stage   fyne.CanvasObject

	name, state      *widget.Label
	versions         *widget.Label
	facts            *fyne.Container // of the object, a row each
	accept, describe *widgets.Button
	summary          fyne.CanvasObject // of the object, to head an inspector

	onResized func()  // the summary has other rows
	drawn     *object // whose chain is on show; a new tree has new objects
}

func newSelection(x *explorer) *selection {
	s := &selection{x: x, name: widgets.Heading(""), state: widgets.Paragraph(""), version: newVersionView(x)}
	s.tree = newTreeView(&x.model, func(text string) { x.desk.Status(text) }, x.notify)
	s.chain = newChainView(x.desk, s.version.show)
	s.stage = s.besideTree(s.chain.drawing)
	s.accept = x.runner.button("Accept…", "Sign what has happened to this file as meant.", func() { askToAccept(x) })
	s.describe = x.runner.button("Metadata…",
		"State the copyright, and what, when, where, who, how and why. Tick rows to edit many at once.",
		func() { askForMetadata(x) })
	versions, count := frame.Fact("Versions", "")
	s.versions, s.facts = count, tight(versions)
	s.fixity = newFixityView(x)
	twoLines := widget.NewLabel("\n") // so that the buttons below stay put as the state changes
	s.summary = container.NewVBox(tight(s.name, container.NewStack(twoLines, s.state), s.facts, s.fixity.facts),
		s.fixity.repair, s.accept)
	s.showChain(nil)
	x.watch(s.update)
	return s
}

// tight stacks labels without the room that each keeps around its text.
func tight(rows ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding()), rows...)
}

// newSummary gives one inspector a place for the shared summary, so that no other page's layout can move it.
func (s *selection) newSummary() fyne.CanvasObject { return container.NewStack(s.summary) }

// besideTree returns a stage with the tree at its left.
func (s *selection) besideTree(main fyne.CanvasObject) fyne.CanvasObject {
	split := container.NewHSplit(s.tree.content, main)
	split.Offset = 0.25
	return split
}

func (s *selection) update() {
	m, o := &s.x.model, s.x.model.selected
	s.tree.update()
	name, state := "Nothing is selected", "Click a file or folder in the tree."
	s.state.Importance = widget.MediumImportance
	if o != nil {
		name, state = o.name(), explain(o)
		if o.problems > 0 {
			s.state.Importance = importanceOf(o.gravest)
		}
	}
	s.name.SetText(view.Printable(name))
	s.state.SetText(view.Printable(state))
	widgets.SetVisible(s.accept, acceptQuestion(m) != "")
	widgets.SetVisible(s.describe, o != nil && !o.isGone())
	s.accept.SetText("Accept…")
	if o != nil && o.state.isHeld() {
		s.accept.SetText("Accept as an edit…")
	}
	s.describe.SetText("Metadata" + counted(len(m.picked()), 2) + "…")
	s.fixity.follow(s.onResized)
	if o != s.drawn {
		s.showChain(o)
	}
}

// counted writes a count for a button's label, unless it is below least.
func counted(n, least int) string {
	if n < least {
		return ""
	}
	return " (" + view.Figure(n) + ")"
}

// showChain draws o's chain, and picks its latest version or else the edit on disk. o may be nil.
func (s *selection) showChain(o *object) {
	s.drawn = o
	widgets.SetVisible(s.facts, o != nil && o.version != nil)
	if o == nil || o.version == nil {
		s.chain.showHint("Once a file is recorded, its versions appear here.")
		return
	}
	chain := s.x.chainOf(stage.NewGraph(o.version, s.x.model.tree.branchesOf(o.version)...))
	s.versions.SetText(view.Figure(chain.Latest + 1))
	if chain.Disk = s.diskOf(o); chain.Disk != nil && chain.Disk.Hash != nil {
		chain.Step = stage.OnDisk
	}
	s.chain.show(chain)
}

// diskOf returns how a file differs from its latest version, or nil if it is not known to.
// A sample file has just been read, so it needs no check for that.
func (s *selection) diskOf(o *object) *stage.Disk {
	var disk stage.Disk
	if hash, read := s.x.seen.onDisk[o.path]; read && hash != o.version.Hash {
		disk.Hash = &hash
	}
	switch kind := provenance.ProblemKind(o.state); {
	case o.byList: // which says nothing of the chain
	case o.state == movedAway:
		disk.Problem = provenance.Moved
	case o.state.isHeld(), kind == provenance.Changed, kind == provenance.Missing, kind == provenance.Conflict,
		kind == provenance.Unreadable:
		disk.Problem = kind
	}
	if disk == (stage.Disk{}) {
		return nil
	}
	disk.Detail = explain(o)
	return &disk
}

func explain(o *object) string {
	switch o.state {
	case "":
		if o.problems > 0 {
			return view.Count(o.files, "file") + ", " + view.Count(o.problems, "problem") + "."
		}
		return view.Count(o.files, "file") + "."
	case unrecorded:
		return "It has no version yet. Record signs the first."
	case unchecked:
		return "Verify checks it against its latest version."
	case recorded:
		return "A new version was just recorded."
	case unchanged:
		return "Record saw no change. Verify reads every byte."
	case intact:
		return "Every byte matches its latest signed version."
	case intactLately:
		return "It was found intact within the time that you gave, and has kept its size and time."
	case proved:
		return "It matches its sidecar or bag, whose signers you trust."
	case agrees:
		return "The partner's list or bag shows nothing wrong with it."
	case consistent:
		return "It agrees with the paper's DNA, which anyone can forge."
	case state(provenance.UnknownSigner):
		if o.version != nil && o.version.Scheme() == provenance.Paper {
			return "Nobody vouches for the paper's DNA, which anyone can forge. " +
				"Tick Paper's DNA, and Verify checks that it is consistent."
		}
	}
	if o.state.isHeld() {
		return view.Capital(string(o.state)) + ": " + o.reason + ". " +
			"Restore it from a good copy, or press Accept if the change was meant."
	}
	return view.Capital(string(o.state)) + ": " + o.detail + "."
}
