package drill

import (
	"context"
	"errors"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/redisstore"
	"github.com/trustbench/trustbench/security/stage"
)

// checkLosses runs every drill, and compares with what each scheme's rules allow.
func checkLosses(t *testing.T, r Banks) {
	t.Helper()
	want := map[demo.Scheme]map[string]int64{
		demo.Standard: {},
		demo.Paper: {
			Intercept: 500, ClockAhead: 10, Race: 190, CacheRestart: 10,
			// These follow from the first gap: nothing of the request is covered.
			ChangedMethod: 10, ChangedPath: 10, ChangedQuery: 10, ChangedBody: 500, OtherService: 10,
		},
	}
	want[demo.Off] = map[string]int64{
		Replay: 10, LateReplay: 10, StrippedSignature: 500, OtherKey: 500, SecondServer: 10, ChangedHeader: 10,
	}
	maps.Copy(want[demo.Off], want[demo.Paper])
	for scheme, own := range map[demo.Scheme]map[string]int64{
		"github": {LateReplay: 10, ChangedHeader: 10}, "shopify": {LateReplay: 10, ChangedHeader: 10},
		"slack":  {Replay: 10, ClockAhead: 10, Race: 190, SecondServer: 10, ChangedHeader: 10},
		"stripe": {}, "standard-webhooks": {ClockAhead: 10},
	} {
		// No webhook signs where it goes, or knows when its receiver has forgotten.
		want[scheme] = map[string]int64{
			ChangedMethod: 10, ChangedPath: 10, ChangedQuery: 10, OtherService: 10, CacheRestart: 10,
		}
		maps.Copy(want[scheme], own)
	}
	for _, scheme := range demo.Compared() {
		r.Protocol = load(t, scheme)
		outcomes, err := r.Run(t.Context(), All(), func(Drill) {})
		if err != nil {
			t.Fatal(err)
		}
		for i, d := range All() {
			got, lost := outcomes[i], want[scheme][d.Name]
			if got.Name != d.Name || got.Lost != lost || got.Blocked != (lost == 0) || got.Why == "" {
				t.Errorf("%s under %s: %s; want a loss of %d", d.Name, scheme, got.Detail, lost)
			}
			checkStory(t, got)
		}
	}
}

func load(t *testing.T, scheme demo.Scheme) demo.Protocol {
	t.Helper()
	protocol, err := scheme.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	return protocol
}

// checkStory requires that the stage tells what the balance did, with a trace for every answer of a guard.
func checkStory(t *testing.T, o Outcome) {
	t.Helper()
	if o.Verdict == NotApplicable {
		return
	}
	last := o.Story.Events[len(o.Story.Events)-1]
	moved := last.Balance.Before - last.Balance.After
	if o.Name == Race {
		moved -= honestAmount
	}
	if moved != o.Lost || last.Kind != stage.Copy && last.Kind != stage.Forgery {
		t.Errorf("%s ends with %+v, but it lost %d", o.Story.Title, last, o.Lost)
	}
	if held := o.Story.Events[1]; o.Name == StrippedSignature && o.Scheme == demo.Standard && held.Request.Nonce == "" {
		t.Errorf("the request that loses its seal is shown without one: %+v", held)
	}
	for _, a := range last.Answers {
		if (a.Trace == nil) != (o.Scheme == demo.Off) || (a.Outcome == stage.Ran) != (codeOf(a.Trace) == "") {
			t.Errorf("%s has the answer %+v", o.Story.Title, a)
		}
	}
}

func TestTheReasonIsTheSchemesOwn(t *testing.T) {
	for _, c := range []struct {
		scheme     demo.Scheme
		drill, why string
	}{
		{"github", ChangedHeader, "is not signed"}, {"github", LateReplay, "has no date"}, {"slack", Race, "has no id"},
		{"stripe", LateReplay, "has run out"}, {"stripe", ChangedPath, "not cover the path"},
		{"stripe", Race, "one step"},
		{"standard-webhooks", ClockAhead, "valid for longer"}, {demo.Paper, Race, "two steps"},
		{demo.Standard, CacheRestart, "older than its memory"}, {demo.Standard, OtherService, "covers the host"},
	} {
		drills, _ := Named(All(), c.drill)
		got, err := Banks{Protocol: load(t, c.scheme)}.inMemory(t.Context(), drills[0])
		if err != nil || !strings.Contains(got.Why, c.why) {
			t.Errorf("%s under %s: %q, %v", c.drill, c.scheme, got.Why, err)
		}
	}
}

