package httpcmd

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/security"
)

// pattern is a request that can be made again and again, with the way to its server.
type pattern struct {
	*client
	entry   history.Entry // its draft, and whom to trust
	request *http.Request
	// protocol signs it: at first what the embedded server checks, and for any other the standard.
	protocol demo.Protocol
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
	p := &pattern{client: client, entry: entry, request: request, protocol: demo.Protocol{Name: demo.Standard}}
	if entry.Draft.ForEmbedded() {
		p.protocol = env.Server.Protocol()
	}
	return p, nil
}

// use makes the pattern sign by a scheme.
func (p *pattern) use(scheme demo.Scheme) (err error) {
	p.protocol, err = scheme.Load(p.env.Files)
	return err
}

// key returns a key of a set that the pattern's scheme can sign with. The embedded
// server learns it here, as serve would from the same set.
func (p *pattern) key(file, id string) (*security.Key, error) {
	key, err := signingKey(p.env, file, id)
	if err == nil && p.protocol.Webhook != nil {
		err = p.protocol.Webhook.CheckKey(key)
	}
	if err == nil && p.entry.Draft.ForEmbedded() {
		err = p.env.Server.Trust(key)
	}
	return key, err
}

// next returns the request with a body that has not been read. For the demo bank
// that body is given the id which the scheme's maker would put there.
func (p *pattern) next() *http.Request {
	r := p.request.WithContext(p.request.Context())
	r.Body, _ = p.request.GetBody() // a string's reader cannot fail
	if hook := p.protocol.Webhook; hook != nil && p.entry.Draft.ForEmbedded() {
		r.Body = io.NopCloser(bytes.NewReader(hook.AddID([]byte(p.entry.Draft.Body))))
	}
	return r
}

// unsigned is the [drill.Maker] of the request as it is.
func (p *pattern) unsigned() (*security.SignedRequest, error) { return security.Capture(p.next()) }

// signed returns the maker of requests under a key, dated by the server's clock. Each is
// fresh: it has a new nonce or id, or else a date that no other has had.
func (p *pattern) signed(key *security.Key) drill.Maker {
	return p.awaitingNewDate(p.maker(p.protocol.Fresh(), key))
}

func (p *pattern) maker(sign demo.SignFunc, key *security.Key) drill.Maker {
	return func() (*security.SignedRequest, error) {
		now, err := p.serverTime(p.request)
		if err != nil {
			return nil, err
		}
		return sign(p.next(), key, now)
	}
}

// knownByDate reports whether only their dates tell the pattern's requests apart.
func (p *pattern) knownByDate() bool {
	hook := p.protocol.Webhook
	return hook != nil && hook.Tick() > 0 && !hook.HasID([]byte(p.entry.Draft.Body))
}

// awaitingNewDate lets the clock reach its next date before a request that is known
// by its date. An earlier date may have been used by an earlier command.
func (p *pattern) awaitingNewDate(next drill.Maker) drill.Maker {
	if !p.knownByDate() || p.entry.Draft.ForEmbedded() {
		return next
	}
	return func() (*security.SignedRequest, error) {
		tick := p.protocol.Webhook.Tick()
		time.Sleep(time.Until(time.Now().Truncate(tick).Add(tick)))
		return next()
	}
}

// serverTime asks a server other than the embedded one only once, and a webhook's
// receiver never, since it has no clock to tell.
func (p *pattern) serverTime(r *http.Request) (time.Time, error) {
	switch {
	case p.entry.Draft.ForEmbedded():
		return p.env.Server.Clock().Now(), nil
	case p.protocol.Webhook != nil:
		return p.env.Now(), nil
	}
	return p.clocks.ServerTime(r)
}

// summary names the request in a question to the user.
func (p *pattern) summary() string {
	return p.request.Method + " " + p.entry.Draft.Policy().URL(p.entry.Draft.URL)
}
