package scheduling

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// A pair does everything to a Queue and to a scan, and compares them.
type pair struct {
	queue   *Queue[int]
	scan    scan
	now     time.Duration
	tickets []Ticket
	dropped []dropped
	tenants int // in each class
}

func newPair(t *rapid.T, tenants int) *pair {
	class := rapid.Custom(func(t *rapid.T) Class {
		level := rapid.SampledFrom([]float64{0, 1, 2, 3})
		return Class{Content: level.Draw(t, "content"), Session: level.Draw(t, "session")}
	})
	classes := rapid.SliceOfN(class, 1, max(2, 13/tenants)).Draw(t, "classes")
	p := &pair{scan: scan{policy: FIFO, classes: classes, lastTurn: make([]int, len(classes))}, tenants: tenants}
	p.scan.tenants = make(map[tenantOf]*tenantTimes)
	var err error
	if p.queue, err = NewQueue[int](p.scan.config(), classes); err != nil {
		t.Fatal(err)
	}
	p.queue.Dropped = func(r Request[int], fate Fate) { p.dropped = append(p.dropped, dropped{r.Number, fate}) }
	p.Configure(t)
	return p
}

func (p *pair) Configure(t *rapid.T) {
	s, weight := &p.scan, rapid.SampledFrom([]int{10, 5, 20, 30, 0, 100})
	s.policy = rapid.SampledFrom([]Policy{Adaptive, Paper, Strict, FIFO}).Draw(t, "policy")
	if p.tenants > 1 { // no other policy notes their turns
		s.policy = Adaptive
	}
	s.content, s.session, s.wait = weight.Draw(t, "α"), weight.Draw(t, "β"), weight.Draw(t, "δ")
	s.capacity = rapid.SampledFrom([]int{20, 5, 1, 0}).Draw(t, "capacity")
	s.timeout = rapid.SampledFrom([]time.Duration{100, 20, 0}).Draw(t, "timeout") * time.Millisecond
	s.settle()
	if err := p.queue.Configure(s.config()); err != nil {
		t.Fatal(err)
	}
}

// Traffic is many arrivals and turns, so that an overload lasts until its tenth turn.
func (p *pair) Traffic(t *rapid.T) {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	for range rapid.IntRange(1, 60).Draw(t, "events") {
		p.now += time.Duration(random.IntN(4)) * time.Millisecond
		if random.IntN(5) < 3 {
			r := Request[int]{Number: uint64(len(p.tickets) + 1), Class: random.IntN(len(p.scan.classes)), Arrived: p.now, Value: random.Int()}
			r.Tenant = Tenant(random.IntN(1 + random.IntN(p.tenants))) // the first send most
			p.tickets = append(p.tickets, p.queue.PushFrom(r.Arrived, r.Class, r.Tenant, r.Value))
			p.scan.push(r)
			continue
		}
		got, ok := p.queue.Pop(p.now)
		if want := p.scan.pop(p.now); got != want || ok != (want.Number > 0) {
			t.Fatalf("served %+v, want %+v", got, want)
		}
	}
}

func (p *pair) Idle(t *rapid.T) {
	p.now += time.Duration(rapid.IntRange(0, 120).Draw(t, "ms")) * time.Millisecond
	p.queue.Expire(p.now)
	p.scan.expire(p.now)
}

func (p *pair) Cancel(t *rapid.T) {
	if len(p.tickets) == 0 {
		t.Skip("nothing to cancel")
	}
	number := len(p.tickets) - rapid.IntRange(0, len(p.tickets)-1).Draw(t, "back")
	if got, want := p.queue.Cancel(p.tickets[number-1]), p.scan.remove(uint64(number)); got != want {
		t.Fatalf("Cancel = %v, want %v", got, want)
	} else if want {
		p.scan.dropped = append(p.scan.dropped, dropped{uint64(number), Cancelled})
	}
	p.scan.settle()
}

func (p *pair) Check(t *rapid.T) {
	if !slices.Equal(p.dropped, p.scan.dropped) {
		t.Fatalf("dropped %v, want %v", p.dropped, p.scan.dropped)
	}
	if got, reason, ok := p.queue.Next(p.now); ok != (len(p.scan.waiting) > 0) {
		t.Fatalf("next is %+v, %v, of %v", got, ok, p.scan.waiting)
	} else if ok {
		if want, wantReason := p.scan.next(p.now); got != want || reason != wantReason {
			t.Fatalf("next is %+v for %+v, want %+v for %+v", got, reason, want, wantReason)
		}
	}
	for class := range p.scan.classes {
		if got, want := slices.Collect(p.queue.Waiting(class)), p.scan.of(class); !slices.Equal(got, want) {
			t.Fatalf("class %d has %v waiting, want %v", class, got, want)
		}
		if c := p.queue.Counts(class); c.Arrived != c.Served+c.TimedOut+c.Rejected+c.Cancelled+c.Left {
			t.Fatalf("class %d does not add up: %+v", class, c)
		}
	}
}

