package httpcmd

import (
	"errors"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/curl"
)

// needsSockets refuses a URL that is not a path on the embedded server, and any Redis.
func needsSockets(url, redis string) error {
	if url = strings.TrimSpace(url); url != "" && !strings.HasPrefix(url, "/") || redis != "" {
		return action.ErrNoSockets
	}
	return nil
}

// NeedsOutside implements [action.Outside].
func (s *Send) NeedsOutside() error { return needsSockets(s.URL, "") }

// NeedsOutside implements [action.Outside].
func (r *Replay) NeedsOutside() error { return needsSockets(r.URL, "") }

// NeedsOutside implements [action.Outside].
func (l *Load) NeedsOutside() error { return needsSockets(l.URL, "") }

// NeedsOutside implements [action.Outside].
func (d *Drill) NeedsOutside() error { return needsSockets(d.URL, d.Redis) }

// NeedsOutside implements [action.Outside].
func (s *Size) NeedsOutside() error { return needsSockets("", s.Redis) }

// NeedsOutside implements [action.Outside].
func (d *Demo) NeedsOutside() error { return needsSockets("", d.Redis) }

// NeedsOutside implements [action.Outside].
func (*Serve) NeedsOutside() error { return action.ErrNotALab }

func refuseHeaderFiles(headers []string) error {
	for _, header := range headers {
		if _, isFile := curl.NamedFile(header); isFile {
			return errors.New("it reads headers from a file, and a scenario holds no header's value")
		}
	}
	return nil
}

// Unshareable implements [action.Personal].
func (f *RequestFlags) Unshareable(*action.Env) error { return refuseHeaderFiles(f.Header) }

// Unshareable implements [action.Personal].
func (r *Replay) Unshareable(*action.Env) error { return refuseHeaderFiles(r.Header) }

var errOwnHistory = errors.New("it works on your own history of requests")

// Unshareable implements [action.Personal].
func (d *Drill) Unshareable(*action.Env) error {
	if len(d.Request) > 0 {
		return errOwnHistory
	}
	return refuseHeaderFiles(d.Header)
}

// Unshareable implements [action.Personal].
func (*History) Unshareable(*action.Env) error { return errOwnHistory }

// Unshareable implements [action.Personal].
func (*Import) Unshareable(*action.Env) error {
	return errors.New("imported requests are for other servers, and may hold credentials")
}

var errOwnKeys = errors.New("it works on your own keys")

// Unshareable implements [action.Personal].
func (*KeyImport) Unshareable(*action.Env) error {
	return errors.New("a scenario is given no secret of yours")
}

// Unshareable implements [action.Personal].
func (*KeyList) Unshareable(*action.Env) error { return errOwnKeys }

// Unshareable implements [action.Personal].
func (*KeyPublic) Unshareable(*action.Env) error { return errOwnKeys }

// Needs implements [action.Dependent]. Each command in a terminal has an embedded server of its own.
func (d *Delivery) Needs() string {
	if !d.Responses[0].Replay || !d.Sent.Draft.ForEmbedded() {
		return ""
	}
	return "This replay needs the demo bank that got the request, so it runs only in a scenario, " +
		"after its http send. In a terminal, add --repeat 2 to that send."
}

// Stores implements [action.Storer].
func (d *Delivery) Stores() action.Stored { return action.Stored{Request: d.Request} }

// Stores implements [action.Storer].
func (k *KeyMade) Stores() action.Stored { return action.Stored{Key: k.ID} }

// RefersTo implements [action.Referrer].
func (r *Replay) RefersTo(env *action.Env) action.Stored {
	if r.Number != nil {
		return action.Stored{Request: *r.Number}
	}
	latest, _ := env.History().LastSent() // without one the replay fails
	return action.Stored{Request: latest.Number}
}

// ReferTo implements [action.Referrer].
func (r *Replay) ReferTo(to action.Stored) { r.Number = &to.Request }

// RefersTo implements [action.Referrer].
func (s *Send) RefersTo(*action.Env) action.Stored { return action.Stored{Key: s.Key} }

// ReferTo implements [action.Referrer].
func (s *Send) ReferTo(to action.Stored) { s.Key = to.Key }

// RefersTo implements [action.Referrer].
func (l *Load) RefersTo(*action.Env) action.Stored { return action.Stored{Key: l.Key} }

// ReferTo implements [action.Referrer].
func (l *Load) ReferTo(to action.Stored) { l.Key = to.Key }

// RefersTo implements [action.Referrer].
func (d *Drill) RefersTo(*action.Env) action.Stored { return action.Stored{Key: d.Key} }

// ReferTo implements [action.Referrer].
func (d *Drill) ReferTo(to action.Stored) { d.Key = to.Key }

// RefersTo implements [action.Referrer].
func (k *KeyRevoke) RefersTo(*action.Env) action.Stored { return action.Stored{Key: k.ID} }

// ReferTo implements [action.Referrer].
func (k *KeyRevoke) ReferTo(to action.Stored) { k.ID = to.Key }

// RepeatableFigures implements [action.Repeatable].
func (*Delivery) RepeatableFigures() []string {
	return []string{"responses.0.status", "responses.0.code", "responses.1.status", "responses.1.code"}
}

// RepeatableFigures implements [action.Repeatable].
func (*DrillReport) RepeatableFigures() []string { return []string{"drills.#", "drills.#.blocked"} }

// RepeatableFigures implements [action.Repeatable].
func (*LoadReport) RepeatableFigures() []string { return []string{"connections"} }

// RepeatableFigures implements [action.Repeatable].
func (*WindowBounds) RepeatableFigures() []string { return []string{"longest_window_s"} }

// RepeatableFigures implements [action.Repeatable].
func (*DemoState) RepeatableFigures() []string { return []string{"scheme", "window_s"} }
