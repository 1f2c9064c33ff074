package queuecmd

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// ClientFlags say how the clients of a load behave.
type ClientFlags struct {
	Retries  int           `placeholder:"N" help:"How often a client tries again after a rejection, a timeout or the end of its patience."`
	Backoff  sim.Backoff   `placeholder:"none|fixed:TIME|exp:TIME" help:"Pause before a retry. With exp it is random, up to a time that doubles at each retry."`
	Patience time.Duration `placeholder:"TIME" help:"How long a client waits for an answer. It then gives up without telling the server, which may still do the work."`
	Surge    sim.Surge     `placeholder:"FROM,TO,FACTOR" help:"Multiply the rate of each --class for a while, as in 10s,15s,3."`
}

// Clients returns the clients that the flags describe.
func (f ClientFlags) Clients() sim.Clients {
	return sim.Clients{Retries: f.Retries, Backoff: f.Backoff, Patience: f.Patience}
}

// Apply returns a load with these clients, and with the surge if there is one.
func (f ClientFlags) Apply(load Load) (Load, error) {
	load.Clients = f.Clients()
	if err := load.Clients.Validate(); err != nil {
		return Load{}, flagError(err)
	}
	if f.Retries == 0 && f.Backoff != (sim.Backoff{}) {
		return Load{}, view.Remedy{
			Goal: "use it", Flag: "give --retries, such as --retries 3,", Control: "raise Retries",
		}.For(errors.New("a backoff is the pause before a retry, and there are no retries"))
	}
	load.Summary.clients = describeClients(load.Clients)
	if f.Surge == (sim.Surge{}) {
		return load, nil
	}
	if load.Summary.TraceSummary != nil {
		return Load{}, errors.New("--surge needs --class; a trace has its own arrivals, which --speed makes faster")
	}
	surging, err := load.WithSurge(f.Surge)
	load.Load, load.surge = surging, f.Surge
	load.Summary.clients = slices.Insert(load.Summary.clients, 0,
		fmt.Sprintf("%g times as many from %s to %s", f.Surge.Factor, view.Span(f.Surge.From), view.Span(f.Surge.To)))
	return load, flagError(err)
}

// describeClients returns the phrases that a result's basis has for them.
func describeClients(c sim.Clients) (phrases []string) {
	switch {
	case c.Retries == 1:
		phrases = append(phrases, "1 retry")
	case c.Retries > 1:
		phrases = append(phrases, view.Figure(c.Retries)+" retries")
	}
	if c.Backoff != (sim.Backoff{}) {
		phrases[0] += " with backoff " + c.Backoff.String()
	}
	if c.Patience > 0 {
		phrases = append(phrases, "patience "+view.Span(c.Patience))
	}
	return phrases
}
