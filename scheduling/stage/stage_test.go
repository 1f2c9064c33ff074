package stage

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

const ms = time.Millisecond

// arrivals is a source that a test writes out.
type arrivals []sim.Arrival

func (a *arrivals) Next() (next sim.Arrival, ok bool) {
	if ok = len(*a) > 0; ok {
		next, *a = (*a)[0], (*a)[1:]
	}
	return next, ok
}

// A rig is a simulator with a machine that follows it.
type rig struct {
	*sim.Simulator
	machine *Machine
	tenant  func(scheduling.Tenant) string
}

func newRig(s *sim.Simulator) *rig {
	r := &rig{Simulator: s, machine: NewMachine(OfSimulator(s))}
	s.Observe = r.machine.Observe
	return r
}

func (r *rig) look(elapsed time.Duration) {
	state := OfSimulator(r.Simulator)
	state.Tenant, state.Coming = r.tenant, r.Coming(MostComing)
	r.machine.Update(state, elapsed)
}

// story steps to the end, and returns the sentences and the routes that were seen.
func (r *rig) story() (sentences []string, taken []route) {
	for r.Step() {
		r.look(0)
		sentences = append(sentences, r.machine.Sentence())
		for _, mv := range r.machine.moves {
			taken = append(taken, mv.route)
		}
		r.look(time.Minute)
	}
	return sentences, taken
}

func texts(t interface{ Fatal(...any) }, s scene.Scene) string {
	var svg strings.Builder
	if err := new(scene.Renderer).WriteSVG(&svg, s); err != nil {
		t.Fatal(err)
	}
	return svg.String()
}

func settings(policy scheduling.Policy, places int, timeout time.Duration) scheduling.Settings {
	weights := scheduling.PaperSetup().Weights()
	return scheduling.Settings{
		Workers: 1, Config: scheduling.Config{Policy: policy, Weights: weights, Capacity: places, Timeout: timeout},
	}
}

func TestEachDecisionHasItsSentenceAndItsRoute(t *testing.T) {
	const high, low = 0, 1
	reserving := settings(scheduling.FIFO, 2, 0)
	reserving.Workers = 2
	reserving.Reserves = []scheduling.Reserve{{Name: "pay", Workers: 1, Classes: []string{"high"}}}
	for _, c := range []struct {
		settings scheduling.Settings
		clients  sim.Clients
		tenants  bool
		route    route
		want     []string
	}{
		{settings: settings(scheduling.FIFO, 2, 0), route: bounced, want: []string{
			"A worker is free, so the low request that just came is served at once.",
			"No worker is free, so the new low request takes a place.",
			"The queue is full, so the high request that just came is turned away.",
			"The oldest goes first, so a worker takes the low request that has waited 99 ms.",
		}},
		{settings: settings(scheduling.Strict, 0, 0), route: toWorker, want: []string{
			"The highest level goes first, so a worker takes the oldest high request.",
		}},
		{settings: settings(scheduling.Paper, 0, 0), route: toServed, want: []string{
			"A worker takes the high request with the highest priority: 0.60 for its level + 4.85 for waiting 97 ms.",
		}},
		{settings: settings(scheduling.Paper, 0, 50*ms), route: toTimedOut, want: []string{
			"The oldest low request has waited more than 50 ms, so it times out.",
		}},
		{settings: settings(scheduling.Adaptive, 2, 0), route: displaced, want: []string{
			"The queue is full, so the oldest low request makes room for the new high request.",
			"Overload: the highest level that waits goes first. A worker takes the oldest high request.",
		}},
		{settings: settings(scheduling.Adaptive, 3, 0), tenants: true, route: toPlace, want: []string{
			"No worker is free, so the new high request from key 3 takes a place.",
		}},
		{settings: reserving, route: toWorker, want: []string{
			"The free workers are reserved for others, so the new low request takes a place.",
			"A worker is reserved for it, so the high request need not wait for the others.",
		}},
		{settings: settings(scheduling.FIFO, 0, 0), route: backRound,
			clients: sim.Clients{Retries: 1, Patience: 150 * ms},
			want: []string{
				"The client of one low request gives up after 150 ms, but the server does not know.",
				"The oldest goes first, so a worker takes the low request that has waited 198 ms. Its client has gone.",
			}},
	} {
		var source arrivals
		for i, class := range []int{low, low, low, high} {
			source = append(source,
				sim.Arrival{At: time.Duration(i) * ms, Class: class, Tenant: scheduling.Tenant(i), Service: 100 * ms})
		}
		s, err := sim.New(c.settings, []scheduling.Class{{Name: "high", Content: 1}, {Name: "low"}}, &source)
		if err != nil || s.SetClients(c.clients) != nil {
			t.Fatal(err)
		}
		r := newRig(s)
		if c.tenants {
			r.tenant = func(id scheduling.Tenant) string { return fmt.Sprint("key ", id) }
		}
		sentences, taken := r.story()
		for _, want := range c.want {
			if !slices.Contains(sentences, want) {
				t.Errorf("%q is not among\n%s", want, strings.Join(sentences, "\n"))
			}
		}
		if !slices.Contains(taken, c.route) || r.machine.Moving() {
			t.Errorf("%s: route %d is not among %v, or it is not at rest", c.settings.Policy, c.route, taken)
		}
	}
}

