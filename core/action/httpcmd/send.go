package httpcmd

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security"
)

const maxRepeat = 10_000

// Send signs a request once and sends it.
type Send struct {
	URL string `arg:"" secret:"" help:"Where to send it. A path alone, such as /transfer, goes to the embedded server."`
	RequestFlags
	Key    string        `placeholder:"ID" help:"The key to sign with. By default, the first of the set."`
	Repeat int           `default:"1" placeholder:"N" help:"Send the same bytes N times in all."`
	Scheme demo.Scheme   `default:"standard" placeholder:"NAME" path:"toml" help:"How to sign: standard (RFC 9421), stripe, slack, standard-webhooks, svix, github, shopify, your own FILE.toml, paper (its checksum, for the demo bank) or off (not at all). The embedded server follows."`
	Skew   time.Duration `placeholder:"D" help:"Date the request by a clock that is D ahead, or behind if D is negative, without asking the server's time."`
	Out    string        `placeholder:"FILE" path:"out" help:"Save the body of the first response, byte for byte, if its status is 2xx."`
	Force  bool          `help:"Replace the file if it exists."`
}

// Title implements [action.Action].
func (s *Send) Title() string { return "A request to " + serverName(s.URL) }

// Run implements [action.Of].
func (s *Send) Run(ctx context.Context, env *action.Env) (*Delivery, error) {
	if s.Repeat < 1 || s.Repeat > maxRepeat {
		return nil, fmt.Errorf("--repeat must be from 1 to %s", view.Figure(maxRepeat))
	}
	if s.Out != "" {
		return s.sendAndSave(ctx, env)
	}
	return s.send(ctx, env)
}

func (s *Send) send(ctx context.Context, env *action.Env) (*Delivery, error) {
	pattern, err := s.pattern(ctx, env, s.URL)
	if err != nil {
		return nil, err
	}
	defer pattern.close()
	if err := pattern.use(s.Scheme); err != nil {
		return nil, err
	}
	sent := pattern.entry
	if s.Scheme.IsFile() {
		sent.SchemeText = pattern.protocol.Webhook.Text()
	}
	sent.Time, sent.Source, sent.Draft.Scheme = env.Now(), history.Sent, string(s.Scheme)
	var key *security.Key
	if s.Scheme != demo.Paper && s.Scheme != demo.Off { // which have none
		if key, err = pattern.key(s.Keys, s.Key); err != nil {
			return nil, err
		}
		sent.Draft.KeyID = key.ID()
	}
	now, err := s.clock(pattern)
	if err != nil {
		return nil, err
	}
	if sent.Signed, err = pattern.protocol.Sign(pattern.next(), key, now); err != nil {
		return nil, err
	}
	if sent, err = env.History().Add(sent); err != nil {
		return nil, err
	}
	delivery, err := pattern.deliver(ctx, sent, s.Repeat)
	if err != nil || !slices.ContainsFunc(delivery.Responses, Response.accepted) {
		sent.Refused = true
		_ = env.History().NoteRefusal(sent) // a history that cannot be written must not cost the user the answer
	}
	if err != nil {
		return nil, err
	}
	delivery.Sent, delivery.skew = sent, s.Skew
	delivery.markDuplicates(env, sent.Number)
	delivery.record(env, sent.Number)
	return delivery, nil
}

// clock returns the time to date the request by: the server's. A skew is from the
// embedded server's clock, which may have been moved, or else from this machine's.
func (s *Send) clock(p *pattern) (time.Time, error) {
	if !p.entry.Draft.ForEmbedded() && (s.Skew != 0 || s.Scheme == demo.Off) {
		return p.env.Now().Add(s.Skew), nil
	}
	ctx, cancel := context.WithTimeout(p.request.Context(), answerTimeout)
	defer cancel()
	now, err := p.serverTime(p.request.WithContext(ctx))
	if err != nil {
		return now, explain(err)
	}
	return now.Add(s.Skew), nil
}
