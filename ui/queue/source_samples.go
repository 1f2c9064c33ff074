package queue

import (
	"time"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/ui/desk"
)

// newSamples returns the ready-made loads. They can be changed like the user's own, which they leave alone.
func newSamples(d *desk.Desk) []source {
	flood := *command.New[queuecmd.Sim]()
	storm := flood

	flood.Class = []sim.Stream{{Name: "customer", Level: 1, Rate: 60}, {Name: "crawler", Rate: 2000}}

	storm.Class, storm.Timeout = []sim.Stream{{Name: "customer", Level: 1, Rate: 80}}, 2*time.Second
	storm.ClientFlags = queuecmd.ClientFlags{
		Retries: 3, Patience: 300 * time.Millisecond,
		Surge: sim.Surge{From: 10 * time.Second, To: 15 * time.Second, Factor: 2},
	}
	return []source{
		newSample(d, "flood", "Sample: a flood", flood), newSample(d, "storm", "Sample: a retry storm", storm),
	}
}

func newSample(d *desk.Desk, name, title string, a queuecmd.Sim) *loadSource {
	s := &loadSource{sourceSettings: newSourceSettings(d.Prefs, name, title, slowSpeed), sim: a}
	if a.Surge != (sim.Surge{}) { // the storm is fifo's, and takes many seconds to come
		s.beside = scheduling.FIFO
		if !s.speedChosen {
			s.speed, s.speedChosen = 1, true
		}
	}
	s.build(d, button(d, "Reset the sample", nil, "Go back to the settings that this sample came with.", func() {
		s.set(a)
		s.form.Commit()
	}))
	s.set(a) // in place of what its fields remember
	return s
}
