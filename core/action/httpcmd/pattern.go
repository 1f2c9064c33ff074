package httpcmd

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// pattern is a request that can be made again and again.
type pattern struct {
	*courier
	draft   history.Draft
	request *http.Request
}

func newPattern(ctx context.Context, env *action.Env, entry history.Entry) (*pattern, error) {
	request, err := newRequest(ctx, entry.Draft, env.Server)
	if err != nil {
		return nil, err
	}
	courier, err := newCourier(env, entry.Draft, entry.Roots())
	if err != nil {
		return nil, err
	}
	courier.transport.ResponseHeaderTimeout = answerTimeout
	return &pattern{courier: courier, draft: entry.Draft, request: request}, nil
}

// next returns the request with a body that has not been read.
func (p *pattern) next() *http.Request {
	r := p.request.WithContext(p.request.Context())
	r.Body, _ = p.request.GetBody() // a string's reader cannot fail
	return r
}

// signer dates requests by the server's clock, which it asks for once.
func (p *pattern) signer(key *security.Key) *security.Transport {
	return &security.Transport{Signer: security.Signer{Key: key, Now: p.env.Now}, Base: p.transport}
}

// summary names the request without its query, which may hold a credential.
func (p *pattern) summary() string {
	if p.draft.ForEmbedded() {
		return p.request.Method + " " + p.request.URL.EscapedPath()
	}
	to := p.request.URL
	return p.request.Method + " " + (&url.URL{Scheme: to.Scheme, Host: to.Host, Path: to.Path}).String()
}

// explain says what went wrong, without the request's credentials.
func (p *pattern) explain(err error) error {
	if !errors.Is(err, drill.ErrUnfinished) { // else "nothing was sent" would be untrue
		err = explain(err)
	}
	return maskedError{err, mask.Echoes(p.request.URL.String(), p.request.Header, p.draft.Body)}
}
