package httpcmd

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/webhook"
)

// A target is one endpoint on its way through the drills. It ends with outcomes or with an error.
type target struct {
	Endpoint
	pattern  *pattern // nil if the request cannot be made
	service  drill.Service
	outcomes []drill.Outcome
	err      error
}

// newTarget sends nothing. The caller closes it.
func (d *Drill) newTarget(ctx context.Context, env *action.Env, entry history.Entry, drills []drill.Drill) *target {
	t := &target{Endpoint: Endpoint{
		Request: entry.Number, Method: entry.Draft.Method, URL: entry.Draft.Policy().URL(entry.Draft.URL),
		server: serverName(entry.Draft.URL),
	}}
	if t.pattern, t.err = newPattern(ctx, env, entry); t.err != nil {
		return t
	}
	if t.err = d.chooseScheme(t.pattern); t.err != nil {
		return t
	}
	if t.Signed = d.Key != ""; t.Signed || t.pattern.protocol.Webhook != nil {
		t.Scheme = t.pattern.protocol.Name.Short()
	}
	if t.service, t.err = d.service(ctx, t.pattern); t.err == nil {
		t.err = t.service.Check(drills)
	}
	return t
}

func (t *target) close() {
	if t.pattern != nil {
		t.pattern.close()
	}
}

func (t *target) run(ctx context.Context, drills []drill.Drill, begin func(drill.Drill)) {
	if p := t.pattern; p.entry.Draft.ForEmbedded() {
		if t.err = p.env.Server.SetScheme(p.protocol); t.err != nil {
			return
		}
	}
	outcomes, err := t.service.Run(ctx, drills, begin)
	switch {
	case err != nil:
		t.err, t.remedy = explain(err), t.remedyFor(err)
		if t.remedy != (view.Remedy{}) {
			t.err = t.remedy.For(t.err)
		}
	case !slices.ContainsFunc(outcomes, func(o drill.Outcome) bool { return o.Verdict != drill.NotApplicable }):
		t.err = fmt.Errorf("the request ran, but no chosen drill applies to this service. %s", outcomes[0].Detail)
	default:
		t.outcomes = outcomes
		late := slices.ContainsFunc(drills, func(d drill.Drill) bool { return d.Name == drill.LateReplay })
		if late && t.service.NeedsWait() {
			t.remedy = view.Remedy{Goal: "try late-replay", Flag: "give --wait D", Control: "fill in Late replay"}
		}
	}
}

// remedyFor returns the likeliest cure for a run that gave no verdict, if there is one.
func (t *target) remedyFor(err error) view.Remedy {
	blind, refused := errors.Is(err, drill.ErrProbeBlind), errors.Is(err, drill.ErrHonestRefused)
	switch {
	case errors.Is(err, drill.ErrProbeRestless):
		return view.Remedy{
			Goal: "leave the noise out", Flag: "name the part that counts with --probe-field", Control: "fill in Field",
		}
	case (blind || refused) && t.service.Webhook != nil && !t.Signed:
		return view.Remedy{
			Goal: "send a request that is neither old nor known", Flag: "give --key ID",
			Control: "choose a key to sign with",
		}
	case blind && t.service.Webhook != nil: // a receiver may answer a wrong signature with success
		return view.Remedy{
			Goal: "see it run", Flag: "check that --key is the receiver's secret, or give a longer --probe-wait",
			Control: "check that Key is the receiver's secret, or raise Wait",
		}
	case blind:
		return view.Remedy{Goal: "allow for a late effect", Flag: "give a longer --probe-wait", Control: "raise Wait"}
	case refused && !t.pattern.entry.Draft.ForEmbedded():
		return view.Remedy{
			Goal: "have it accepted", Flag: "check that --scheme and --key are the service's own",
			Control: "check that Scheme and Key are the service's own",
		}
	}
	return view.Remedy{}
}

// chooseScheme takes the scheme that was asked for, else the one that the request
// was sent under, else the one whose signature it carries.
func (d *Drill) chooseScheme(p *pattern) (err error) {
	switch entry := p.entry; {
	case d.Scheme != "":
		return p.use(d.Scheme)
	case entry.Draft.ForEmbedded(): // which has a scheme of its own
		return nil
	case entry.Source == history.Sent && demo.Scheme(entry.Draft.Scheme) != demo.Off:
		p.protocol, err = signedBy(entry)
		return err
	}
	header := p.request.Header
	if p.entry.Signed != nil {
		header = p.entry.Signed.Header
	}
	for _, name := range webhook.Names() {
		if hook, _ := webhook.Builtin(name); hook.Recognises(header) {
			return p.use(demo.Scheme(name))
		}
	}
	return nil
}

func (d *Drill) service(ctx context.Context, p *pattern) (service drill.Service, err error) {
	service = drill.Service{
		Transport: p.transport, Policy: p.entry.Draft.Policy(), Webhook: p.protocol.Webhook, Wait: d.Wait,
	}
	if service.Request, err = p.unsigned(); err != nil {
		return service, err
	}
	var key *security.Key
	if d.Key != "" {
		if key, err = p.key(cmp.Or(d.Keys, p.entry.Draft.KeyFile), d.Key); err != nil {
			return service, err
		}
		service.Signer = p.signer(key)
	}
	if d.Probe != "" {
		service.Probe = &drill.Probe{Field: strings.TrimSpace(d.ProbeField), Wait: d.ProbeWait}
		if service.Probe.Request, err = p.probe(ctx, strings.TrimSpace(d.Probe), key); err != nil {
			return service, fmt.Errorf("the probe: %w", err)
		}
	}
	return service, nil
}

func (p *pattern) signer(key *security.Key) *drill.Signer {
	withKey := func(sign demo.SignFunc) func([]byte, time.Time) (*security.SignedRequest, error) {
		return func(body []byte, now time.Time) (*security.SignedRequest, error) {
			r := p.next()
			r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
			return sign(r, key, now)
		}
	}
	var window time.Duration
	if p.entry.Draft.ForEmbedded() {
		window = p.env.Server.Window()
	}
	fresh, forge := p.protocol.Fresh(), p.protocol.Forge
	if p.protocol.Webhook != nil { // so that a forgery takes no honest request's date
		forge = func(r *http.Request, key *security.Key, now time.Time) (*security.SignedRequest, error) {
			impostor, err := security.GenerateKey(key.ID(), key.Algorithm())
			if err != nil {
				return nil, err
			}
			return fresh(r, impostor, now)
		}
	}
	return &drill.Signer{
		Sign: withKey(fresh), Forge: withKey(forge), Window: p.protocol.Window(window),
		Now: func() (time.Time, error) { return p.serverTime(p.request) },
	}
}

// probe returns the maker of a GET to target. Only on the request's own origin does it carry
// the request's headers and a signature, though not a webhook's, which a receiver's other pages do not take.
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
	probe := &pattern{client: p.client, entry: p.entry, request: request, protocol: p.protocol}
	probe.entry.Draft.Body = ""
	if key == nil || p.protocol.Webhook != nil && !p.entry.Draft.ForEmbedded() {
		return probe.unsigned, nil
	}
	return probe.signed(key), nil
}