func TestEachSchemeLosesWhatItsRulesAllow(t *testing.T) { checkLosses(t, Banks{}) }

func TestDrillsInRedisDisturbNobodyElse(t *testing.T) {
	t.Parallel()
	server, dial := testenv.Redis(t), new(net.Dialer).DialContext
	client := redis.NewClient(&redis.Options{Addr: server.Addr})
	defer client.Close()
	neighbour, err := redisstore.Open(t.Context(), server.URL, dial)
	if err != nil {
		t.Fatal(err)
	}
	defer neighbour.Close()
	client.Set(t.Context(), "rap:theirs", "ok", 0)
	snapshot := func() ([]string, map[string]string) {
		return slices.Sorted(slices.Values(client.Keys(t.Context(), "*").Val())), client.HGetAll(t.Context(), "trustbench:marker").Val()
	}
	keys, marker := snapshot()
	if len(keys) != 2 || len(marker) == 0 {
		t.Fatalf("the neighbours' keys are %q, with the marker %v", keys, marker)
	}

	checkLosses(t, Banks{Redis: server.URL, Dial: dial})

	if keysAfter, markerAfter := snapshot(); !slices.Equal(keys, keysAfter) || !maps.Equal(marker, markerAfter) {
		t.Errorf("Redis held %q and %v, and now holds %q and %v", keys, marker, keysAfter, markerAfter)
	}
	if stats := client.InfoMap(t.Context(), "commandstats").Val()["Commandstats"]; stats["cmdstat_get"] == "" ||
		stats["cmdstat_del"] == "" {
		t.Errorf("the drills did not use Redis: %v", stats)
	}
}

type refusingStore struct{ security.NonceStore }

func (refusingStore) Claim(context.Context, security.Claim) error { return security.CodeReplay }

func TestABankThatRefusesEverythingPassesNoDrill(t *testing.T) {
	for _, d := range Common() {
		_, err := Banks{Protocol: load(t, demo.Standard)}.runOne(t.Context(), d,
			newClock(time.Now()), memory{nonces: refusingStore{}})
		if !errors.Is(err, ErrHonestRefused) {
			t.Errorf("%s: %v", d.Name, err)
		}
	}
}

// failingStore grants the first claim, and then goes down.
type failingStore struct {
	security.NonceStore
	claims atomic.Int32
}

func (s *failingStore) Claim(context.Context, security.Claim) error {
	if s.claims.Add(1) > 1 {
		return security.CodeStoreUnavailable
	}
	return nil
}

func TestABankWhoseStoreGoesDownHasBlockedNothing(t *testing.T) {
	got, err := Banks{Protocol: load(t, demo.Standard)}.runOne(t.Context(), Common()[0],
		newClock(time.Now()), memory{nonces: new(failingStore)})
	if err != nil || got.Verdict != Inconclusive || got.Blocked {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestTheBalanceDecidesAndNotTheStatus(t *testing.T) {
	accepted := Drill{onBank: func(b *bankRun, ctx context.Context) (string, error) {
		held, err := b.withhold(ctx, http.MethodGet, "/accounts", "")
		if err != nil {
			return "", err
		}
		return b.attack(ctx, copied(""), held, "A look at the accounts")
	}}
	got, err := Banks{Protocol: load(t, demo.Off)}.inMemory(t.Context(), accepted)
	if want := "A look at the accounts; it got 200 OK. Nothing was lost."; err != nil ||
		!got.Blocked || got.Detail != want {
		t.Errorf("%+v, %v", got, err)
	}
}
