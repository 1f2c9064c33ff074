package drill

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/security"
)

const (
	window       = security.DefaultWindow
	honestAmount = 10
	stolenAmount = 500
)

// bankRun is one drill against one scheme, with a bank, a key and a clock of its own.
type bankRun struct {
	scheme    demo.Scheme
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

func newBankRun(ctx context.Context, scheme demo.Scheme, c *clock, m memory) (_ *bankRun, err error) {
	b := &bankRun{scheme: scheme, clock: c, memory: m, transport: new(http.Transport)}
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

// serveStaging starts a server with the same key and a memory of its own. It holds no money.
func (b *bankRun) serveStaging(ctx context.Context) (string, error) {
	return b.listen(ctx, newMemory(b.clock), "", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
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
		if r.Method == http.MethodOptions || r.URL.Path == "/preview" || r.URL.Query().Get("preview") == "yes" {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func transfer(amount int) string {
	return fmt.Sprintf(`{"from": %q, "to": %q, "amount": %d}`, bank.Checking, bank.Savings, amount)
}

// compose makes a request. A path alone goes to the bank's first server.
func (b *bankRun) compose(ctx context.Context, method, target, body string) (*http.Request, error) {
	if strings.HasPrefix(target, "/") {
		target = b.origin + target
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
	return demo.Protocol{Name: b.scheme}.Sign(r, b.key, b.clock.now().Add(skew))
}

// honest sends a request that must succeed.
func (b *bankRun) honest(ctx context.Context, r *request) error {
	got := send(ctx, b.transport, r)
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
	return paid, b.honest(ctx, paid)
}

// withhold proves that a request succeeds, then signs another like it and
// returns that one unsent, as an interceptor would hold it.
func (b *bankRun) withhold(ctx context.Context, method, path, body string) (*request, error) {
	rehearsal, err := b.sign(ctx, 0, method, path, body)
	if err != nil {
		return nil, err
	}
	if err := b.honest(ctx, rehearsal); err != nil {
		return nil, err
	}
	statement, err := b.bank.Statement()
	if err != nil {
		return nil, err
	}
	b.rehearsed = len(statement)
	return b.sign(ctx, 0, method, path, body)
}

// attack sends the attacker's request, and adds its answer to the story.
func (b *bankRun) attack(ctx context.Context, r *request, story string, args ...any) (string, error) {
	got := send(ctx, b.transport, r)
	// After a restart, that it cannot tell is the very defence on trial.
	cautious := b.restarted && got.code == security.CodeStoreUnavailable
	b.undecided = got.verdict() == Inconclusive && !cautious
	return fmt.Sprintf(story, args...) + "; it got " + got.String(), got.failure
}

// judge compares checking with what it would hold had only honest transfers run.
func (b *bankRun) judge(d Drill, story string) (Outcome, error) {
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
		Name: d.Name, Title: d.Title, Scheme: b.scheme,
		Executed: len(statement) - b.rehearsed, Lost: due - balances.Checking,
	}
	switch {
	case outcome.Lost < 0:
		return Outcome{}, fmt.Errorf("%w, but it moved no money", ErrHonestRefused)
	case outcome.Lost == 0 && b.undecided:
		outcome.Verdict, outcome.Detail = Inconclusive, story+". Nothing was lost, but the server did not judge the attack."
	case outcome.Lost == 0:
		outcome.Verdict, outcome.Blocked, outcome.Detail = Refused, true, story+". Nothing was lost."
	default:
		outcome.Verdict, outcome.Detail = AcceptedAgain, fmt.Sprintf("%s. Checking lost %d.", story, outcome.Lost)
	}
	return outcome, nil
}
