package drill

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// RaceCopies is how many copies of one request the race sends together.
const RaceCopies = 20

const (
	answerTimeout = time.Minute
	// keptBytes is how much of an answer's body is kept, as a problem document or as evidence.
	keptBytes = 4 << 10
	// connectPatience is how long a race waits for all its connections. Some
	// servers take only one at a time.
	connectPatience = time.Second
)

// request is what an attacker sees on the wire.
type request = security.SignedRequest

type digest = [sha256.Size]byte

// answer is what a drill keeps of a response. Only its body holds the server's
// own words, which may be secret.
type answer struct {
	connected bool          // so the request may have arrived
	status    int           // 0 for silence
	code      security.Code // of a problem document, if it is one of the guard's
	digest    digest        // of the body
	body      []byte        // its start
	cut       bool          // there was more of it
	failure   error         // why there is no answer, or no whole body
}

func (a answer) succeeded() bool { return a.status/100 == 2 || a.status == http.StatusSeeOther }

// verdict judges a request that should not have run by its answer alone.
func (a answer) verdict() Verdict {
	switch {
	case a.succeeded():
		return AcceptedAgain
	case a.status/100 == 4 && !a.putOff():
		return Refused
	case a.status == http.StatusMovedPermanently, a.status == http.StatusTemporaryRedirect,
		a.status == http.StatusPermanentRedirect:
		return Refused // it was sent elsewhere, as a path with one more slash often is
	}
	return Inconclusive
}

// putOff reports whether the request was not judged, or not yet. That nothing has
// changed then proves nothing: a rate limit must not pass for protection against replay.
func (a answer) putOff() bool {
	switch a.status {
	case http.StatusRequestTimeout, http.StatusTooManyRequests,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	case 0:
		return !a.connected || errors.Is(a.failure, context.DeadlineExceeded)
	}
	return false
}

func (a answer) like(b answer) bool { return a.status == b.status && a.code == b.code }

func (a answer) String() string {
	if a.status == 0 {
		return "no answer (" + mask.Message(a.failure.Error()) + ")"
	}
	return strings.TrimSpace(fmt.Sprintf("%d %s", a.status, cmp.Or(string(a.code), http.StatusText(a.status))))
}

func send(ctx context.Context, via http.RoundTripper, r *request) answer {
	return sendKeeping(ctx, via, r, keptBytes)
}

func sendKeeping(ctx context.Context, via http.RoundTripper, r *request, keep int64) (got answer) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	ctx = httptrace.WithClientTrace(ctx,
		&httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { got.connected = true }})
	response, err := r.Send(ctx, via)
	if err != nil {
		got.failure = err
		return got
	}
	defer response.Body.Close()
	got.status = response.StatusCode
	hash := sha256.New()
	body := io.TeeReader(response.Body, hash)
	if got.body, got.failure = io.ReadAll(io.LimitReader(body, keep)); got.failure == nil {
		var rest int64
		rest, got.failure = io.Copy(io.Discard, body)
		got.cut = rest > 0
	}
	hash.Sum(got.digest[:0])
	var problem security.Refusal
	if !got.succeeded() && json.Unmarshal(got.body, &problem) == nil && problem.Code.Known() {
		got.code = problem.Code
	}
	return got
}

// raceAnswers are the answers to the copies of one request.
type raceAnswers []answer

// sendTogether connects for each copy first, and then sends all at the same moment.
// Handshakes would otherwise spread them over more time than most races last.
func sendTogether(ctx context.Context, via http.RoundTripper, r *request) raceAnswers {
	connecting, start := context.WithTimeout(ctx, connectPatience)
	defer start()
	var connected atomic.Int32
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) {
		if connected.Add(1) == RaceCopies {
			start()
		}
		<-connecting.Done()
	}})
	answers := make(raceAnswers, RaceCopies)
	var senders sync.WaitGroup
	for i := range answers {
		senders.Go(func() { answers[i] = send(ctx, via, r) })
	}
	senders.Wait()
	return answers
}

// judged returns the answers that have a verdict.
func (as raceAnswers) judged(verdict Verdict) raceAnswers {
	return slices.DeleteFunc(slices.Clone(as), func(a answer) bool { return a.verdict() != verdict })
}

// best returns the answer that is likeliest to be that of a copy which ran.
func (as raceAnswers) best() answer {
	return slices.Concat(as.judged(AcceptedAgain), as.judged(Inconclusive), as)[0]
}

// clone returns a copy that can be altered.
func clone(r *request) *request {
	altered := *r
	altered.Header, altered.Body = r.Header.Clone(), bytes.Clone(r.Body)
	return &altered
}

// ErrHonestRefused means that a request which should have run did not. A server
// that refuses everything would pass every drill, so none is judged.
var ErrHonestRefused = errors.New("the original request must succeed before a drill can prove anything")

func honestRefused(got answer) error {
	return fmt.Errorf("%w, but it got %s", ErrHonestRefused, got)
}

// Judge says what a status alone shows of a copy's fate.
func Judge(status int) Verdict { return answer{status: status}.verdict() }
