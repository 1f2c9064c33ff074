package httpcmd

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
)

// ExplainFlags say how [Import] and [History] are to read a request's signature.
type ExplainFlags struct {
	Key    string      `placeholder:"ID" help:"Say whether the signature matches this key."`
	Keys   string      `placeholder:"FILE" path:"keys" help:"The JSON Web Key Set that holds the key. By default, the workspace's own."`
	Scheme demo.Scheme `placeholder:"NAME" path:"toml" help:"Read the signature by this scheme, such as your own FILE.toml. By default, the headers tell."`
}

// An Explanation says what a stored request's signature covers and what it leaves
// open. It repeats no value of the request but its date.
type Explanation struct {
	Request int         `json:"request"`
	Scheme  demo.Scheme `json:"scheme"`
	Over    string      `json:"over,omitempty"` // a webhook scheme's template
	Created time.Time   `json:"created,omitzero"`
	// Covers and Open share out body, time, id, method, host, path and query. Under
	// the standard scheme, a query or a body that is not there is in neither.
	Covers      []string `json:"covers"`
	Open        []string `json:"open"`
	OpenHeaders []string `json:"open_headers"`
	Key         string   `json:"key,omitempty"`
	Matches     *bool    `json:"matches,omitempty"` // nil if it was not checked
	Problem     string   `json:"problem,omitempty"` // why it does not match, or could not be checked

	protocol demo.Protocol
	covered  security.Parts
	hasID    bool
}

// Protocol returns the scheme that the signature was read by.
func (x *Explanation) Protocol() demo.Protocol { return x.protocol }

// An explainer reads signatures as its flags have said.
type explainer struct {
	scheme *demo.Protocol // nil to go by the headers
	key    *security.Key  // nil to check nothing
}

func (f ExplainFlags) explainer(env *action.Env) (e explainer, err error) {
	if f.Scheme == demo.Off {
		return e, errors.New("the scheme off has no signature to read")
	}
	if f.Scheme != "" {
		e.scheme = new(demo.Protocol)
		if *e.scheme, err = f.Scheme.Load(env.Files); err != nil {
			return e, err
		}
	}
	if f.Key == "" && f.Keys == "" {
		return e, nil
	}
	set, err := peekKeys(env, f.Keys)
	if err != nil {
		return e, err
	}
	if all := set.Keys(); f.Key == "" && len(all) > 0 {
		e.key = all[0]
	} else if e.key, _ = set.Key(f.Key); e.key == nil {
		return e, addKey().For(fmt.Errorf("%s: no usable key is named %q", keysPath(env, f.Keys), f.Key))
	}
	return e, nil
}

// keyID is empty if no signature is checked.
func (e explainer) keyID() string {
	if e.key == nil {
		return ""
	}
	return e.key.ID()
}

// Explain returns nil for a request that has no signature of a built-in scheme or of own. It checks no key.
func Explain(entry history.Entry, own demo.Protocol) *Explanation {
	var e explainer
	if entry.SchemeText == "" && own.Name.IsFile() && recognises(own, entry.Signed) {
		e.scheme = &own
	}
	explained, _ := e.explainAll([]history.Entry{entry}) // only a key can be at fault
	return explained[0]
}

// explainAll returns an explanation for each entry, or nil for one without a signature.
// Requests of several schemes may come together, so a key is at fault only if it suits none.
func (e explainer) explainAll(entries []history.Entry) ([]*Explanation, error) {
	var builtin []demo.Protocol
	for _, name := range slices.Backward(demo.Schemes()) {
		protocol, _ := name.Load(nil) // it is built in
		builtin = append(builtin, protocol)
	}
	explained := make([]*Explanation, len(entries))
	var unsuited error
	var checked bool
	for i, entry := range entries {
		if protocol, found := e.protocolOf(entry, builtin); found {
			var err error
			explained[i], err = e.explain(entry, protocol)
			unsuited, checked = cmp.Or(unsuited, err), checked || explained[i].Matches != nil
		}
	}
	if unsuited != nil && !checked {
		return nil, unsuited
	}
	return explained, nil
}

func (e explainer) protocolOf(entry history.Entry, candidates []demo.Protocol) (demo.Protocol, bool) {
	if e.scheme != nil {
		candidates = []demo.Protocol{*e.scheme}
	} else if used, err := signedBy(entry); err == nil {
		candidates = append([]demo.Protocol{used}, candidates...)
	}
	at := slices.IndexFunc(candidates, func(p demo.Protocol) bool { return recognises(p, entry.Signed) })
	return candidates[max(at, 0)], at >= 0
}

func recognises(p demo.Protocol, r *security.SignedRequest) bool {
	switch {
	case p.Webhook != nil:
		return p.Webhook.Recognises(r.Header)
	case p.Name == demo.Paper:
		return !slices.ContainsFunc(paper.Headers(), func(name string) bool { return r.Header.Get(name) == "" })
	}
	return p.Name == demo.Standard && r.HasSignature()
}

// explain returns the explanation, and with it any fault of the key.
func (e explainer) explain(entry history.Entry, protocol demo.Protocol) (*Explanation, error) {
	var s seal
	switch r := entry.Signed; {
	case protocol.Webhook != nil:
		s = webhookSeal(protocol.Webhook, r)
	case protocol.Name == demo.Paper:
		s = paperSeal(r)
	default:
		s = standardSeal(r, e.keyID())
	}
	x := &Explanation{
		Request: entry.Number, Scheme: protocol.Name.Short(), Created: s.created.UTC(), Problem: s.problem,
		Covers: []string{}, Open: []string{}, OpenHeaders: openHeaders(entry.Signed.Header, s.headers),
		protocol: protocol, covered: s.covered, hasID: s.hasID,
	}
	if protocol.Webhook != nil {
		x.Over = protocol.Webhook.Over()
	}
	for _, part := range requestParts() {
		if s.covered.Has(part.bit) {
			x.Covers = append(x.Covers, part.name)
		} else if !s.absent.Has(part.bit) {
			x.Open = append(x.Open, part.name)
		}
	}
	if e.key == nil {
		return x, nil
	}
	x.Key = e.key.ID()
	switch {
	case s.problem != "":
		x.Matches = new(false)
		return x, nil
	case entry.Draft.Incomplete && s.covered.Has(security.PartBody):
		x.Problem = "its body was not recorded whole"
		return x, nil
	}
	return x, x.noteCheck(s.verify(e.key.ForAnyUse()))
}

// noteCheck records how a verification ended, and returns its error if that says nothing of the signature.
func (x *Explanation) noteCheck(err error) error {
	refusal, refused := errors.AsType[*security.Refusal](err)
	switch {
	case err == nil:
		x.Matches = new(true)
	case !refused:
		x.Problem = err.Error()
		return err
	case refusal.Code == security.CodeBadSignature:
		x.Matches = new(false)
	default:
		x.Matches, x.Problem = new(false), refusal.Detail
	}
	return nil
}
