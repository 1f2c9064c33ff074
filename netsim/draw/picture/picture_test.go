package picture_test

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

func TestASceneShowsRolesAndTheLeader(t *testing.T) {
	g, err := format.Read("path.json", bytes.NewBufferString(`{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "alone"}],
		"links": [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := picture.Scene(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	const phantom = 4
	picture.ShowVote(scene, []election.NodeID{0, 1, 1, election.Nobody}, 1, election.Nobody, phantom)
	places := map[draw.Point]bool{}
	for i, want := range []draw.Node{
		{Label: "a", Shape: draw.Square, Colour: draw.Orange},
		{Label: "b", Shape: draw.Diamond, Colour: draw.Blue, Marks: draw.Ring},
		{Label: "c", Shape: draw.Square, Colour: draw.Blue},
		{Label: "alone", Shape: draw.Circle},
	} {
		got := scene.Nodes[i]
		if want.At = got.At; got != want || places[got.At] {
			t.Errorf("got %+v, want %+v in a place of its own", got, want)
		}
		places[got.At] = true
	}
}

func TestAPictureHasABoundedSize(t *testing.T) {
	for name, nodes := range map[string][]draw.Node{
		"empty": nil, "one": {{}}, "outlier": {{}, {At: draw.Point{X: 1}}, {At: draw.Point{X: 1e15}}},
	} {
		var out bytes.Buffer
		figure := picture.Figure{Scene: &draw.Scene{Nodes: nodes, Spacing: draw.Spacing(nodes)}}
		if err := figure.WritePNG(&out); err != nil {
			t.Fatal(err)
		}
		if size, err := png.DecodeConfig(&out); err != nil || size.Height != 480 || size.Width < 480 || size.Width > 4000 {
			t.Errorf("%s: %d by %d, %v", name, size.Width, size.Height, err)
		}
	}
}
