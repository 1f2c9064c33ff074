package httpcmd

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
)

// Replay sends a stored request again, as someone who had copied it off the wire
// would: unchanged, or edited under its old signature.
type Replay struct {
	Number *int          `arg:"" optional:"" name:"n" help:"The request's number in http history. By default, the latest that was signed here."`
	After  time.Duration `placeholder:"D" help:"First move the embedded server's clock on by D."`
	Method string        `short:"X" placeholder:"METHOD" help:"Change the method, and keep the signature."`
	URL    string        `name:"url" secret:"" placeholder:"URL" help:"Change the URL. A path alone stays on the same server."`
	Header []string      `short:"H" sep:"none" secret:"" path:"at" placeholder:"'NAME: VALUE'" help:"Replace a header, as in curl: 'NAME:' removes it, 'NAME;' empties it, and @FILE holds one on each line. Repeat it for more."`
	BodyFlags
}

// Title implements [action.Action].
func (r *Replay) Title() string {
	if r.Number == nil {
		return "A replay of the latest request"
	}
	return fmt.Sprintf("A replay of request %d", *r.Number)
}

// Run implements [action.Of].
func (r *Replay) Run(ctx context.Context, env *action.Env) (*Delivery, error) {
	entry, err := Stored(env, r.Number)
	if err != nil {
		return nil, err
	}
	copied := entry.Number
	if r.Edited() {
		if entry, err = r.edit(entry, requestFiles(env)); err != nil {
			return nil, err
		}
	}
	if err := r.check(env, entry); err != nil {
		return nil, err
	}
	client, err := newClient(env, entry)
	if err != nil {
		return nil, err
	}
	defer client.close()
	if err := env.Server.Clock().Advance(r.After); err != nil {
		return nil, err
	}
	if r.Edited() {
		entry.Source, entry.Time = history.Edited, env.Now()
		if entry, err = env.History().Add(entry); err != nil {
			return nil, err
		}
	}
	delivery, err := client.deliver(ctx, entry, 1)
	if err != nil {
		return nil, err
	}
	delivery.Responses[0].Replay, delivery.waited = true, r.After
	delivery.markDuplicates(env, copied)
	delivery.record(env, copied)
	return delivery, nil
}

// check refuses a replay that could not mean what the user takes it to.
func (r *Replay) check(env *action.Env, entry history.Entry) error {
	switch embedded := entry.Draft.ForEmbedded(); {
	case entry.Draft.Incomplete:
		return view.Remedy{Goal: "send it", Flag: "give --data-file or -d", Control: "use Edit and replay"}.
			For(fmt.Errorf("request %d: %w", entry.Number, ErrIncomplete))
	case embedded && !strings.HasPrefix(entry.Signed.URL, env.Server.Origin()+"/"):
		return view.Remedy{
			Goal:    "replay a request",
			Flag:    "start trustbench serve and send to its URL, or use http send --repeat 2,",
			Control: "press Send first",
		}.For(fmt.Errorf("request %d went to the embedded server of another command or window, "+
			"which only that one can reach", entry.Number))
	case r.After != 0 && !embedded:
		return fmt.Errorf("only the embedded server's clock can be moved, and request %d is for another server: "+
			"wait, then replay", entry.Number)
	}
	return nil
}

// Stored returns the request of the history with the given number or, for nil,
// the latest that was signed here. Its errors tell the user what to do.
func Stored(env *action.Env, number *int) (history.Entry, error) {
	if number == nil {
		entry, err := env.History().LastSent()
		if errors.Is(err, history.ErrNoEntry) {
			err = errors.New("there is nothing to replay: an http send must come first, or give the number of an " +
				"imported request")
		}
		return entry, err
	}
	entry, err := env.History().Get(*number)
	if errors.Is(err, history.ErrNoEntry) {
		err = view.Remedy{Goal: "see those that are kept", Flag: "run http history", Control: "open History"}.
			For(fmt.Errorf("there is no request %d", *number))
	}
	return entry, err
}
