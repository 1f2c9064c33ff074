//go:build linux

package main

import (
	"context"
	"image"
	"time"

	"github.com/trustbench/trustbench/internal/film"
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
	renderer := newRenderer()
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

// storm plays a lesson's fullest film: retries on their way round, over a chart of the traffic.
func storm() (advance func(), frame func() image.Image) {
	streams := []sim.Stream{{Name: "customer", Level: 1, Rate: 80}}
	service := sim.Service{Distribution: sim.Fixed, Mean: 10 * time.Millisecond}
	surge := sim.Surge{From: 10 * time.Second, To: 15 * time.Second, Factor: 2}
	load := must(sim.PoissonLoad(streams, service, scheduling.PaperSetup().Weights(), 2*time.Minute))
	load = must(load.WithSurge(surge))
	load.Clients = sim.Clients{Retries: 3, Patience: 300 * time.Millisecond}
	config := scheduling.Config{Policy: scheduling.FIFO, Weights: load.Weights, Capacity: 100}
	givens := stage.Givens{Span: load.Span, Rates: sim.Rates(streams), Service: service.Mean, Surge: surge}
	settings := scheduling.Settings{Config: config, Workers: 1}
	made := must(stage.Record(context.Background(), load, settings, 1, givens)).Film(nil)

	const scale = float64(width) / film.Width
	renderer := newRenderer()
	look, at := film.Look{Room: scene.Pt(width, height).Mul(1 / scale), Palette: scene.Light()}, time.Duration(0)
	return func() { at += made.Length / frames }, func() image.Image {
		return renderer.Image(made.Frame(at, look).Scene, scale)
	}
}
