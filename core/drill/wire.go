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
	"strings"
	"sync"
	"time"

	"github.com/trustbench/trustbench/security"
)

const (
	answerTimeout   = time.Minute
	maxProblemBytes = 4 << 10
	// raceCopies is how many copies of one request the race sends together.
	raceCopies = 20
)

// request is what an attacker sees on the wire.
type request = security.SignedRequest

// answer is what a drill keeps of a response.
type answer struct {
	status int
	code   string // of a problem document
	digest [sha256.Size]byte
}

func (a answer) succeeded() bool { return a.status/100 == 2 || a.status == http.StatusSeeOther }

func (a answer) String() string {
	return strings.TrimSpace(fmt.Sprintf("%d %.40s", a.status, cmp.Or(a.code, http.StatusText(a.status))))
}

func send(ctx context.Context, via http.RoundTripper, r *request) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	response, err := r.Send(ctx, via)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	hash := sha256.New()
	body := io.TeeReader(response.Body, hash)
	got := answer{status: response.StatusCode}
	var problem security.Refusal
	if !got.succeeded() && json.NewDecoder(io.LimitReader(body, maxProblemBytes)).Decode(&problem) == nil {
		got.code = string(problem.Code)
	}
	_, err = io.Copy(io.Discard, body)
	hash.Sum(got.digest[:0])
	return got, err
}

// sendTogether sends raceCopies of a request at the same moment.
func sendTogether(ctx context.Context, via http.RoundTripper, r *request) (accepted int, err error) {
	var answers [raceCopies]answer
	var failures [raceCopies]error
	var senders sync.WaitGroup
	for i := range answers {
		senders.Go(func() { answers[i], failures[i] = send(ctx, via, r) })
	}
	senders.Wait()
	for _, got := range answers {
		if got.succeeded() {
			accepted++
		}
	}
	return accepted, cmp.Or(failures[:]...)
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
