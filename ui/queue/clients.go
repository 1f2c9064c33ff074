package queue

import (
	"errors"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/ui/form"
)

// clientFields adds how the clients of a load or a trace behave: the usual settings, and the rarer ones.
func clientFields(f *form.Form, c *queuecmd.ClientFlags) (usual, rare []*form.Field) {
	patience := form.Optional(form.Span(time.Nanosecond)).Like("no end")
	parseBackoff := func(text string) (b sim.Backoff, err error) {
		err = b.UnmarshalText([]byte(strings.ReplaceAll(text, " ", "")))
		return b, err
	}
	usual = []*form.Field{
		form.Slider(f, "Retries", &c.Retries, form.Whole(0, sim.MaxRetries), 0, 1, 2, 3, 5, 10),
		form.Slider(f, "Patience", &c.Patience, patience, millis(0, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10000)...),
	}
	rare = []*form.Field{
		form.Entry(f, "Backoff", &c.Backoff, form.Optional(textKind(parseBackoff, "none"))).
			Hint("The pause before a retry: fixed:100ms, or exp:100ms for a random one that doubles.").
			Check(func() error {
				if c.Retries == 0 && c.Backoff != (sim.Backoff{}) {
					return errors.New("it needs Retries; raise that, or clear this")
				}
				return nil
			}),
	}
	return usual, rare
}

// surgeFields adds a surge that begins within a load's duration. Its factor is 1 while there is none.
func surgeFields(f *form.Form, surge *sim.Surge, duration *time.Duration) []*form.Field {
	unlessNone := func(right func() bool, problem string) func() error {
		return func() error {
			if surge.Factor == 1 || right() {
				return nil
			}
			return errors.New(problem)
		}
	}
	return []*form.Field{
		form.Slider(f, "Surge ×", &surge.Factor, form.Number(0, sim.MaxSurge), 1, 1.5, 2, 3, 5, 10, 20).
			Hint("Multiplies the arrivals between these two times."),
		form.Entry(f, "Surge from", &surge.From, form.Span(0)).
			Check(unlessNone(func() bool { return surge.From < *duration }, "it must be before the load ends")),
		form.Entry(f, "Surge until", &surge.To, form.Span(0)).
			Check(unlessNone(func() bool { return surge.From < surge.To }, "it must be after the surge begins")),
	}
}

// noSurge is how the fields stand while a load has no surge.
func noSurge() sim.Surge { return sim.Surge{From: 10 * time.Second, To: 15 * time.Second, Factor: 1} }

func tenantsField(f *form.Form, run *queuecmd.RunFlags) *form.Field {
	return form.Switch(f, "List the busiest tenants", &run.ByTenant)
}
