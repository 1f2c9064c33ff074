package httpcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security"
)

func (d *Drill) attackService(ctx context.Context, env *action.Env) (*DrillReport, error) {
	drills, err := drill.Named(drill.ForServices(), d.Only...)
	if err != nil {
		return nil, err
	}
	entry, err := d.original(env)
	if err != nil {
		return nil, err
	}
	pattern, err := newPattern(ctx, env, entry)
	if err != nil {
		return nil, err
	}
	defer pattern.close()
	service, err := d.service(ctx, pattern)
	if err != nil {
		return nil, err
	}
	if err := service.Check(drills); err != nil {
		return nil, err
	}
	if !d.Yes && !entry.Draft.ForEmbedded() {
		if err := askToDrill(env, pattern.summary(), drills, service.MostRuns(drills)); err != nil {
			return nil, err
		}
	}
	outcomes, err := service.Run(ctx, drills, drillProgress(env, len(drills)))
	if err != nil {
		return nil, pattern.explain(err)
	}
	if !slices.ContainsFunc(outcomes, func(o drill.Outcome) bool { return o.Verdict != drill.NotApplicable }) {
		return nil, fmt.Errorf("the request ran, but no chosen drill applies to this service. %s", outcomes[0].Detail)
	}
	return &DrillReport{Drills: outcomes, Probed: d.Probe != "", service: serverName(entry.Draft.URL)}, nil
}

// askToDrill warns how often the request may run.
func askToDrill(env *action.Env, request string, drills []drill.Drill, mostRuns int) error {
	risk := fmt.Sprintf("may run up to %d times", mostRuns)
	if slices.ContainsFunc(drills, func(d drill.Drill) bool { return d.Name == drill.Race }) {
		risk += fmt.Sprintf(", %d of them at once", drill.RaceCopies)
	}
	const question = "This really sends %s, and copies with the body, the URL or a header slightly changed. It %s. Go on?"
	if !env.Confirm(fmt.Sprintf(question, request, risk)) {
		return view.Remedy{Goal: "agree", Flag: "add --yes"}.
			For(fmt.Errorf("nothing was sent: a drill repeats a real request, which %s", risk))
	}
	return nil
}

func (d *Drill) service(ctx context.Context, p *pattern) (service drill.Service, err error) {
	service = drill.Service{Transport: p.transport, Window: d.Wait}
	if service.Request, err = p.unsigned(); err != nil {
		return service, err
	}
	var key *security.Key
	if d.Key != "" {
		if key, err = p.key(cmp.Or(d.Keys, p.entry.Draft.KeyFile), d.Key); err != nil {
			return service, err
		}
		service.Signed, service.Forged = p.signed(key), p.forged(key)
	}
	if d.Probe != "" {
		if service.Probe, err = p.probe(ctx, strings.TrimSpace(d.Probe), key); err != nil {
			return service, fmt.Errorf("the probe: %w", err)
		}
	}
	return service, nil
}

// original returns the request to attack with.
func (d *Drill) original(env *action.Env) (history.Entry, error) {
	var none history.Entry
	switch {
	case d.Redis != "" || d.Scheme != demo.Standard:
		return none, errors.New("--scheme and --redis are for the demo banks; leave them out to drill your own service")
	case d.Keys != "" && d.Key == "":
		return none, errors.New("a drill signs only with a key that you name: add --key ID")
	case d.Wait < 0:
		return none, errors.New("the wait cannot be negative")
	case d.Request == nil:
		return d.entry(env, d.URL)
	case d.URL != "" || d.given():
		return none, errors.New("--request takes the URL, method, headers and body from the history; leave them out")
	}
	entry, err := Stored(env, d.Request)
	if err == nil && d.CACert != "" {
		entry.Authorities, err = readAuthorities(env, d.CACert)
	}
	return entry, err
}

// probe returns the maker of a GET to target. Only on the request's own origin
// does it carry the request's headers and a signature.
func (p *pattern) probe(ctx context.Context, target string, key *security.Key) (drill.Maker, error) {
	draft := history.Draft{Method: http.MethodGet, URL: target}
	switch to := p.request.URL; {
	case draft.ForEmbedded():
		draft.URL = to.Scheme + "://" + to.Host + target
	case p.entry.Draft.ForEmbedded():
		return nil, errors.New("the request goes to the embedded server, so give a path alone, such as /accounts")
	}
	request, err := newRequest(ctx, draft, p.env.Server)
	if err != nil {
		return nil, err
	}
	if request.URL.Scheme == p.request.URL.Scheme && strings.EqualFold(request.URL.Host, p.request.URL.Host) {
		request.Host, request.Header = p.request.Host, p.request.Header.Clone()
		for _, name := range []string{
			"Content-Type", "Content-Encoding", "Idempotency-Key",
			"X-Http-Method-Override", "X-Http-Method", "X-Method-Override",
		} {
			request.Header.Del(name) // these would make it something other than a plain GET
		}
	} else {
		key = nil
	}
	probe := &pattern{client: p.client, entry: p.entry, request: request}
	if key == nil {
		return probe.unsigned, nil
	}
	return probe.signed(key), nil
}