func TestTheTurnsOfTenantsAreTold(t *testing.T) {
	var source arrivals
	for i := range 40 {
		tenant := scheduling.Tenant(i % 5 / 4)
		source = append(source, sim.Arrival{At: time.Duration(i) * ms, Tenant: tenant, Service: 10 * ms})
	}
	s, err := sim.New(settings(scheduling.Adaptive, 6, time.Second), []scheduling.Class{{Name: "api"}}, &source)
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(s)
	r.tenant = func(id scheduling.Tenant) string { return []string{"loud", "quiet"}[id] }
	sentences, _ := r.story()
	for _, want := range []string{
		"the oldest api request from loud, the fullest tenant, makes room",
		"as the tenants take turns", "for a first turn",
	} {
		if all := strings.Join(sentences, "\n"); !strings.Contains(all, want) {
			t.Errorf("%q is not in\n%s", want, all)
		}
	}
}

// Whatever the load, the machine holds just the engine's requests, nobody changes
// places, a reserved worker has only its own class, and everything is drawn within the scene.
func TestAMachineIsItsEngine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var streams []sim.Stream
		for i := range rapid.IntRange(1, 7).Draw(t, "classes") {
			streams = append(streams, sim.Stream{Name: fmt.Sprint("c", i), Level: float64(i % 3), Rate: 400})
		}
		set := settings(rapid.SampledFrom(scheduling.Policies()).Draw(t, "policy"),
			rapid.SampledFrom([]int{0, 1, 7, 100, 400, 5000}).Draw(t, "places"),
			rapid.SampledFrom([]time.Duration{0, 40 * ms}).Draw(t, "timeout"))
		if set.Workers = rapid.IntRange(1, 14).Draw(t, "workers"); set.Workers > 2 {
			set.Reserves = []scheduling.Reserve{{Name: "kept", Workers: 2, Classes: []string{"c0"}}}
		}
		service := sim.Service{Distribution: sim.Exponential, Mean: 20 * ms}
		load, _ := sim.PoissonLoad(streams, service, set.Weights, time.Hour)
		load.Clients = rapid.SampledFrom([]sim.Clients{{}, {Retries: 2, Patience: 30 * ms}}).Draw(t, "clients")
		s, err := load.Start(set, 1)
		if err != nil {
			t.Fatal(err)
		}
		r, key := newRig(s), Key(nil)
		for range 12 {
			before, keyBefore := r.machine.places, key
			s.AdvanceTo(s.Now() + time.Duration(rapid.IntRange(1, 60).Draw(t, "ms"))*ms)
			r.look(30 * ms)
			if key = key.With(r.machine.state); !slices.Equal(key[:len(keyBefore)], keyBefore) {
				t.Fatalf("the key went from %v to %v", keyBefore, key)
			}
			checkPlaces(t, r, before)
			checkWorkers(t, r)
		}
		picture := Picture{Machines: []*Machine{r.machine, r.machine}, Key: key, Reach: time.Second}
		room := scene.Pt(rapid.Float64Range(1, 2000).Draw(t, "width"), rapid.Float64Range(1, 1200).Draw(t, "height"))
		area := scene.Rect{Max: picture.size(room)}
		for _, l := range picture.layouts(area) {
			for _, mv := range r.machine.moves {
				if at := along(l.path(mv), 0.5); !area.Contains(at) || math.IsNaN(at.X+at.Y) {
					t.Fatalf("%+v is at %v", mv, at)
				}
			}
			if l.queue.Max.Y-l.queue.Min.Y < 30 || l.served.Max.Y > l.turnedAway.Min.Y {
				t.Fatalf("the places are squeezed to %v, or the bins overlap: %+v", l.queue, l)
			}
		}
	})
}

