package httpcmd

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/history"
)

// Replay sends a stored request again, as someone who had copied it off the wire
// would: unchanged, or edited under its old signature.
type Replay struct {
	Number *int          `arg:"" optional:"" name:"n" help:"The request's number in http history. By default, the latest that was signed here."`
	After  time.Duration `placeholder:"D" help:"First move the embedded server's clock on by D."`
	Method string        `short:"X" placeholder:"METHOD" help:"Change the method, and keep the signature."`
	URL    string        `name:"url" secret:"" placeholder:"URL" help:"Change the URL. A path alone stays on the same server."`
	Header []string      `short:"H" sep:"none" secret:"" placeholder:"'NAME: VALUE'" help:"Replace a header; with no value, remove it. Repeat it for more."`
	Data   *string       `short:"d" secret:"body" placeholder:"BODY" help:"Change the body."`
}

// Run implements [action.Action].
func (r *Replay) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	entry, err := Stored(env, r.Number)
	if err != nil {
		return nil, err
	}
	edited := r.Method != "" || r.URL != "" || r.Header != nil || r.Data != nil
	if edited {
		if entry, err = r.edit(entry); err != nil {
			return nil, err
		}
	}
	if err := r.check(env, entry); err != nil {
		return nil, err
	}
	courier, err := newCourier(env, entry)
	if err != nil {
		return nil, err
	}
	defer courier.close()
	if err := env.Server.Clock().Advance(r.After); err != nil {
		return nil, fmt.Errorf("--after: %w", err)
	}
	if edited {
		entry.Source, entry.Time = history.Edited, env.Now()
		if entry, err = env.History().Add(entry); err != nil {
			return nil, err
		}
	}
	delivery, err := courier.deliver(ctx, entry, 1)
	if err != nil {
		return nil, err
	}
	delivery.Responses[0].Replay = true
	return delivery, nil
}

// check refuses a replay that could not mean what the user takes it to.
func (r *Replay) check(env *action.Env, entry history.Entry) error {
	switch embedded := entry.Draft.ForEmbedded(); {
	case embedded && !strings.HasPrefix(entry.Signed.URL, env.Server.Origin()+"/"):
		return fmt.Errorf("request %d went to the embedded server of another command or window, which only that one can reach: "+
			"start trustbench serve and send to its URL, or replay within one command with http send --repeat 2", entry.Number)
	case r.After != 0 && !embedded:
		return fmt.Errorf("--after moves only the embedded server's clock, and request %d is for another server: wait, then replay", entry.Number)
	}
	return nil
}

// Stored returns the request of the history with the given number or, for nil,
// the latest that was signed here. Its errors tell the user what to do.
func Stored(env *action.Env, number *int) (history.Entry, error) {
	if number == nil {
		entry, err := env.History().LastSent()
		if errors.Is(err, history.ErrNoEntry) {
			err = errors.New("there is nothing to replay: an http send must come first, or give the number of an imported request")
		}
		return entry, err
	}
	entry, err := env.History().Get(*number)
	if errors.Is(err, history.ErrNoEntry) {
		err = fmt.Errorf("there is no request %d; http history lists those that are kept", *number)
	}
	return entry, err
}

// edit changes the request on the wire, and its draft to match.
func (r *Replay) edit(entry history.Entry) (history.Entry, error) {
	if r.Method != "" {
		if err := checkMethod(r.Method); err != nil {
			return entry, err
		}
		entry.Draft.Method = strings.ToUpper(r.Method)
		entry.Signed.Method = entry.Draft.Method
	}
	if r.Data != nil {
		entry.Draft.Body, entry.Signed.Body = *r.Data, []byte(*r.Data)
	}
	if r.URL != "" {
		if err := retarget(&entry, strings.TrimSpace(r.URL)); err != nil {
			return entry, fmt.Errorf("--url: %w", err)
		}
	}
	return entry, replaceHeaders(&entry, r.Header)
}

func retarget(entry *history.Entry, target string) error {
	if err := CheckURL(target); err != nil {
		return err
	}
	target = strings.ReplaceAll(target, " ", "%20") // a request line ends at a space
	if !strings.HasPrefix(target, "/") {
		entry.Draft.URL, entry.Signed.URL = target, target
		return nil
	}
	old, err := url.Parse(entry.Signed.URL)
	if err != nil {
		return errors.Unwrap(err)
	}
	entry.Signed.URL = old.Scheme + "://" + old.Host + target
	if entry.Draft.ForEmbedded() {
		entry.Draft.URL = target
	} else {
		entry.Draft.URL = entry.Signed.URL
	}
	return nil
}

// replaceHeaders may touch the signature's own headers, which a draft may not hold.
func replaceHeaders(entry *history.Entry, lines []string) error {
	if entry.Signed.Header == nil {
		entry.Signed.Header = make(http.Header)
	}
	replaced := make(map[string]bool)
	for i, line := range lines {
		name, value, err := parseHeader(line)
		if err == nil && (name == "Content-Length" || name == "Transfer-Encoding") {
			err = fmt.Errorf("%s follows from the body; leave it out", name)
		}
		if err != nil {
			return fmt.Errorf("header %d: %w", i+1, err)
		}
		if !replaced[name] {
			replaced[name] = true
			entry.Signed.Header.Del(name)
			entry.Draft.Headers = slices.DeleteFunc(entry.Draft.Headers, func(line string) bool {
				old, _, _ := parseHeader(line)
				return old == name
			})
		}
		if name == "Host" {
			entry.Signed.Host = value
		} else if value != "" {
			entry.Signed.Header.Add(name, value)
		}
		if value != "" && !computed(name) {
			entry.Draft.Headers = append(entry.Draft.Headers, line)
		}
	}
	return nil
}
