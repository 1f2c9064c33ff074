package httpcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
)

// attackService drills each endpoint in turn, since they may share the state that the probe shows.
func (d *Drill) attackService(ctx context.Context, env *action.Env) (*DrillReport, error) {
	drills, err := drill.Named(drill.All(), d.Only...)
	if err != nil {
		return nil, err
	}
	entries, err := d.originals(env)
	if err != nil {
		return nil, err
	}
	targets := make([]*target, len(entries))
	for i, entry := range entries {
		targets[i] = d.newTarget(ctx, env, entry, drills)
		defer targets[i].close()
	}
	ready := slices.DeleteFunc(slices.Clone(targets), func(t *target) bool { return t.err != nil })
	if !d.Yes {
		if err := askToDrill(env, ready, drills); err != nil {
			return nil, err
		}
	}
	audit := &Audit{Date: env.Now(), Findings: []Finding{}, NotTried: []Untried{}}
	for i, t := range ready {
		begun := make(map[string]bool) // a drill may begin twice
		t.run(ctx, drills, func(d drill.Drill) {
			env.Progress(d.Title, int64(i*len(drills)+len(begun)), int64(len(ready)*len(drills)))
			begun[d.Name] = true
		})
		if err := ctx.Err(); err != nil {
			return nil, cmp.Or(t.err, err)
		}
	}
	if err := noneDrilled(targets); err != nil {
		return nil, err
	}
	report := &DrillReport{Probed: d.Probe != "", Audit: audit}
	for _, t := range targets {
		report.add(t)
	}
	return report, nil
}

// noneDrilled returns an error if no endpoint has a result.
func noneDrilled(targets []*target) error {
	switch first := targets[0]; {
	case slices.ContainsFunc(targets, func(t *target) bool { return t.err == nil }):
		return nil
	case len(targets) == 1:
		return first.err
	default:
		return fmt.Errorf("none of the %d requests could be drilled; request %d: %w", len(targets), first.Request,
			first.err)
	}
}

// askToDrill warns how often the requests may run. It asks nothing about the embedded server.
func askToDrill(env *action.Env, targets []*target, drills []drill.Drill) error {
	const mostListed = 8
	var requests, servers []string
	mostRuns := 0
	for _, t := range targets {
		if !t.pattern.entry.Draft.ForEmbedded() {
			requests, mostRuns = append(requests, t.name()), max(mostRuns, t.service.MostRuns(drills))
			servers = append(servers, t.server)
		}
	}
	if requests == nil {
		return nil
	}
	risk := fmt.Sprintf("may run up to %d times", mostRuns)
	if slices.ContainsFunc(drills, func(d drill.Drill) bool { return d.Name == drill.Race }) {
		risk += fmt.Sprintf(", %d of them at once", drill.RaceCopies)
	}
	sent, subject := requests[0], "It"
	switch slices.Sort(servers); {
	case len(requests) > mostListed:
		sent, subject = fmt.Sprintf("%d requests to %s", len(requests),
			strings.Join(slices.Compact(servers), ", ")), "Each"
	case len(requests) > 1:
		sent, subject = fmt.Sprintf("%d requests (%s)", len(requests), strings.Join(requests, "; ")), "Each"
	}
	const question = "This really sends %s, and copies with the body, the URL or a header slightly " +
		"changed. %s %s. Go on?"
	if !env.Confirm(fmt.Sprintf(question, sent, subject, risk)) {
		return view.Remedy{Goal: "agree", Flag: "add --yes"}.
			For(fmt.Errorf("nothing was sent: a drill repeats a real request, which %s", risk))
	}
	return nil
}

func (d *Drill) checkServiceFlags() error {
	switch {
	case d.Redis != "" || d.Scheme == AllSchemes || d.Scheme == demo.Off:
		return errors.New("--redis, --scheme all and --scheme off are for the demo banks; leave them out to drill " +
			"your own service")
	case d.Keys != "" && d.Key == "":
		return errors.New("a drill signs only with a key that you name: add --key ID")
	case d.Wait < 0 || d.ProbeWait < 0:
		return errors.New("the wait cannot be negative")
	case d.Probe == "" && (d.ProbeField != "" || d.ProbeWait != 0):
		return view.Remedy{Goal: "name one", Flag: "give --probe URL", Control: "fill in Probe"}.
			For(errors.New("the probe's field and wait need a probe"))
	case len(d.Request) > 0 && (d.URL != "" || d.given()):
		return errors.New("--request takes the URL, method, headers and body from the history; leave them out")
	}
	return nil
}

// originals returns the requests to attack with, each once.
func (d *Drill) originals(env *action.Env) (entries []history.Entry, err error) {
	if err := d.checkServiceFlags(); err != nil {
		return nil, err
	}
	if len(d.Request) == 0 {
		entry, err := d.entry(env, d.URL)
		return []history.Entry{entry}, err
	}
	authorities, err := readAuthorities(env, d.CACert)
	if err != nil {
		return nil, err
	}
	for i, number := range d.Request {
		if slices.Contains(d.Request[:i], number) {
			continue
		}
		entry, err := Stored(env, &number)
		if err != nil {
			return nil, err
		}
		if authorities != nil {
			entry.Authorities = authorities
		}
		entries = append(entries, entry)
	}
	return entries, nil
}
