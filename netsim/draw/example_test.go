package draw_test

import (
	"fmt"
	"log"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/trustbench/trustbench/netsim/draw"
)

func Example() {
	scene := &draw.Scene{
		Nodes: []draw.Node{
			{At: draw.Point{X: 0}, Label: "gate", Colour: draw.Blue, Marks: draw.Ring},
			{At: draw.Point{X: 10}, Label: "relay", Shape: draw.Diamond},
		},
		Links: []draw.Link{{From: 0, To: 1}},
	}
	view := draw.View{Size: draw.Point{X: 320, Y: 200}}
	view.Fit(scene)

	renderer, err := draw.NewRenderer(goregular.TTF)
	if err != nil {
		log.Fatal(err)
	}
	picture := renderer.Draw(scene, view, draw.Style{Palette: draw.Light(), Scale: 2, TextSize: 12})
	fmt.Println(picture.Bounds().Size())
	fmt.Println(scene.Nodes[view.NodeAt(scene, draw.Point{X: 235, Y: 100})].Label)
	// Output:
	// (640,400)
	// relay
}
