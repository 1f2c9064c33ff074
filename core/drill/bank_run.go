package drill

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/stage"
)

const (
	window       = security.DefaultWindow
	honestAmount = 10
	stolenAmount = 500
)

// bankRun is one drill against one scheme, with a bank, a key and a clock of its own.
type bankRun struct {
	protocol  demo.Protocol
	fresh     demo.SignFunc
	window    time.Duration // of the scheme; 0 if it has no date
	recording recording
	key       *security.Key
	clock     *clock
	barrier   barrier
	memory    memory
	bank      *bank.Bank
	origin    string // of the bank's first server
	servers   []*http.Server
	transport *http.Transport

	rehearsed int // transfers that ran only to prove that the server works
	meant     int // how often the attacked transfer was meant to run
	// undecided is set if the server put an attack off or failed on it, as when its Redis is down.
	undecided bool
	restarted bool // the drill has emptied the cache
}

func newBankRun(ctx context.Context, p demo.Protocol, c *clock, m memory) (_ *bankRun, err error) {
	b := &bankRun{
		protocol: p, fresh: p.Fresh(), window: p.Window(window), clock: c, memory: m, transport: new(http.Transport),
	}
	if b.key, err = security.GenerateKey("customer", security.HMACSHA256); err != nil {
		return nil, err
	}
	if b.bank, err = bank.Open("", b.clock.now); err != nil {
		return nil, err
	}
	if b.origin, err = b.serve(ctx, ""); err != nil {
		return nil, errors.Join(err, b.close())
	}
	return b, nil
}

func (b *bankRun) close() error {
	b.transport.CloseIdleConnections()
	for _, server := range b.servers {
		server.Close()
	}
	return b.bank.Close()
}

// serve starts a server of the bank, and returns its origin. It answers to
// publicOrigin or, if that is empty, to its own.
func (b *bankRun) serve(ctx context.Context, publicOrigin string) (string, error) {
	return b.listen(ctx, b.memory, publicOrigin, withPreviews(b.bank))
}

// serveNothing is serve for a server with the same key, a memory of its own and no money.
func (b *bankRun) serveNothing(ctx context.Context, publicOrigin string) (string, error) {
	return b.listen(ctx, newMemory(b.clock), publicOrigin,
		http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
}

func (b *bankRun) listen(ctx context.Context, m memory, publicOrigin string, logic http.Handler) (string, error) {
	guard, err := b.guard(m, publicOrigin)
	if err != nil {
		return "", err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("starting a demo bank: %w", err)
	}
	server := &http.Server{Handler: guard.Wrap(logic), ReadTimeout: answerTimeout}
	b.servers = append(b.servers, server)
	go server.Serve(listener) //nolint:errcheck // if it fails, so does the drill's next request
	return "http://" + listener.Addr().String(), nil
}

// withPreviews gives the bank three harmless requests, each of which differs
// from a real transfer in one part alone: the method, the path or the query.
func withPreviews(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isPreview(r.Method, r.URL) {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isPreview(method string, target *url.URL) bool {
	return method == http.MethodOptions || target.Path == "/preview" || target.Query().Get("preview") == "yes"
}

func transfer(amount int) string {
	return fmt.Sprintf(`{"from": %q, "to": %q, "amount": %d}`, bank.Checking, bank.Savings, amount)
}

// compose makes a request. A path alone goes to the bank's first server.
func (b *bankRun) compose(ctx context.Context, method, target, body string) (*http.Request, error) {
	if strings.HasPrefix(target, "/") {
		target = b.origin + target
	}
	if hook := b.protocol.Webhook; hook != nil {
		body = string(hook.AddID([]byte(body)))
	}
	r, err := http.NewRequestWithContext(ctx, method, target, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.Header.Set("Content-Type", "application/json")
	return r, nil
}

// sign makes a request as the customer, whose clock is ahead by skew.
func (b *bankRun) sign(ctx context.Context, skew time.Duration, method, target, body string) (*request, error) {
	r, err := b.compose(ctx, method, target, body)
	if err != nil {
		return nil, err
	}
	return b.fresh(r, b.key, b.clock.now().Add(skew))
}

// honest sends a request that must succeed.
func (b *bankRun) honest(ctx context.Context, e stage.Event, r *request) error {
	got := b.send(ctx, e, r)
	if got.failure == nil && !got.succeeded() {
		return honestRefused(got)
	}
	return got.failure
}

// pay makes an honest transfer, and returns it as an eavesdropper saw it.
func (b *bankRun) pay(ctx context.Context, skew time.Duration) (*request, error) {
	paid, err := b.sign(ctx, skew, http.MethodPost, "/transfer", transfer(honestAmount))
	if err != nil {
		return nil, err
	}
	b.meant = 1
	return paid, b.honest(ctx, stage.Event{Kind: stage.Original}, paid)
}

// rehearse proves that a request succeeds.
func (b *bankRun) rehearse(ctx context.Context, method, path, body string) error {
	rehearsal, err := b.sign(ctx, 0, method, path, body)
	if err != nil {
		return err
	}
	if err := b.honest(ctx, stage.Event{Kind: stage.Rehearsal}, rehearsal); err != nil {
		return err
	}
	statement, err := b.bank.Statement()
	b.rehearsed = len(statement)
	return err
}

// withhold rehearses a request, then signs another like it and returns that one
// unsent, as an interceptor would hold it.
func (b *bankRun) withhold(ctx context.Context, method, path, body string) (*request, error) {
	if err := b.rehearse(ctx, method, path, body); err != nil {
		return nil, err
	}
	held, err := b.sign(ctx, 0, method, path, body)
	if err == nil {
		b.note(stage.Event{Kind: stage.Intercepted, Request: labelOf(held)})
	}
	return held, err
}

// attack sends the attacker's request, and adds its answer to what was done.
func (b *bankRun) attack(ctx context.Context, e stage.Event, r *request, done string, args ...any) (string, error) {
	got := b.send(ctx, e, r)
	// After a restart, that it cannot tell is the very defence on trial.
	cautious := b.restarted && got.code == security.CodeStoreUnavailable
	b.undecided = b.undecided || got.verdict() == Inconclusive && !cautious
	return fmt.Sprintf(done, args...) + "; it got " + got.String(), got.failure
}

// judge compares checking with what it would hold had only honest transfers run.
func (b *bankRun) judge(d Drill, done string) (Outcome, error) {
	statement, err := b.bank.Statement()
	if err != nil {
		return Outcome{}, err
	}
	balances, err := b.bank.Balances()
	if err != nil {
		return Outcome{}, err
	}
	due := int64(bank.OpeningBalance - (b.rehearsed+b.meant)*honestAmount)
	outcome := Outcome{
		Name: d.Name, Title: d.Title, Scheme: b.protocol.Name.Short(), Story: b.story(d),
		Executed: len(statement) - b.rehearsed, Lost: due - balances.Checking,
	}
	switch {
	case outcome.Lost < 0:
		return Outcome{}, fmt.Errorf("%w, but it moved no money", ErrHonestRefused)
	case outcome.Lost == 0 && b.undecided:
		outcome.Verdict = Inconclusive
		outcome.Detail = done + ". Nothing was lost, but the server did not judge the attack."
	case outcome.Lost == 0:
		outcome.Verdict, outcome.Blocked, outcome.Detail = Refused, true, done+". Nothing was lost."
	default:
		outcome.Verdict, outcome.Detail = AcceptedAgain, fmt.Sprintf("%s. Checking lost %d.", done, outcome.Lost)
	}
	outcome.Why = why(outcome)
	outcome.markStory()
	return outcome, nil
}
