package editor

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
)

// document is the network being shown, where it came from, and its edits.
type document struct {
	source string          // the file or sample that holds saved; empty if none does
	graph  *topology.Graph // as it is now
	saved  *topology.Graph // as it was opened or last saved
	// inPlace says that Save need not ask for a name: the format of source is known to hold the network.
	inPlace bool
	origin  origin

	layout   *Layout // nil until it is first asked for
	onLayout bool    // it is on show, in place of the map

	network *topology.Network // made at the first edit, since most files are only looked at
	// done holds the steps that undo takes, and undone those that redo takes.
	done, undone []step
}

// step is an edit in the history.
type step struct {
	edit
	// restores is the saved graph, if that is what applying the edit leads back to.
	restores *topology.Graph
}

func newDocument(g *topology.Graph, source string) *document {
	native := strings.EqualFold(filepath.Ext(source), nativeExtension)
	return &document{source: source, graph: g, saved: g, inPlace: native}
}

func (d *document) unsaved() bool { return d.graph != d.saved }

// orphan records that no file holds any version of the network.
func (d *document) orphan() { d.saved = new(topology.Graph) }

// do makes an edit, after which nothing can be redone.
func (d *document) do(e edit) error {
	err := d.take(step{edit: e}, &d.done)
	if err == nil {
		d.undone = nil
	}
	return err
}

// amend makes an edit that changes nodes. If the last edit had the same name and
// nodes and has not been saved, and neither touches a link, the two become one.
func (d *document) amend(e edit) error {
	continues := d.unsaved() && len(d.undone) == 0
	if err := d.do(e); err != nil {
		return err
	}
	if n := len(d.done); continues && n >= 2 {
		if last := d.done[n-2]; last.name == e.name && last.keepsLinks() && e.keepsLinks() &&
			slices.Equal(last.after.ids(), e.after.ids()) {
			last.before = e.after
			d.done = append(d.done[:n-2], last)
		}
	}
	return nil
}

// undo takes back the last edit. It returns its name, or "" if there was none.
func (d *document) undo() (string, error) { return d.travel(&d.done, &d.undone) }

// redo makes again the edit that was last taken back.
func (d *document) redo() (string, error) { return d.travel(&d.undone, &d.done) }

func (d *document) travel(from, to *[]step) (string, error) {
	if len(*from) == 0 {
		return "", nil
	}
	last := (*from)[len(*from)-1]
	if err := d.take(last, to); err != nil {
		return "", err
	}
	*from = (*from)[:len(*from)-1]
	return last.name, nil
}

// take applies a step, and puts the step that reverses it on a stack.
func (d *document) take(s step, stack *[]step) error {
	back := step{edit: s.reversed()}
	if !d.unsaved() {
		back.restores = d.saved
	}
	if s.restores == d.saved {
		// Not merely an equal graph: a node that comes back would be numbered last.
		d.graph, d.network = d.saved, nil
	} else if err := d.apply(s.edit); err != nil {
		return err
	}
	*stack = append(*stack, back)
	return nil
}

func (d *document) apply(e edit) error {
	if e.after.whole != nil {
		d.graph, d.network = e.after.whole, nil
		return nil
	}
	if d.network == nil {
		d.network = d.graph.Edit()
	}
	if err := e.apply(d.network); err != nil {
		d.network = nil // it may be half changed, and graph is not
		return err
	}
	d.graph = d.network.Freeze()
	return nil
}

// title names the document in a list.
func (d *document) title() string { return d.name() + view.When(d.unsaved(), " (not saved)") }

func (d *document) name() string {
	if sample, isSample := strings.CutPrefix(d.source, netcmd.SamplePrefix); isSample {
		return sampleTitle(sample)
	}
	return cmp.Or(d.fileName(), "Drawing")
}

// fileName is that of the file that the document came from, even if that is not its source. It is empty if none.
func (d *document) fileName() string {
	if path := cmp.Or(view.When(d.inFile(), d.source), d.origin.path); path != "" {
		return filepath.Base(path)
	}
	return ""
}

func sampleTitle(name string) string { return "Sample: " + name }

// inFile reports whether the document has a file to be saved to.
func (d *document) inFile() bool {
	return d.source != "" && !strings.HasPrefix(d.source, netcmd.SamplePrefix)
}
