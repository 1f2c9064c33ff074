package httpcmd_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/drill"
)

const (
	hookBody = `{"event": "paid"}`
	hookID   = "72d3162e-cc78-11e3-81ab-4c9367dc0959"
)

// A webhook is a service with a signature of its own, and perhaps a flaw. It
// counts its runs, shows them at /state, and knows nothing of Trustbench's keys.
type webhook struct {
	header string                            // that holds the signature
	signs  func(uri, id, body string) string // what of a request the signature covers
	racy   bool                              // it looks an id up, and stores it later
	// repeat is its answer to an id that it has seen: a status, or 0 to hang up.
	repeat      int
	runsRepeats bool

	seen         sync.Map
	runs, looked atomic.Int32
}

func signsAll(uri, id, body string) string { return uri + "\n" + id + "\n" + body }

func (h *webhook) signature(uri, id, body string) string {
	mac := hmac.New(sha256.New, []byte("whsec"))
	fmt.Fprint(mac, h.signs(uri, id, body))
	return fmt.Sprintf("v1=%x", mac.Sum(nil))
}

func (h *webhook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	id := r.Header.Get("Delivery")
	switch {
	case r.URL.Path == "/state":
		fmt.Fprint(w, h.runs.Load())
	case r.URL.Path != "/hook":
		http.NotFound(w, r)
	case r.Header.Get(h.header) != h.signature(r.RequestURI, id, string(body)) || len(id) != len(hookID):
		w.WriteHeader(http.StatusUnauthorized)
	case h.isNew(id):
		h.runs.Add(1)
	default:
		if h.runsRepeats {
			h.runs.Add(1)
		}
		if h.repeat == 0 {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(h.repeat)
	}
}

func (h *webhook) isNew(id string) bool {
	if !h.racy {
		_, seen := h.seen.LoadOrStore(id, true)
		return !seen
	}
	if _, seen := h.seen.Load(id); seen {
		return false
	}
	// Its store is slow enough for a second copy to look, however busy the machine is.
	h.looked.Add(1)
	for giveUp := time.Now().Add(10 * time.Second); h.looked.Load() < 2 && time.Now().Before(giveUp); {
		time.Sleep(time.Millisecond)
	}
	h.seen.Store(id, true)
	return true
}

// drill runs http drill with a request that the webhook has not seen.
func (h *webhook) drill(t *testing.T, env *action.Env, flags ...string) command.Outcome {
	t.Helper()
	if h.header == "" {
		h.header = "Hook-Signature"
	}
	return commandtest.Run(t.Context(), env, append([]string{
		"http", "drill", host(t, h) + "/hook", "-d", hookBody,
		"-H", "Delivery: " + hookID, "-H", h.header + ": " + h.signature("/hook", hookID, hookBody),
	}, flags...))
}

type verdicts = map[string]drill.Verdict

// A hookCase is a webhook and what the drills must find, with a key and without.
type hookCase struct {
	hook    func() *webhook
	flags   string
	want    verdicts // every drill that is not blocked, and any others that matter
	withKey verdicts // what differs then
	keyless bool     // a key would replace its signature
	runs    int32    // how often it runs without a key; 0 for more than once
}

func hookCases() map[string]hookCase {
	const lost, unclear, refused, skipped = drill.AcceptedAgain, drill.Inconclusive, drill.Refused, drill.NotApplicable
	answering := func(repeat int, runs bool) func() *webhook {
		return func() *webhook { return &webhook{signs: signsAll, repeat: repeat, runsRepeats: runs} }
	}
	bodyAlone := func(_, _, body string) string { return body }
	allRefused := verdicts{
		drill.ChangedBody: refused, drill.ChangedQuery: refused, drill.ChangedPath: refused,
		drill.Race: refused, drill.Replay: refused, drill.ChangedHeader: refused,
	}
	undecided := verdicts{drill.Race: unclear, drill.Replay: unclear, drill.ChangedHeader: skipped}
	notOurs := verdicts{drill.StrippedSignature: skipped, drill.OtherKey: skipped}
	keyUndecided := verdicts{drill.LateReplay: unclear, drill.StrippedSignature: unclear, drill.OtherKey: unclear}
	return map[string]hookCase{
		"sound": {hook: answering(409, false), want: allRefused, withKey: notOurs, runs: 1},
		"sound, probed": {
			hook: answering(409, false), flags: "--probe=/state", want: allRefused, withKey: notOurs, runs: 1,
		},
		"sound and idempotent, probed": {
			hook: answering(200, false), flags: "--probe=/state", withKey: notOurs, runs: 1,
			want: verdicts{drill.Race: refused, drill.Replay: refused, drill.ChangedHeader: refused},
		},
		"signs the body, and drops repeats by an unsigned id": {
			hook: func() *webhook { return &webhook{signs: bodyAlone, repeat: 409} },
			want: verdicts{
				drill.ChangedHeader: lost, drill.ChangedQuery: lost, drill.Replay: refused, drill.Race: skipped,
			},
			withKey: notOurs, runs: 2,
		},
		"the same, with that drill alone": {
			hook:  func() *webhook { return &webhook{signs: bodyAlone, repeat: 409} },
			flags: "--only=changed-header", want: verdicts{drill.ChangedHeader: lost}, runs: 2,
		},
		"has a nonce, and does not sign the body": {
			hook: func() *webhook {
				return &webhook{signs: func(uri, id, _ string) string { return uri + id }, repeat: 409}
			},
			want: verdicts{
				drill.ChangedBody: lost, drill.ChangedQuery: skipped, drill.ChangedPath: skipped, drill.Race: skipped,
				drill.Replay: refused, drill.ChangedHeader: refused,
			},
			withKey: verdicts{drill.ChangedQuery: refused, drill.ChangedPath: refused, drill.OtherKey: skipped},
			runs:    1,
		},
		"looks its nonce up, and then stores it": {
			hook: func() *webhook { return &webhook{signs: signsAll, racy: true, repeat: 409} },
			want: verdicts{drill.Race: lost, drill.Replay: refused}, withKey: notOurs,
		},
		"the same, probed": {
			hook:  func() *webhook { return &webhook{signs: signsAll, racy: true, repeat: 409} },
			flags: "--probe=/state", want: verdicts{drill.Race: lost},
		},
		"runs the copy, and then answers 500": {hook: answering(500, true), want: undecided, withKey: keyUndecided},
		"runs the copy, and then hangs up":    {hook: answering(0, true), want: undecided, withKey: keyUndecided},
		"runs the copy and answers 500, probed": {
			hook: answering(500, true), flags: "--probe=/state",
			want: verdicts{drill.Race: lost, drill.Replay: lost}, withKey: notOurs,
		},
		"answers 500 and runs nothing, probed": {
			hook: answering(500, false), flags: "--probe=/state", want: allRefused, withKey: notOurs, runs: 1,
		},
		"limits its rate, probed": {
			hook: answering(429, false), flags: "--probe=/state", want: undecided, withKey: keyUndecided, runs: 1,
		},
		"checks a signature of its own, and has no memory": {
			hook: func() *webhook {
				return &webhook{signs: bodyAlone, repeat: 200, runsRepeats: true}
			},
			want: verdicts{drill.ChangedBody: refused, drill.ChangedQuery: lost, drill.Replay: lost},
			withKey: verdicts{
				drill.Race: lost, drill.LateReplay: skipped, drill.StrippedSignature: skipped, drill.OtherKey: skipped,
			},
		},
		"is known for GitHub's by its header, and drops repeats by an unsigned id": {
			hook:  func() *webhook { return &webhook{header: "X-Hub-Signature-256", signs: bodyAlone, repeat: 200} },
			flags: "--probe=/state", keyless: true, runs: 2,
			want: verdicts{
				drill.ChangedHeader: lost, drill.ChangedQuery: skipped, drill.Replay: refused, drill.Race: refused,
			},
		},
	}
}

func TestTheDrillsFindEachFlawOfAWebhook(t *testing.T) {
	t.Parallel()
	_, keys := keyFile(t)
	for name, c := range hookCases() {
		t.Run(name, func(t *testing.T) {
			hook := c.hook()
			checkVerdicts(t, hook.drill(t, newEnv(t), strings.Fields(c.flags+" --yes")...), c.want)
			if runs := hook.runs.Load(); c.runs != 0 && runs != c.runs || c.runs == 0 && runs < 2 {
				t.Errorf("it ran %d times, want %d", runs, c.runs)
			}
		})
		if c.keyless {
			continue
		}
		t.Run(name+", with a key", func(t *testing.T) {
			want := maps.Clone(c.want)
			maps.Copy(want, c.withKey)
			checkVerdicts(t, c.hook().drill(t, newEnv(t), append(strings.Fields(c.flags), "--yes", "--key=k", "--keys", keys)...), want)
		})
	}
}

func checkVerdicts(t *testing.T, o command.Outcome, want verdicts) {
	t.Helper()
	if o.Err != nil {
		t.Fatal(o.Err)
	}
	fails := false
	for _, got := range o.Result.(*httpcmd.DrillReport).Drills {
		verdict, named := want[got.Name]
		failing := verdict == drill.AcceptedAgain || verdict == drill.Inconclusive
		if named && got.Verdict != verdict || got.Blocked == failing {
			t.Errorf("%s is %s, want %q: %s", got.Name, got.Verdict, verdict, got.Detail)
		}
		fails = fails || failing
	}
	if view := o.Result.View(); view.Failed != fails {
		t.Errorf("failed is %v: %s", view.Failed, view.Sentence)
	}
}

func TestTheSentenceCountsWhatWasTriedAndWhatCouldNotBe(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"sound": "The service refused every copy in the 6 drills tried. " +
			"9 more could not be tried.",
		"runs the copy, and then answers 500": "Inconclusive: a copy may have run in 2 of the 5 drills tried. " +
			"10 more could not be tried.",
		"has a nonce, and does not sign the body": "The service accepted a copied or altered request in 1 of the 3 drills tried. " +
			"Worst: a request runs with its body changed (high). 12 drills could not be tried.",
	} {
		o := hookCases()[name].hook().drill(t, newEnv(t), "--yes")
		if o.Err != nil || o.Result.View().Sentence != want {
			t.Errorf("%s: got %+v, want %q", name, o, want)
		}
	}
}