func TestQueueEqualsAPlainScan(t *testing.T) {
	for _, tenants := range []int{1, 3, 20} {
		rapid.Check(t, func(t *rapid.T) { t.Repeat(rapid.StateMachineActions(newPair(t, tenants))) })
	}
}

func TestTenantsThatWaitAreToldApartWhenAdaptiveTakesOver(t *testing.T) {
	config := Config{Policy: FIFO, Capacity: 4}
	q := mustQueue(t, config, Class{})
	for _, tenant := range []Tenant{7, 9, 9, 9} {
		q.PushFrom(0, 0, tenant, 0)
	}
	config.Policy = Adaptive
	if err := q.Configure(config); err != nil {
		t.Fatal(err)
	}
	var dropped Request[int]
	q.Dropped = func(r Request[int], _ Fate) { dropped = r }
	if q.PushFrom(0, 0, 7, 0); dropped.Number != 2 {
		t.Errorf("%+v made room, and not the oldest of the fullest tenant", dropped)
	}
	for q.Len() > 0 {
		q.Pop(0)
	}
	if ts := q.lines[0].tenants; ts.byID.count > 0 || ts.most != 0 {
		t.Errorf("an empty queue still knows the tenants %v", ts.byID)
	}
}

func mustQueue(t testing.TB, config Config, classes ...Class) *Queue[int] {
	t.Helper()
	q, err := NewQueue[int](config, classes)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func TestWaitsMatchTheSortedWaits(t *testing.T) {
	q := mustQueue(t, Config{Policy: FIFO}, Class{})
	random := rand.New(rand.NewPCG(1, 2))
	var now time.Duration
	waits := make([]float64, 10_001)
	for i := range waits {
		wait := time.Duration(random.ExpFloat64() * float64(20*time.Millisecond))
		q.Push(now, 0, 0)
		now += wait
		q.Pop(now)
		waits[i] = Milliseconds(wait)
	}
	slices.Sort(waits)
	got, want := q.Waits(0), Waits{Mean: Milliseconds(now) / 10_001, P50: waits[5000], P99: waits[9900]}
	if math.Abs(got.Mean/want.Mean-1) > 1e-9 || math.Abs(got.P50/want.P50-1) > 0.001 || math.Abs(got.P99/want.P99-1) > 0.001 {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if len(q.slab.slots) != 2 {
		t.Errorf("%d slots for one request at a time", len(q.slab.slots))
	}
}

func TestAdaptiveShieldsHighFromAFlood(t *testing.T) {
	classes := PaperClasses()
	config := Config{Policy: Adaptive, Weights: DefaultWeights(), Capacity: 100, Timeout: 500 * time.Millisecond}
	q := mustQueue(t, config, classes[:]...)
	random := rand.New(rand.NewPCG(1, 2))
	for now := time.Duration(0); now < 30*time.Second; now += time.Millisecond {
		q.Push(now, Low, 0)
		if random.Float64() < 0.06 {
			q.Push(now, High, 0)
		}
		if now%(10*time.Millisecond) == 0 {
			q.Pop(now)
		}
	}
	if high := q.Counts(High); high.Served < high.Arrived*99/100 || q.Waits(High).P50 > 50 || q.Waits(Low).P50 > 50 {
		t.Errorf("high: %+v, %+v; low: %+v", high, q.Waits(High), q.Waits(Low))
	}
}

func TestWrongQueueIsRefused(t *testing.T) {
	for want, err := range map[string]error{
		"policy must be fifo, strict, paper or adaptive":  Config{Policy: "lifo"}.validate(),
		"capacity must not be negative; 0 means no limit": Config{Policy: FIFO, Capacity: -1}.validate(),
		"session-weight must be from 0 to 1":              Config{Policy: FIFO, Weights: Weights{Session: 2}}.validate(),
		"class a must have finite levels":                 Class{Name: "a", Content: math.Inf(1)}.validate(),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkQueue offers twice the load that is served; an operation is one request.
func BenchmarkQueue(b *testing.B) {
	for _, policy := range []Policy{Paper, Adaptive} {
		for _, size := range []struct{ classes, places int }{{2, 100}, {100, 1_000_000}} {
			b.Run(fmt.Sprintf("%s/%d classes/%d places", policy, size.classes, size.places), func(b *testing.B) {
				classes := make([]Class, size.classes)
				for i := range classes {
					classes[i].Content = float64(i)
				}
				q := mustQueue(b, Config{Policy: policy, Weights: DefaultWeights(), Capacity: size.places}, classes...)
				random := rand.New(rand.NewPCG(1, 2))
				for range size.places {
					q.Push(0, random.IntN(size.classes), 0)
				}
				for now := time.Duration(0); b.Loop(); now += time.Millisecond {
					if q.Push(now, random.IntN(size.classes), 0); now%(2*time.Millisecond) == 0 {
						q.Pop(now)
					}
				}
			})
		}
	}
}
