package queuecmd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/scheduling"
)

// answer runs a command. Its last words are given apart, as they may hold spaces.
func answer[R action.Result](t *testing.T, line string, last ...string) R {
	t.Helper()
	env := &action.Env{Files: files.Host{}, Progress: func(string, int64, int64) {}}
	result, err := run(t.Context(), env, parseAction(t, append(strings.Fields(line), last...)...))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return result.(R)
}

func fileOf(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const storm = " --class=customers:1:80 --timeout=2s --retries=3 --patience=300ms"

func TestAfterASurgeFIFOStaysDownAndAdaptiveRecovers(t *testing.T) {
	for seed := 1; seed <= 8; seed++ {
		line := fmt.Sprint("sim", storm, " --surge=10s,15s,2 --seed=", seed, " --policy=")
		fifo, adaptive := answer[*SimResult](t, line+"fifo"), answer[*SimResult](t, line+"adaptive")
		if fifo.Overall.Calls.Calls != adaptive.Overall.Calls.Calls {
			t.Errorf("seed %d: the policies met other calls: %+v and %+v", seed, fifo.Overall, adaptive.Overall)
		}
		for r, want := range map[*SimResult][2]float64{fifo: {0, 0.1}, adaptive: {0.95, 0.98}} {
			if share := r.Overall.SucceededShare(); share < want[0] || share > want[1] {
				t.Errorf("seed %d: %s", seed, r.View().Sentence)
			}
		}
		for r, want := range map[*SimResult]string{fifo: "surge, 0% did.", adaptive: "surge, 100% did."} {
			if said := r.View().Sentence; !strings.HasSuffix(said, want) {
				t.Errorf("seed %d: %s", seed, said)
			}
		}
	}
}

func TestTheRankingGoesByCalls(t *testing.T) {
	// With places and time to spare, fifo serves nearly every attempt, but many too late.
	r := answer[*CompareResult](t, "compare --class=all:0:80 --surge=1s,3s,4 --patience=300ms"+
		" --timeout=10s --capacity=500 --duration=40s")
	fifo, adaptive := r.Policies[scheduling.FIFO].Overall, r.Policies[scheduling.Adaptive].Overall
	if fifo.ServedShare.Mean < 0.95 || fifo.Share().Mean > 0.6 || fifo.Succeeded+fifo.Wasted < fifo.Calls.Calls*95/100 {
		t.Errorf("fifo served %+v, and %+v succeeded: %+v", fifo.ServedShare, fifo.Share(), fifo.Calls)
	}
	if said := r.View().Sentence; !strings.Contains(said, fmt.Sprintf("%.1f%%", 100*adaptive.Share().Mean)) {
		t.Errorf("%s But under adaptive %+v succeeded.", said, adaptive.Share())
	}
}

// Three come at once to one worker and one place. The third is rejected, and is served at once a second later.
func TestACallsWaitRunsFromItsFirstAttempt(t *testing.T) {
	trace := fileOf(t, "three.csv", "time_ms,service_ms\n0,100\n1,100\n2,100\n")
	const flags = " --service-column=service_ms --capacity=1 --retries=1 --backoff=fixed:1s"
	fifo := answer[*CompareResult](t, "compare"+flags, trace).Policies[scheduling.FIFO].Overall
	if math.Abs(fifo.CallWait.Mean.Mean-(0+99+1000)/3.0) > 1 || math.Abs(fifo.Wait.Mean.Mean-33) > 1 {
		t.Errorf("calls waited %+v, and attempts %+v", fifo.CallWait.Mean, fifo.Wait.Mean)
	}
	for goal, want := range map[string]int{"served=1": 1, "p99=1.1s": 1, "p99=900ms": 2, "mean=300ms": 2} {
		if got := *answer[*PlanResult](t, "plan --goal="+goal+flags, trace).Workers; got != want {
			t.Errorf("%s takes %d workers, want %d", goal, got, want)
		}
	}
}

// poissonTrace is a minute of requests at a rate, from the clients that client draws.
func poissonTrace(t *testing.T, seed uint64, rate float64, client func(*rand.Rand, int) string) string {
	random, text := rand.New(rand.NewPCG(seed, 0)), new(strings.Builder)
	text.WriteString("time_ms,client\n")
	for n, at := 0, 0.0; at < 60_000; n, at = n+1, at+1000*random.ExpFloat64()/rate {
		fmt.Fprintf(text, "%.3f,%s\n", at, client(random, n))
	}
	return fileOf(t, "trace.csv", text.String())
}

// Two tenants have 50 turns a second each. One asks for 25, and the other for 1,000.
func TestAQuietTenantIsServedBesideAFloodInItsClass(t *testing.T) {
	const quiet, flood = "198.18.0.1", "198.18.0.2"
	for seed := range uint64(3) {
		trace := poissonTrace(t, seed, 1025, func(random *rand.Rand, _ int) string {
			return map[bool]string{true: quiet, false: flood}[random.IntN(1025) < 25]
		})
		for policy, want := range map[string][2]float64{"adaptive": {0.99, 1}, "fifo": {0, 0.15}} {
			r := answer[*ReplayResult](t, "replay --service=fixed:10ms --by-tenant --policy="+policy, trace)
			own := r.Tenants[quiet]
			if share := float64(own.Served) / float64(own.Arrived); !(want[0] <= share && share <= want[1]) {
				t.Errorf("seed %d, %s: %+v", seed, policy, r.Tenants)
			}
			if sum := own.plus(r.Tenants[flood]); sum != (TenantResult{r.Overall.Arrived, r.Overall.Served}) {
				t.Errorf("seed %d, %s: the tenants have %+v, of %+v", seed, policy, sum, r.Overall)
			}
		}
	}
}

func TestAmongManyClientsAtTwiceTheCapacityTheWaitStaysShort(t *testing.T) {
	for name, client := range map[string]func(*rand.Rand, int) int{
		"1,000 that seldom come": func(random *rand.Rand, _ int) int { return random.IntN(1000) },
		"each comes once":        func(_ *rand.Rand, n int) int { return n },
	} {
		trace := poissonTrace(t, 1, 200, func(random *rand.Rand, n int) string {
			number := client(random, n)
			return fmt.Sprintf("198.18.%d.%d", number/256, number%256)
		})
		r := answer[*ReplayResult](t, "replay --service=fixed:10ms --by-tenant", trace)
		if r.Overall.Wait.P50 >= 50 || r.Overall.ServedShare < 0.48 {
			t.Errorf("%s: %+v", name, r.Overall)
		}
		if table := r.View().Tables[1]; len(r.Tenants) != 100 || !strings.HasPrefix(table.Title, "The 100 busiest of ") {
			t.Errorf("%s: %d tenants, under %q", name, len(r.Tenants), table.Title)
		}
	}
}

// Eight exports of 10 s come first, and then payments of 1 s, three at a time.
func TestPlanFindsAReserveOfSeveralWorkers(t *testing.T) {
	trace := fileOf(t, "jobs.csv", "time_ms,path,service_ms\n"+strings.Repeat("0,/export,10000\n", 8)+
		strings.Repeat("1000,/pay,1000\n", 3)+strings.Repeat("3000,/pay,1000\n", 3)+"5001,/pay,1\n")
	const pay = "[[content]]\nname='pay'\npath='/pay'\nlevel=1\n"
	const export = "[[content]]\nname='export'\npath='/export'\nlevel=0\n"
	for _, c := range []struct{ rules, goal, want string }{
		{pay, "pay:served=1", `takes 11 workers. With reserve = 3 on the rule "pay", it takes 4 workers.`},
		{pay + "reserve=1\n", "pay:served=1", `With reserve = 3 on the rule "pay", it takes 4 workers.`},
		{pay + export + "reserve=2\n", "pay:served=1", `With reserve = 3 on the rule "pay", it takes 6 workers.`},
		{pay + "reserve=3\n", "pay:served=1", "takes 4 workers."},
		{pay, "served=1", "takes 11 workers."},
	} {
		rules := fileOf(t, "r.toml", c.rules)
		r := answer[*PlanResult](t, "plan --service-column=service_ms --goal="+c.goal, trace, "--rules", rules)
		if said := r.View().Sentence; !strings.HasSuffix(said, c.want) {
			t.Errorf("%q: %s", c.rules, said)
		}
	}
}

func TestARecordingExpectsWhatTheVerdictCounts(t *testing.T) {
	trace := fileOf(t, "a.csv", "time,n\n1,1\n2,1\n")
	for flag, want := range map[string]string{
		"--seed=1": "classes.*.served", "--retries=1": "classes.*.succeeded", "--patience=1s": "classes.*.succeeded",
	} {
		simulated := answer[*SimResult](t, "sim --class=a:1:1 "+flag).RepeatableFigures()
		replayed := answer[*ReplayResult](t, "replay --service=fixed:1ms "+flag, trace).RepeatableFigures()
		if got := strings.Join(append(simulated, replayed...), " "); got != want+" requests "+want {
			t.Errorf("%s: %s", flag, got)
		}
	}
}