func TestNoServiceRunsARequestMoreOftenThanTheWarningSays(t *testing.T) {
	t.Parallel()
	_, keys := keyFile(t)
	for _, flags := range []string{
		"", "--key=k", "--only=replay", "--only=race --probe=/state", "--key=k --only=other-key",
		"--key=k --scheme=github", "--key=k --scheme=slack --only=race", "--key=k --scheme=stripe --only=changed-query",
	} {
		// These answers lead the drills along their longest ways, and every request runs.
		for _, later := range []int{http.StatusOK, http.StatusConflict, http.StatusInternalServerError} {
			service := &shop{take: func(r *http.Request, orders int) (int, bool) {
				if r.ContentLength == 2 && r.RequestURI == "/order" && orders < 4 {
					return http.StatusOK, true
				}
				return later, true
			}}
			env, warned := newEnv(t), 0
			env.Confirm = func(question string) bool {
				warned, _ = strconv.Atoi(regexp.MustCompile(`up to (\d+) times`).FindStringSubmatch(question)[1])
				return service.orders == 0
			}
			args := append(strings.Fields(flags), host(t, service)+"/order", "-d", "{}")
			if slices.Contains(args, "--key=k") {
				args = append(args, "--keys", keys)
			}
			if _, err := drilled(t, env, args...); service.orders == 0 || service.orders > warned {
				t.Errorf("%q against %d: warned of %d runs, and made %d: %v", flags, later, warned, service.orders, err)
			}
		}
	}
}

