package gateway

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/security"
)

var errWithdrawn = errors.New("the client closed its connection while the request waited")

// A Queue classifies requests by rules, and makes them wait for a worker. It
// stands behind the guard, so a forged or replayed request takes no place in it,
// and a key rule sees only a key that was verified. It is safe for concurrent use.
type Queue struct {
	scheduler  *live.Scheduler
	classifier atomic.Pointer[classifier]
}

// A classifier is rules and their classes, which change together.
type classifier struct {
	rules   *rules.Rules
	classes []scheduling.Class
}

// NewQueue returns an idle queue. It takes its weights from the rules, not from config.
func NewQueue(config live.Config, r *rules.Rules) (*Queue, error) {
	scheduler, err := live.New(config, r.Classes()[0]) // the others join when they have a request
	if err != nil {
		return nil, err
	}
	q := &Queue{scheduler: scheduler}
	if err := q.SetRules(r); err != nil {
		return nil, err
	}
	return q, nil
}

// Scheduler returns what orders the requests, to watch or to configure.
func (q *Queue) Scheduler() *live.Scheduler { return q.scheduler }

func (q *Queue) workers() int { return q.scheduler.Config().Workers }

// Rules returns the rules in force.
func (q *Queue) Rules() *rules.Rules { return q.classifier.Load().rules }

// SetRules classifies by r from the next request on, and takes its weights at once.
func (q *Queue) SetRules(r *rules.Rules) error {
	config := q.scheduler.Config()
	config.Weights = r.Weights()
	if err := q.scheduler.Configure(config); err != nil {
		return err
	}
	q.classifier.Store(&classifier{r, r.Classes()})
	return nil
}

// Wrap returns a handler that passes each request on to next when its turn comes.
func (q *Queue) Wrap(next http.Handler) http.Handler {
	return &live.Handler{
		Scheduler: q.scheduler, Classify: q.classify, Next: next,
		MaxBody: security.DefaultMaxBody, InMemory: heldByGuard, Dropped: refuse,
	}
}

func (q *Queue) classify(r *http.Request) scheduling.Class {
	c := q.classifier.Load()
	if len(c.classes) == 1 { // there are no rules to look at the request
		return c.classes[0]
	}
	request := rules.FromHTTP(r, security.KeyID(r.Context()))
	return c.classes[c.rules.Classify(&request)]
}

// heldByGuard relies on the standard guard, which has read the whole body of
// any request whose key it names.
func heldByGuard(r *http.Request) bool { return security.KeyID(r.Context()) != "" }

func refuse(w http.ResponseWriter, _ *http.Request, cause error) {
	if errors.Is(cause, context.Canceled) {
		cause = errWithdrawn
	}
	refusal := security.Refusal{
		Code:   security.CodeOverloaded,
		Detail: cause.Error() + "; it did not run, and must be signed again to be retried",
	}
	if _, tooLong := errors.AsType[*http.MaxBytesError](cause); tooLong {
		refusal = security.Refusal{Code: security.CodeTooLarge, Detail: security.CodeTooLarge.Error()}
	} else if errors.Is(cause, live.ErrBadBody) {
		refusal = security.Refusal{Code: security.CodeMalformed, Detail: live.ErrBadBody.Error()}
	}
	refusal.Write(w)
}
