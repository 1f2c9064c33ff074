package httpcmd

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// pattern is a request that can be made again and again, with the way to its server.
type pattern struct {
	*courier
	entry   history.Entry // its draft, and whom to trust
	request *http.Request
}

// newPattern connects to nothing yet. The caller closes it.
func newPattern(ctx context.Context, env *action.Env, entry history.Entry) (*pattern, error) {
	request, err := newRequest(ctx, entry.Draft, env.Server)
	if err != nil {
		return nil, err
	}
	courier, err := newCourier(env, entry)
	if err != nil {
		return nil, err
	}
	return &pattern{courier: courier, entry: entry, request: request}, nil
}

// key returns a key of a set to sign with. The embedded server learns it here,
// as serve would from the same set.
func (p *pattern) key(file, id string) (*security.Key, error) {
	key, err := signingKey(p.env, file, id)
	if err == nil && p.entry.Draft.ForEmbedded() {
		err = p.env.Server.Trust(key)
	}
	return key, err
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
	if p.entry.Draft.ForEmbedded() {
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
	return maskedError{err, p.echoes()}
}

// echoes hides the request's credentials in what a server says about it.
func (p *pattern) echoes() *strings.Replacer {
	return mask.Echoes(p.request.URL.String(), p.request.Header, p.entry.Draft.Body)
}