func TestAServiceThatCannotBeReachedIsNoVerdict(t *testing.T) {
	server := httptest.NewTLSServer(http.NotFoundHandler()) // whose certificate nobody trusts
	defer server.Close()
	if _, err := drilled(t, newEnv(t), server.URL+"/order", "--yes"); err == nil ||
		!strings.Contains(err.Error(), "nothing was sent") {
		t.Error(err)
	}
}

// A strictService takes one binary body, which it cannot read with a byte added.
func strictService(t *testing.T, admit func(*http.Request) int) string {
	return host(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength != 2 {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		w.WriteHeader(admit(r))
	}))
}

func TestABrokenBinaryBodyIsNoProofOfASignature(t *testing.T) {
	t.Parallel()
	_, keys := keyFile(t)
	run := func(url string, flags ...string) command.Outcome {
		return commandtest.Run(t.Context(), newEnv(t),
			append([]string{"http", "drill", url + "/pay", "-d", "\x08\x01", "--yes"}, flags...))
	}
	open := strictService(t, func(*http.Request) int { return http.StatusOK })
	checkVerdicts(t, run(open, "--only=changed-body"), verdicts{drill.ChangedBody: drill.Inconclusive})

	var signed atomic.Int32 // the first is the honest one
	optional := strictService(t, func(r *http.Request) int {
		if r.Header.Get("Signature") != "" && signed.Add(1) == 2 {
			return http.StatusUnauthorized
		}
		return http.StatusOK
	})
	checkVerdicts(t, run(optional, "--only=other-key", "--only=stripped-signature", "--key=k", "--keys", keys),
		verdicts{drill.OtherKey: drill.Refused, drill.StrippedSignature: drill.AcceptedAgain})
}
