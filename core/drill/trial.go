package drill

import (
	"net/http"
	"time"

	"github.com/trustbench/trustbench/security/stage"
)

// An attempt is a request to a service, and its part in a drill.
type attempt struct {
	*request
	kind    stage.Kind
	change  string    // how it differs from what its owner would send, in a few words
	dated   time.Time // zero unless it was signed here, by a scheme that has a date
	id      string    // a webhook's, masked unless it was made here
	keyless bool      // it lacks the signature of the key that the drills were given
	repeat  bool      // it is a copy of a request that has run
	// age is how far it was backdated, to stand in for one that was held back so long.
	age time.Duration
	// mayBeDropped is set if a sound service may answer it with success and do nothing,
	// as most webhook receivers do with a repeat, so that the sender stops retrying.
	mayBeDropped bool
}

// changed returns the attempt as the eavesdropper sends it on.
func (a attempt) changed(c change) attempt {
	a.request, a.kind, a.change = c.of(a.request), stage.Copy, c.label
	return a
}

// An Effect is what the probe saw of a request. It is empty if there was no probe.
type Effect string

const (
	unchanged   Effect = "unchanged"
	changed     Effect = "changed"
	unexplained Effect = "unexplained" // it changed, but perhaps as the late effect of an earlier request
	probeFailed Effect = "failed"
)

// A trial is what became of an attempt.
type trial struct {
	attempt
	at      time.Time
	answers raceAnswers // one, unless it was a race
	answer              // the best of them
	effect  Effect
	growth  growth
	runs    int // how many of a race's copies ran, if their answers do not tell; else 0
}

// uncounted is the runs of a race whose successes may or may not have run.
const uncounted = -1

// verdict judges a request that should not have run.
func (t trial) verdict() Verdict {
	switch {
	case t.effect == changed:
		return AcceptedAgain
	case t.effect == unchanged && !t.putOff():
		return Refused
	case t.effect == probeFailed, t.effect == unexplained, t.mayBeDropped && t.succeeded():
		return Inconclusive
	}
	return t.answer.verdict()
}

func (t trial) ran() bool { return t.verdict() == AcceptedAgain }

// denied reports whether the answer is one that a failed signature or date gets, and a repeat seldom does.
func (t trial) denied() bool {
	return t.verdict() == Refused &&
		(t.status == http.StatusBadRequest || t.status == http.StatusUnauthorized || t.status == http.StatusForbidden)
}

// ignored reports whether the service answered with success, but did nothing.
func (t trial) ignored() bool { return t.succeeded() && t.effect == unchanged }

// String completes "The request got …".
func (t trial) String() string {
	got := t.answer.String()
	switch {
	case t.effect == changed:
		return got + ", and the probe's answer changed"
	case t.effect == unexplained:
		return got + ", and the probe's answer changed, but perhaps as the late effect of an earlier request"
	case t.effect == probeFailed:
		return got + ", but the probe failed"
	case t.verdict() == Inconclusive && t.succeeded():
		return got + ", which a webhook receiver also answers to a duplicate that it drops"
	case t.verdict() == Inconclusive && t.putOff():
		return got + ", which does not show whether it would run later"
	case t.verdict() == Inconclusive:
		return got + ", which does not show whether it ran"
	case t.effect == unchanged:
		return got + ", and the probe's answer stayed the same"
	}
	return got
}
