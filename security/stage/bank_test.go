package stage_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/stage"
	"github.com/trustbench/trustbench/security/webhook"
)

// A bank is a real guard on a clock that a test moves, and the story of what it was sent.
type bank struct {
	t       *testing.T
	now     time.Time
	sign    func(*http.Request, time.Time) (*security.SignedRequest, error)
	wrap    func(http.Handler) http.Handler
	flush   func()
	trace   *security.Trace
	balance int64
	kept    *security.SignedRequest
	story   stage.Story
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newBank takes "off", "paper", "standard" or the name of a webhook scheme. The window is 10 seconds.
func newBank(t *testing.T, scheme string) *bank {
	b := &bank{t: t, now: time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC), balance: 1000, flush: func() {}}
	now := func() time.Time { return b.now }
	key, keys := must(security.GenerateKey("k", security.HMACSHA256)), new(security.KeySet)
	if err := keys.Add(key); err != nil {
		t.Fatal(err)
	}
	observe := func(_ *http.Request, trace security.Trace) { b.trace = &trace }
	switch scheme {
	case "off":
		b.wrap = func(next http.Handler) http.Handler { return next }
		b.sign = func(r *http.Request, _ time.Time) (*security.SignedRequest, error) { return security.Capture(r) }
	case "paper":
		seed, cache := must(paper.ParseSeed(strings.Repeat("TTRTRR", 10))), paper.NewMemoryCache(now)
		b.story.Seed, b.flush = seed, func() { _ = cache.Flush(t.Context()) }
		b.wrap = must(paper.NewGuard(paper.Config{Seed: seed, Cache: cache, Now: now, Observe: observe})).Wrap
		b.sign = func(r *http.Request, at time.Time) (*security.SignedRequest, error) {
			return paper.Signer{Seed: seed, Now: func() time.Time { return at }}.Sign(r)
		}
	case "standard":
		store := security.NewMemoryStore(security.MemoryOptions{Now: now, FreshKeys: true})
		b.flush = store.Flush
		b.wrap = must(security.NewGuard(security.Config{
			Keys: keys, PublicURLs: []string{"http://bank.test"}, Store: store, Now: now, Observe: observe,
		})).Wrap
		b.sign = func(r *http.Request, at time.Time) (*security.SignedRequest, error) {
			return security.Signer{Key: key, Now: func() time.Time { return at }}.Sign(r)
		}
	default:
		hook, _ := webhook.Builtin(scheme)
		seen := new(ids)
		b.flush = seen.Clear
		b.wrap = must(hook.NewGuard(webhook.Config{Keys: keys, Store: seen, Now: now, Observe: observe})).Wrap
		b.sign = func(r *http.Request, at time.Time) (*security.SignedRequest, error) { return hook.Sign(r, key, at) }
	}
	return b
}

type ids struct{ sync.Map }

func (s *ids) Add(_ context.Context, id string, _ time.Duration) (bool, error) {
	_, seen := s.LoadOrStore(id, true)
	return !seen, nil
}

func (b *bank) event(kind stage.Kind, amount int64, sendings int) *bank {
	e := stage.Event{
		Kind: kind, At: b.now, Request: stage.Request{Method: http.MethodPost, Path: "/transfer", Amount: amount},
		Balance: &stage.Balance{Before: b.balance},
	}
	for range sendings {
		r := httptest.NewRequestWithContext(b.t.Context(), b.kept.Method, b.kept.URL, bytes.NewReader(b.kept.Body))
		r.Header = b.kept.Header.Clone()
		w, outcome := httptest.NewRecorder(), stage.Refused
		b.wrap(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			b.balance, outcome = b.balance-amount, stage.Ran
		})).ServeHTTP(w, r)
		e.Answers = append(e.Answers, stage.Answer{Outcome: outcome, Status: w.Code, Trace: b.trace})
	}
	e.Balance.After = b.balance
	b.story.Events = append(b.story.Events, e)
	return b
}

func (b *bank) signed(skew time.Duration) *bank {
	body := strings.NewReader(`{"id":"evt_7f3a","amount":10}`)
	r := must(http.NewRequestWithContext(b.t.Context(), http.MethodPost, "http://bank.test/transfer", body))
	b.kept = must(b.sign(r, b.now.Add(skew)))
	return b
}

func (b *bank) pay(skew time.Duration) *bank { return b.signed(skew).event(stage.Original, 10, 1) }
func (b *bank) replay() *bank                { return b.event(stage.Copy, 10, 1) }
func (b *bank) race(copies int) *bank        { return b.event(stage.Copy, 10, copies) }

func (b *bank) intercept() *bank {
	return b.signed(0).event(stage.Rehearsal, 10, 1).signed(0).event(stage.Intercepted, 10, 0)
}

func (b *bank) wait(d time.Duration) *bank {
	b.now = b.now.Add(d)
	return b
}

func (b *bank) restart() *bank {
	b.flush()
	b.story.Events = append(b.story.Events, stage.Event{Kind: stage.Restart, At: b.now})
	return b
}

func (b *bank) last() *stage.Event { return &b.story.Events[len(b.story.Events)-1] }

func (b *bank) raise() *bank {
	b.kept.Body = []byte(`{"id":"evt_7f3a","amount":500}`)
	b.event(stage.Copy, 500, 1).last().Change = "amount 10 to 500"
	return b
}

func (b *bank) strip() *bank {
	b.kept.Header = http.Header{}
	b.event(stage.Copy, 10, 1).last().Change = "no signature"
	return b
}

// overlap sends copies that all look before any has stored, by emptying the cache between them.
func (b *bank) overlap(copies int) *bank {
	b.replay()
	for range copies - 1 {
		b.flush()
		more := *b.replay().last()
		b.story.Events = b.story.Events[:len(b.story.Events)-1]
		b.last().Answers, b.last().Balance.After = append(b.last().Answers, more.Answers...), b.balance
	}
	return b
}

// closed leaves only what is seen from outside.
func (b *bank) closed() *bank {
	b.story.Closed = true
	for i := range b.story.Events {
		e := &b.story.Events[i]
		e.Balance, e.Request.Amount = nil, 0
		for j := range e.Answers {
			e.Answers[j].Trace = nil
		}
	}
	return b
}