func checkPlaces(t *rapid.T, r *rig, before []Request) {
	places := r.machine.places
	if (places == nil) != (r.Len() > MostPlaces) {
		t.Fatalf("%d wait in %d places", r.Len(), len(places))
	}
	if places == nil {
		return
	}
	taken := slices.DeleteFunc(slices.Clone(places), func(r Request) bool { return r.Number == 0 })
	if len(taken) != r.Len() {
		t.Fatalf("%d wait, and %d places are taken", r.Len(), len(taken))
	}
	for class := range r.Classes() {
		for waiting := range r.Waiting(class) {
			was, is := placeOf(before, Plain(waiting)), placeOf(places, Plain(waiting))
			if is == nowhere || was != nowhere && was < len(places) && was != is {
				t.Fatalf("request %d went from place %d to %d", waiting.Number, was, is)
			}
		}
	}
}

func checkWorkers(t *rapid.T, r *rig) {
	workers := r.machine.workers
	if (workers == nil) != (r.Settings().Workers > mostWorkers) {
		t.Fatalf("%d of %d workers are drawn", len(workers), r.Settings().Workers)
	}
	if workers == nil {
		return
	}
	for job := range r.Running() {
		at := workerOf(workers, Plain(job.Request))
		if at == nowhere {
			t.Fatalf("request %d is on none of %+v", job.Number, workers)
		}
		want := float64(r.Now()-job.Since) / float64(job.Until-job.Since)
		if w := workers[at]; math.Abs(w.Progress-want) > 1e-9 || w.reserve > 0 && w.Class != 0 {
			t.Fatalf("%+v is drawn as %+v", job, w)
		}
	}
}

func TestCountsAloneAreDrawnWithManyClassesFolded(t *testing.T) {
	s := State{Settings: settings(scheduling.Adaptive, 1000, 0), Busy: 48}
	s.Settings.Workers = 64
	for i := range 7 {
		counts := scheduling.Counts{Arrived: 9999, Served: 1000 + i, Rejected: 200 + i, TimedOut: 30 + i, Left: 100}
		class := scheduling.Class{Name: fmt.Sprint("c", i), Content: float64(i)}
		s.Classes = append(s.Classes, Class{Class: class, Counts: counts})
	}
	svg := texts(t, Still(s).Titled("A <title>"))
	for _, want := range []string{
		">1,006<", ">1,003<", ">3,003<", ">603<", ">93<", ">300<", ">c6<", "other (3 classes)",
		"700 of 1,000 places taken", "48 of 64 workers busy", ">75%<", "A &lt;title&gt;",
	} {
		if !strings.Contains(svg, want) {
			t.Errorf("the picture lacks %s", want)
		}
	}
	if strings.Contains(svg, ">c2<") {
		t.Error("a folded class is named")
	}
}

func TestASentenceStaysLongEnoughToBeRead(t *testing.T) {
	service := sim.Service{Distribution: sim.Fixed, Mean: 10 * ms}
	load, _ := sim.PoissonLoad([]sim.Stream{{Name: "a", Rate: 2000}}, service, scheduling.Weights{}, time.Hour)
	s, err := load.Start(settings(scheduling.FIFO, 10, 50*ms), 1)
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(s)
	var said []string
	for range 300 {
		s.AdvanceTo(s.Now() + 100*ms)
		r.look(time.Second / 30)
		said = slices.Compact(append(said, r.machine.Sentence()))
		if len(r.machine.moves) > 100 {
			t.Fatalf("%d requests are on their way", len(r.machine.moves))
		}
	}
	if len(said) < 3 || len(said) > 5 {
		t.Errorf("ten seconds had the sentences %q", said)
	}
}
