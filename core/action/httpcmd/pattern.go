package httpcmd

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// pattern is a request that can be made again and again, with the way to its server.
type pattern struct {
	*client
	entry   history.Entry // its draft, and whom to trust
	request *http.Request
}

// newPattern connects to nothing yet. The caller closes it.
func newPattern(ctx context.Context, env *action.Env, entry history.Entry) (*pattern, error) {
	request, err := newRequest(ctx, entry.Draft, env.Server)
	if err != nil {
		return nil, err
	}
	client, err := newClient(env, entry)
	if err != nil {
		return nil, err
	}
	return &pattern{client: client, entry: entry, request: request}, nil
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

// unsigned is the [drill.Maker] of the request as it is.
func (p *pattern) unsigned() (*security.SignedRequest, error) { return security.Capture(p.next()) }

// signed returns the maker of the request under a key, dated by the server's clock.
func (p *pattern) signed(key *security.Key) drill.Maker { return p.maker(p.scheme().Sign, key) }

// forged is signed with a secret that the server does not have.
func (p *pattern) forged(key *security.Key) drill.Maker { return p.maker(p.scheme().Forge, key) }

type signFunc func(*http.Request, *security.Key, time.Time) (*security.SignedRequest, error)

func (p *pattern) maker(sign signFunc, key *security.Key) drill.Maker {
	return func() (*security.SignedRequest, error) {
		now, err := p.serverTime(p.request)
		if err != nil {
			return nil, err
		}
		return sign(p.next(), key, now)
	}
}

// scheme is what the embedded server checks at present, and for any other the standard.
func (p *pattern) scheme() demo.Scheme {
	if p.entry.Draft.ForEmbedded() {
		return p.env.Server.Scheme()
	}
	return demo.Standard
}

// serverTime asks a server other than the embedded one only once.
func (p *pattern) serverTime(r *http.Request) (time.Time, error) {
	if p.entry.Draft.ForEmbedded() {
		return p.env.Server.Clock().Now(), nil
	}
	return p.clocks.ServerTime(r)
}

// summary names the request in a question to the user.
func (p *pattern) summary() string {
	return p.request.Method + " " + p.entry.Draft.Policy().URL(p.entry.Draft.URL)
}

// explain says what went wrong, without repeating the request or an answer.
func (p *pattern) explain(err error) error {
	if errors.Is(err, drill.ErrUnfinished) { // where "nothing was sent" would be untrue
		return mask.Error(err)
	}
	return explain(err)
}
