package httpcmd

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/security"
)

const maxRepeat = 10_000

// Send signs a request once and sends it.
type Send struct {
	URL string `arg:"" secret:"" help:"Where to send it. A path alone, such as /transfer, goes to the embedded server."`
	RequestFlags
	Key    string        `placeholder:"ID" help:"The key to sign with. By default, the first of the set."`
	Repeat int           `default:"1" placeholder:"N" help:"Send the same bytes N times in all."`
	Scheme string        `enum:"standard,paper,off" default:"standard" help:"How to sign: standard (RFC 9421), paper (its checksum, for the demo bank) or off (not at all). The embedded server follows."`
	Skew   time.Duration `placeholder:"D" help:"Date the request by a clock that is D ahead, or behind if D is negative, without asking the server's time."`
	Out    string        `placeholder:"FILE" path:"out" help:"Save the body of the first response, byte for byte, if its status is 2xx."`
	Force  bool          `help:"Replace the file if it exists."`
}

// Run implements [action.Action].
func (s *Send) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	if s.Repeat < 1 || s.Repeat > maxRepeat {
		return nil, fmt.Errorf("--repeat must be from 1 to %s", action.Figure(maxRepeat))
	}
	send := s.send
	if s.Out != "" {
		send = s.sendAndSave
	}
	delivery, err := send(ctx, env)
	if err != nil {
		return nil, err
	}
	return delivery, nil
}

func (s *Send) send(ctx context.Context, env *action.Env) (*Delivery, error) {
	draft, err := s.draft(env, s.URL)
	if err != nil {
		return nil, err
	}
	draft.Scheme = s.Scheme
	request, err := newRequest(ctx, draft, env.Server)
	if err != nil {
		return nil, err
	}
	sent := history.Entry{Time: env.Now(), Source: history.Sent}
	sent.Authorities, err = readAuthorities(env, s.CACert)
	if err != nil {
		return nil, err
	}
	courier, err := newCourier(env, draft, sent.Roots())
	if err != nil {
		return nil, err
	}
	defer courier.close()
	key, err := s.key(env, draft)
	if err != nil {
		return nil, err
	}
	if key != nil {
		draft.KeyID = key.ID()
	}
	signed, err := s.sign(env, draft, request, key, courier)
	if err != nil {
		return nil, err
	}
	sent.Draft, sent.Signed = draft, signed
	if sent, err = env.History().Add(sent); err != nil {
		return nil, err
	}
	return courier.deliver(ctx, sent, s.Repeat)
}

// key returns the key to sign with, or nil under a scheme that has none.
func (s *Send) key(env *action.Env, draft history.Draft) (*security.Key, error) {
	if scheme := gateway.Scheme(s.Scheme); scheme == gateway.Paper || scheme == gateway.Off {
		return nil, nil
	}
	return keyFor(env, draft, s.Keys, s.Key)
}

// keyFor returns the key of a set to sign a draft with. The embedded server
// learns it here, as serve would from the same set.
func keyFor(env *action.Env, draft history.Draft, file, id string) (*security.Key, error) {
	key, err := signingKey(env, file, id)
	if err == nil && draft.ForEmbedded() {
		err = env.Server.Trust(key)
	}
	return key, err
}

// sign dates the request by the server's clock. A skew is from the embedded
// server's clock, which may have been moved, or else from this machine's.
func (s *Send) sign(env *action.Env, draft history.Draft, request *http.Request, key *security.Key, c *courier) (*security.SignedRequest, error) {
	scheme := gateway.Scheme(s.Scheme)
	switch {
	case draft.ForEmbedded():
		return scheme.Sign(request, key, env.Server.Clock().Now().Add(s.Skew))
	case s.Skew != 0 || scheme == gateway.Off:
		return scheme.Sign(request, key, env.Now().Add(s.Skew))
	}
	ctx, cancel := context.WithTimeout(request.Context(), answerTimeout)
	defer cancel()
	asker := security.Transport{Signer: security.Signer{Now: env.Now}, Base: c.transport}
	now, err := asker.ServerTime(request.WithContext(ctx))
	if err != nil {
		return nil, explain(err)
	}
	return scheme.Sign(request, key, now)
}
