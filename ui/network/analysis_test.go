package network

import (
	"reflect"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/netsim/topology/generate"
)

func TestEditsOfALargeNetworkAreScoredInTheBackground(t *testing.T) {
	g, err := generate.Spec{Kind: generate.Radio, Nodes: 12_000, Seed: 1}.Graph()
	must(t, err)
	s := newUser(t)
	s.Load(g, "", func() {})
	s.d.Settle()
	last := s.model.scene.Nodes[g.Len()-1]
	for range 3 {
		s.Editor.Select(0)
		s.stage.canvas.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDelete})
	}
	moved, _ := s.Editor.Graph().Index(g.Node(int32(g.Len() - 1)).ID)
	if !s.model.stale || len(s.d.Jobs()) != 1 || s.model.scene.Nodes[moved].Shape != last.Shape {
		t.Errorf("meanwhile stale is %v, with %d jobs", s.model.stale, len(s.d.Jobs()))
	}
	s.d.Jobs()[0].Cancel() // which must not leave the old scores on show
	s.d.Settle()
	want := newModel(s.Editor.Graph(), s.model.settings)
	if !reflect.DeepEqual(s.model.analysis, want.analysis) || !reflect.DeepEqual(s.model.scene.Nodes, want.scene.Nodes) {
		t.Error("the scores or the shapes are not those of the network as it is")
	}
}
