package stage

import (
	"slices"
	"time"

	"github.com/trustbench/trustbench/security"
)

// forever is later than anything in a story, and near enough for a [time.Duration] to reach it.
const forever = 100 * 365 * day

type span struct{ from, until time.Time }

func (s span) length() time.Duration { return s.until.Sub(s.from) }

// A lifetime is when a request passes the time check, and when the guard knows it for a copy.
type lifetime struct {
	sent       time.Time
	valid      span // empty if that is not known
	expires    bool
	remembered []span
	remembers  bool // the guard has the check for a new request
	restarted  bool // which cut its memory short
	// distrusted is the time after a restart in which the guard refuses it, for want of memory.
	distrusted span
	gaps       []span // in which it has run, is valid, and would be taken for new
}

// late reports whether the request was old when it was sent. A date in whole seconds is not.
func (l *lifetime) late() bool { return l.expires && l.sent.Sub(l.valid.from) >= time.Second }

// memory returns when a kept request is remembered, by the rows before one.
func (d *Diagram) memory(kept, before int) (spans []span) {
	nonce := d.rows[kept].Request.Nonce
	for i := kept; i < before; i++ {
		r := &d.rows[i]
		trace := r.trace()
		if trace != nil && !trace.RememberedUntil.IsZero() && (nonce == "" || trace.Nonce == nonce) {
			spans = append(spans, span{r.At, trace.RememberedUntil})
		}
		for j := range spans {
			if r.Kind == Restart && spans[j].until.After(r.At) {
				spans[j].until = r.At
			}
		}
	}
	return spans
}

// lifetime returns that of a kept request, by the rows before one. The memory that
// the last of them left behind is shown only if it is the first, since it is not what that copy met.
func (d *Diagram) lifetime(kept, before int) lifetime {
	l := lifetime{sent: d.rows[kept].At}
	trace, guarded := d.witness(kept)
	if !guarded || trace != nil && trace.Checks[0].Verdict == security.Absent {
		l.valid = span{l.sent, l.sent.Add(forever)}
	} else if trace != nil && !trace.ValidUntil.IsZero() {
		l.valid, l.expires = span{latest(l.sent, trace.ValidFrom), trace.ValidUntil}, true
		if trace.Created.Before(l.sent) {
			l.valid.from = trace.Created
		}
	}
	l.remembers = guarded && (trace == nil || trace.Checks[newLane-timeLane].Verdict != security.Absent)
	l.remembered = d.memory(kept, before)
	if before > kept && d.rows[before-1].travels() {
		if earlier := d.memory(kept, before-1); len(earlier) > 0 {
			l.remembered = earlier
		}
	}
	var open time.Time // from when a copy would be a replay
	for i := kept; i < before; i++ {
		r := &d.rows[i]
		if open.IsZero() && r.Kind != Forgery && d.ran(r.Event) > 0 {
			open = latest(r.At, l.valid.from)
		}
		if n := len(l.remembered); r.Kind == Restart && n > 0 && l.remembered[n-1].until.Equal(r.At) {
			l.restarted = true
			if trace != nil && trace.RefusesForgotten {
				l.distrusted = span{r.At, l.valid.until}
			}
		}
	}
	if !open.IsZero() && (len(l.remembered) > 0 || !l.remembers) {
		l.findGaps(open)
	}
	return l
}

// witness returns the last trace that read the seal of a kept request, since a guard's window may
// have changed in between. It also reports whether any guard saw the request or a copy.
func (d *Diagram) witness(kept int) (trace *security.Trace, guarded bool) {
	for i := kept; i < len(d.rows) && d.rows[i].kept == kept; i++ {
		seen := d.rows[i].trace()
		guarded = guarded || seen != nil
		if seen != nil && seen.Covered != 0 && (trace == nil || seen.Created.Equal(trace.Created)) {
			trace = seen
		}
	}
	return trace, guarded
}

func (l *lifetime) findGaps(from time.Time) {
	closed := append(slices.Clone(l.remembered), span{l.valid.until, l.valid.until})
	if l.distrusted.length() > 0 {
		closed[len(closed)-1] = l.distrusted
	}
	for _, s := range closed {
		if gap := (span{from, earliest(s.from, l.valid.until)}); gap.length() > 0 {
			l.gaps = append(l.gaps, gap)
		}
		from = latest(from, s.until)
	}
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func earliest(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
