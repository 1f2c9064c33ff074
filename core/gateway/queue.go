package gateway

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/trustbench/trustbench/core/gateway/metrics"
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
	names   map[string]bool // of the classes
}

func newClassifier(r *rules.Rules) *classifier {
	c := &classifier{rules: r, classes: r.Classes(), names: make(map[string]bool)}
	for _, class := range c.classes {
		c.names[class.Name] = true
	}
	return c
}

// NewQueue returns an idle queue. It takes its weights and reserves from the rules, not from config.
func NewQueue(config live.Config, r *rules.Rules) (*Queue, error) {
	scheduler, err := live.New(config, r.Classes()[0]) // the others join when they have a request
	if err != nil {
		return nil, err
	}
	q := &Queue{scheduler: scheduler}
	q.classifier.Store(newClassifier(rules.None()))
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

// SetRules classifies by r from the next request on, and takes its weights and reserves at
// once. Requests that wait keep their classes and places. The counts of a class that r
// lacks stay until the next change, so that they can still be read.
func (q *Queue) SetRules(r *rules.Rules) error {
	config := q.scheduler.Config()
	config.Weights = r.Weights()
	return q.Configure(config, r)
}

// Configure is [Queue.SetRules] with other settings, weights included. If they do not
// go with the rules' reserves, nothing changes.
func (q *Queue) Configure(config live.Config, r *rules.Rules) error {
	config.Reserves = r.Reserves()
	if err := q.scheduler.Configure(config); err != nil {
		return err
	}
	next := newClassifier(r)
	last := q.classifier.Swap(next)
	q.scheduler.Forget(func(name string) bool { return !next.names[name] && !last.names[name] })
	return nil
}

// Wrap returns a handler that passes each request on to next when its turn comes.
func (q *Queue) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := replyOf(w)
		join := func(r *http.Request) scheduling.Class {
			class := q.classify(r)
			answer.beginWait(class.Name)
			return class
		}
		handler := live.Handler{
			Scheduler: q.scheduler, Classify: join, Tenant: q.tenant, Next: next,
			MaxBody: security.DefaultMaxBody, InMemory: heldByGuard, Dropped: refuse,
		}
		handler.ServeHTTP(w, r)
	})
}

// state returns the classes of the rules in force, then those of earlier rules
// that still have counts.
func (q *Queue) state() metrics.Queue {
	now, c := q.scheduler.Snapshot(0), q.classifier.Load()
	state := metrics.Queue{
		Policy: now.Config.Policy, Workers: now.Config.Workers, Capacity: now.Config.Capacity,
		Timeout: now.Config.Timeout, Running: now.Busy, Overloaded: now.Overloaded,
	}
	classes, counts := slices.Clone(c.classes), make(map[string]scheduling.Counts)
	for _, seen := range now.Classes {
		counts[seen.Class.Name] = seen.Counts
		if !c.names[seen.Class.Name] {
			classes = append(classes, seen.Class)
		}
	}
	for _, class := range classes {
		state.Classes = append(state.Classes,
			metrics.Class{Name: class.Name, Level: now.Config.Weights.Level(class), Counts: counts[class.Name]})
	}
	return state
}

func (q *Queue) classify(r *http.Request) scheduling.Class {
	c := q.classifier.Load()
	if len(c.classes) == 1 { // there are no rules to look at the request
		return c.classes[0]
	}
	request := rules.FromHTTP(r, security.KeyID(r.Context()))
	return c.classes[c.rules.Classify(&request)]
}

// tenant is the verified key, or else the client's address.
func (q *Queue) tenant(r *http.Request) string {
	if key := security.KeyID(r.Context()); key != "" {
		return key
	}
	client, _ := q.Rules().Forwarded(r)
	return cmp.Or(client, rules.ParseAddress(r.RemoteAddr)).String()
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
