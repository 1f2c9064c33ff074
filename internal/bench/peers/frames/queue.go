//go:build linux

package main

import (
	"image"
	"time"

	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// flood plays the stage's fullest picture: two policies whose places are all taken, with requests on every way.
func flood(places int) (advance func(), frame func() image.Image) {
	const interval, speed = time.Second / 30, 0.02
	streams := []sim.Stream{{Name: "customer", Level: 1, Rate: 60}, {Name: "crawler", Rate: 2000}}
	service := sim.Service{Distribution: sim.Fixed, Mean: 10 * time.Millisecond}
	load := must(sim.PoissonLoad(streams, service, scheduling.PaperSetup().Weights(), time.Hour))
	picture := &stage.Picture{Key: stage.Key{0, 1}, Reach: time.Second}
	var simulators []*sim.Simulator
	for _, policy := range []scheduling.Policy{scheduling.Paper, scheduling.Adaptive} {
		config := scheduling.Config{Policy: policy, Weights: load.Weights, Capacity: places}
		s := must(load.Start(scheduling.Settings{Config: config, Workers: 1}, 1))
		s.Burst(1, places+1, service.Mean)
		machine := stage.NewMachine(stage.OfSimulator(s))
		s.Observe = machine.Observe
		simulators, picture.Machines = append(simulators, s), append(picture.Machines, machine)
	}

	const scale = float64(width) / stage.IdealWidth
	renderer := must(scene.NewRenderer(scene.Fonts{
		scene.Regular: theme.TextFont().Content(), scene.Bold: theme.TextBoldFont().Content(),
	}))
	advance = func() {
		for _, s := range simulators {
			s.AdvanceTo(s.Now() + time.Duration(speed*interval.Seconds()*float64(time.Second)))
		}
	}
	return advance, func() image.Image {
		for i, s := range simulators {
			state := stage.OfSimulator(s)
			state.Coming = s.Coming(stage.MostComing)
			picture.Machines[i].Update(state, interval)
		}
		return renderer.Image(picture.Scene(scene.Pt(width, height).Mul(1/scale), scene.Light()), scale)
	}
}
