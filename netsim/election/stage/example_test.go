package stage_test

import (
	"context"
	"fmt"
	"log"

	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

func Example() {
	room, err := generate.Room(4, topology.Point{})
	if err != nil {
		log.Fatal(err)
	}
	ended, err := stage.Record(context.Background(), room, sim.DefaultConfig(), nil)
	if err != nil {
		log.Fatal(err)
	}
	start, err := ended.At(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	scene := picture.Sketch(room)
	start.Paint(scene, nil)
	fmt.Println(start.Strip().Phase, "with", len(scene.Dots), "hellos in flight")
	// Output: Meet with 12 hellos in flight
}
