package httpcmd_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security/stage"
)

const probed = "--probe=/state --probe-field=books"

func written(t *testing.T, name, text string) string {
	t.Helper()
	name = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

// envWithSecret has the receivers' secret as the key "hook".
func envWithSecret(t *testing.T) *action.Env {
	t.Helper()
	env := newEnv(t)
	args := []string{"http", "keys", "import", "hook", "--secret-file", written(t, "secret", receiverSecret)}
	if o := commandtest.Run(t.Context(), env, args); o.Err != nil {
		t.Fatal(o.Err)
	}
	return env
}

func audit(t *testing.T, env *action.Env, flags string) *httpcmd.DrillReport {
	t.Helper()
	o := commandtest.Run(t.Context(), env, strings.Fields("http drill "+flags))
	if o.Err != nil {
		t.Fatal(o.Err)
	}
	return o.Result.(*httpcmd.DrillReport)
}

func (h *receiver) audit(t *testing.T, flags string) *httpcmd.DrillReport {
	t.Helper()
	return audit(t, envWithSecret(t),
		fmt.Sprintf("%s/hook -d %s --yes --key=hook --scheme=%s %s", host(t, h), receiverBody, h.scheme, flags))
}

// summary lists the findings with their severities, and then what was inconclusive.
func summary(r *httpcmd.DrillReport) string {
	var words []string
	for _, o := range r.WorstFirst() {
		if o.Flaw != nil {
			words = append(words, o.Name+":"+string(o.Flaw.Severity))
		} else if o.Verdict == drill.Inconclusive {
			words = append(words, o.Name+"?")
		}
	}
	return strings.Join(words, " ")
}

func named(r *httpcmd.DrillReport, verdict drill.Verdict) (names []string) {
	for _, o := range r.Drills {
		if o.Verdict == verdict {
			names = append(names, o.Name)
		}
	}
	return names
}

// together runs subtests that mostly wait, more of them at once than there are processors.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	t.Helper()
	var running sync.WaitGroup
	for name, test := range tests {
		running.Go(func() { t.Run(name, test) })
	}
	running.Wait()
}

func TestASoundReceiverHasNoFindingUnderAnyScheme(t *testing.T) {
	t.Parallel()
	tests := make(map[string]func(*testing.T))
	for scheme, dated := range map[string]bool{
		"stripe": true, "slack": true, "standard-webhooks": true, "github": false, "shopify": false,
	} {
		want := []string{"replay", "late-replay", "race", "changed-body", "stripped-signature", "other-key",
			"changed-header"}
		if !dated {
			want = slices.Delete(want, 1, 2)
		}
		for name, c := range map[string]struct {
			h     *receiver
			flags string
		}{
			"answers a duplicate with 200": {&receiver{scheme: scheme}, probed},
			"answers everything with 200":  {&receiver{scheme: scheme, silent: true}, probed},
			"answers a duplicate with 409": {&receiver{scheme: scheme, duplicate: http.StatusConflict}, ""},
		} {
			tests[scheme+" "+name] = func(t *testing.T) {
				// The second run meets a receiver that has seen the body, and perhaps the date.
				for range 2 {
					r := c.h.audit(t, c.flags)
					if got := named(r, drill.Refused); !slices.Equal(got, want) || r.View().Failed {
						t.Errorf("refused %q, want %q; found %q", got, want, summary(r))
					}
				}
			}
		}
		tests[scheme+" without a probe"] = func(t *testing.T) {
			r := (&receiver{scheme: scheme}).audit(t, "")
			if got := summary(r); got != "replay? race?" || r.View().Verdict != view.Open {
				t.Errorf("found %q: %s", got, r.View().Sentence)
			}
		}
	}
	together(t, tests)
}

func TestEachFlawOfAReceiverIsFoundAndNoOther(t *testing.T) {
	t.Parallel()
	const open = "changed-body:critical stripped-signature:critical other-key:critical"
	tests := make(map[string]func(*testing.T))
	for i, c := range []struct {
		h          *receiver
		flags      string
		found, fix string
	}{
		{&receiver{scheme: "stripe", forgetful: true}, probed, "replay:high race:medium", "the body's id"},
		{&receiver{scheme: "stripe", forgetful: true}, "", "replay? race?", ""},
		{&receiver{scheme: "slack", forgetful: true}, probed, "replay:high race:medium", "5m0s old"},
		{&receiver{scheme: "github", forgetful: true}, probed + " --wait=1ms",
			"replay:high late-replay:medium race:medium", "signs no date"},
		{&receiver{scheme: "stripe", undated: true}, probed, "late-replay:medium", "signed date"},
		{&receiver{scheme: "slack", undated: true, byEventID: true}, probed, "late-replay:medium", ""},
		{&receiver{scheme: "slack", byEventID: true}, probed + " --only=replay --only=late-replay", "", ""},
		{&receiver{scheme: "standard-webhooks", racy: true}, probed, "race:medium", "webhook-id"},
		{&receiver{scheme: "standard-webhooks", racy: true, storesLast: true}, probed, "race:medium", "one step"},
		{&receiver{scheme: "standard-webhooks", racy: true, duplicate: 409}, "", "race:medium", "one step"},
		{&receiver{scheme: "github", byHeaderID: true}, probed, "changed-header:high", "a hash of the body"},
		{&receiver{scheme: "shopify", byHeaderID: true, duplicate: 409}, "", "changed-header:high",
			"X-Shopify-Webhook-Id"},
		{&receiver{scheme: "stripe", bySignature: true}, probed, "changed-header:high", "the body's id"},
		{&receiver{scheme: "stripe", byURL: true}, probed, "changed-path:high changed-query:high", "its path"},
		{&receiver{scheme: "standard-webhooks", optional: true}, probed, "stripped-signature:critical", "missing"},
		{&receiver{scheme: "github", optional: true}, probed, "stripped-signature:critical", "X-Hub-Signature-256"},
		{&receiver{scheme: "github", unverified: true}, probed, open, "HMAC of {body}"},
		{&receiver{scheme: "stripe", unverified: true}, probed, open, "{time}.{body}"},
		{&receiver{scheme: "github", rewrites: true, byHeaderID: true}, probed, "changed-header:high changed-body:low",
			""},
	} {
		tests[fmt.Sprint(i, c.h.scheme, c.found)] = func(t *testing.T) {
			r := c.h.audit(t, c.flags)
			if got := summary(r); got != c.found {
				t.Fatalf("found %q in %+v", got, r.Drills)
			}
			if c.fix != "" && !strings.Contains(r.Findings[0].Fix, c.fix) {
				t.Errorf("the fix is %q, want %q in it", r.Findings[0].Fix, c.fix)
			}
		}
	}
	together(t, tests)
}

func TestACapturedDeliveryIsStrippedOfItsSignatureWithoutAKey(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		h        *receiver
		found    string
		stripped drill.Verdict
	}{
		{&receiver{}, "", drill.Refused},
		{&receiver{silent: true}, "", drill.Refused},
		{&receiver{optional: true}, "stripped-signature:critical", drill.AcceptedAgain},
		{&receiver{unverified: true}, "changed-body:high", drill.NotApplicable},
	} {
		_, signature, _, _ := c.h.proof(new(http.Request), receiverBody)
		r := audit(t, newEnv(t), fmt.Sprintf("%s/hook -d %s -H X-Hub-Signature-256:%s --yes %s",
			host(t, c.h), receiverBody, signature, probed))
		if summary(r) != c.found || !slices.Contains(named(r, c.stripped), drill.StrippedSignature) {
			t.Errorf("found %q, want %q, in %+v", summary(r), c.found, r.Drills)
		}
	}
}

func TestASuccessfulDuplicateOfAWebhookConvictsNoReceiver(t *testing.T) {
	t.Parallel()
	env := envWithSecret(t)
	send := func(h *receiver) string {
		return fmt.Sprintf("http send %s/hook -d %s --key=hook --scheme=github --repeat=2", host(t, h), receiverBody)
	}
	for _, step := range []struct {
		line string
		want view.Verdict
	}{
		{send(&receiver{silent: true}), view.Open},
		{"http replay 1", view.Open},
		{"http replay 1 -H X-GitHub-Delivery:2", view.Open},
		{"http replay 1 -d {}", view.Bad},
		{"http replay 3", view.Bad},
		{"http replay 1 -H X-Hub-Signature-256:", view.Bad},
		{"http replay 1 -H X-Hub-Signature-256:sha256=00", view.Bad},
		{send(&receiver{duplicate: http.StatusConflict}), view.Good},
		{"http send /ping --scheme=slack --repeat=2", view.Bad}, // the demo bank's guard is seen
	} {
		o := commandtest.Run(t.Context(), env, strings.Fields(step.line))
		if o.Err != nil {
			t.Fatal(o.Err)
		}
		story, _ := o.Result.(*httpcmd.Delivery).Story()
		unknown := story.Events[len(story.Events)-1].Answers[0].Outcome == stage.Unknown
		if v := o.Result.View(); v.Verdict != step.want || unknown != (step.want == view.Open) {
			t.Errorf("%s: the verdict is %v, want %v: %s", step.line, v.Verdict, step.want, v.Sentence)
		}
	}
}

func TestAWaitIsAdvisedOnlyWhereLateReplayNeedsOne(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]bool{
		"github --only=late-replay": true, "github --only=late-replay --wait=1ms": false,
		"github": false, "stripe --only=late-replay": false,
	} {
		scheme, more, _ := strings.Cut(flags, " ")
		remedies := (&receiver{scheme: scheme}).audit(t, "--only=replay "+more).View().Remedies
		if slices.ContainsFunc(remedies, func(r view.Remedy) bool { return r.Flag == "give --wait D" }) != want {
			t.Errorf("%s: the advice is %v", flags, remedies)
		}
	}
}

func TestAWrongKeyIsSuspectedWhenNothingRuns(t *testing.T) {
	t.Parallel()
	line := fmt.Sprintf("http drill %s/hook -d %s --yes --key=default --scheme=github --only=replay %s",
		host(t, &receiver{silent: true}), receiverBody, probed)
	err := commandtest.Run(t.Context(), newEnv(t), strings.Fields(line)).Err
	if err == nil || !strings.Contains(view.Explain(err, view.Terminal), "--key is the receiver's secret") {
		t.Errorf("got %v", err)
	}
}

func TestALateEffectIsPutDownToItsOwnDrill(t *testing.T) {
	t.Parallel()
	const only = " --only=stripped-signature --only=replay --only=late-replay"
	h := &receiver{scheme: "stripe", undated: true, delay: 50 * time.Millisecond}
	if got := summary(h.audit(t, probed+only+" --probe-wait=200ms")); got != "late-replay:medium" {
		t.Errorf("found %q", got)
	}

	h = &receiver{scheme: "stripe", undated: true, lags: true}
	if got := summary(h.audit(t, probed+only)); got != "late-replay:medium" {
		t.Errorf("with an effect that is later than the wait, found %q", got)
	}

	h = &receiver{scheme: "stripe", undated: true, delay: time.Hour}
	line := fmt.Sprintf("http drill %s/hook -d %s --yes --key=hook --scheme=stripe %s", host(t, h), receiverBody,
		probed)
	err := commandtest.Run(t.Context(), envWithSecret(t), strings.Fields(line)).Err
	if err == nil || !strings.Contains(view.Explain(err, view.Terminal), "--probe-wait") {
		t.Errorf("with no wait: %v", err)
	}
}

func TestAWrongKeyEarnsNoRefusal(t *testing.T) {
	t.Parallel()
	_, keys := keyFile(t)
	r := (&receiver{scheme: "stripe", optional: true}).audit(t, probed+" --key=k --keys="+keys)
	refused := slices.DeleteFunc(named(r, drill.Refused), func(name string) bool {
		return name == drill.Replay || name == drill.ChangedHeader // of the request that ran without a signature
	})
	if summary(r) != "stripped-signature:critical" || len(refused) > 0 {
		t.Errorf("found %q, and credited it with %q", summary(r), refused)
	}
}

func TestAProbeThatIsOfNoUseStopsTheDrillsBeforeTheySend(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"--probe=/state":                     "changes by itself.*--probe-field",
		"--probe=/state --probe-field=order": `has no field order`,
		"--probe-field=books":                "need a probe; give --probe",
		"--probe=/state --probe-wait=-1s":    "negative",
	} {
		h := &receiver{unverified: true}
		line := "http drill --yes -d {} " + host(t, h) + "/hook " + flags
		err := commandtest.Run(t.Context(), newEnv(t), strings.Fields(line)).Err
		if err == nil || !regexp.MustCompile(want).MatchString(view.Explain(err, view.Terminal)) || h.runs.Load() > 0 {
			t.Errorf("%s: %v, after %d runs", flags, err, h.runs.Load())
		}
	}
}

func TestAReceiverIsDrilledUnderAFileOfTheUsersOwn(t *testing.T) {
	t.Parallel()
	file := written(t, "acme.toml",
		"name = 'Acme'\n[signature]\nheader = 'X-Hub-Signature-256'\nprefix = 'sha256='\nover = '{body}'\n")
	r := (&receiver{scheme: "github", forgetful: true}).audit(t,
		probed+" --only=replay --only=other-key --scheme="+file)
	if summary(r) != "replay:high" || r.Endpoints[0].Scheme != "acme.toml" ||
		!strings.Contains(r.Findings[0].Fix, "Acme") {
		t.Errorf("%+v", r.Audit)
	}
}

// importHook stores a delivery whose signature has long expired.
func importHook(t *testing.T, env *action.Env, url, header string) {
	t.Helper()
	line := fmt.Sprintf("curl '%s/hook?token=canary-query' -H '%s' -H 'Authorization: canary-header' -d '%s'",
		url, header, strings.Replace(receiverBody, "Ev1", "canary-body", 1))
	if o := commandtest.Run(t.Context(), env, []string{"http", "import", written(t, "hook.sh", line)}); o.Err != nil {
		t.Fatal(o.Err)
	}
}

func TestOneCommandDrillsManyEndpoints(t *testing.T) {
	t.Parallel()
	env, gone := envWithSecret(t), httptest.NewServer(http.NotFoundHandler())
	sound, weak := &receiver{scheme: "stripe"}, &receiver{scheme: "github", byHeaderID: true}
	open := &receiver{scheme: "slack", optional: true}
	importHook(t, env, host(t, sound), "Stripe-Signature: t=1,v1=canary")
	importHook(t, env, gone.URL, "Stripe-Signature: t=1,v1=canary")
	importHook(t, env, host(t, weak), "X-Hub-Signature-256: sha256=canary")
	importHook(t, env, host(t, open), "X-Slack-Signature: v0=canary")
	defer gone.Close()
	var questions []string
	env.Confirm = func(question string) bool {
		questions = append(questions, question)
		return sound.asked.Load()+weak.asked.Load()+open.asked.Load() == 0
	}
	line := "http drill --key=hook --request=1 --request=2 --request=3 --request=4 --request=1 " + probed
	o := commandtest.Run(t.Context(), env, strings.Fields(line))
	if o.Err != nil || len(questions) != 1 || !strings.Contains(questions[0], "4 requests") {
		t.Fatalf("%v, after the questions %q", o.Err, questions)
	}
	r := o.Result.(*httpcmd.DrillReport)
	found := make(map[int]string)
	for _, f := range r.Findings {
		found[f.Request] += f.Drill
	}
	want := map[int]string{3: "changed-header", 4: "stripped-signature"}
	if !maps.Equal(found, want) || r.Findings[0].Request != 4 {
		t.Errorf("found %v, the worst at %d", found, r.Findings[0].Request)
	}
	e := r.Endpoints
	if len(e) != 4 || e[0].Scheme != "stripe" || e[0].Error != "" || !strings.Contains(e[1].Error, "404") {
		t.Errorf("the endpoints are %+v", e)
	}
	var kinds []stage.Kind
	for _, event := range r.WorstFirst()[1].Story.Events {
		kinds = append(kinds, event.Kind)
	}
	if !slices.Equal(kinds, []stage.Kind{stage.Original, stage.Copy}) {
		t.Errorf("the story of the changed id is %v", kinds)
	}

	var page strings.Builder
	if err := report.OfOutcome(o).WriteHTML(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	text, _ := json.Marshal(r)
	if all := page.String() + string(text) + questions[0]; regexp.MustCompile(`canary|[0-9a-f]{64}`).MatchString(all) {
		t.Errorf("a secret or a signature is in %s", all)
	}
	order := `(?s)>Bad<.*1 of the 4 endpoints could not.*Finding 1, critical.*Finding 2, high.*Not tried.*every drill`
	if !regexp.MustCompile(order).MatchString(page.String()) {
		t.Errorf("the report is %s", page.String())
	}

	v := audit(t, env, "--yes --key=hook --request=1 --request=2 --only=replay "+probed).View()
	if v.Verdict != view.Open || !v.Failed {
		t.Errorf("an endpoint that was not drilled passes for safe: %s", v.Sentence)
	}
}

func TestAReceiverThatRefusesNothingIsNotSaidToHaveRunAnything(t *testing.T) {
	t.Parallel()
	for h, want := range map[*receiver]bool{
		{scheme: "stripe", silent: true}: true, {scheme: "stripe", optional: true}: false,
	} {
		v := h.audit(t, "").View()
		if strings.Contains(v.Sentence, "only a probe") != want ||
			strings.Contains(v.Tables[0].Title, "if confirmed") != want {
			t.Errorf("silent: %v, but %q, with %q", h.silent, v.Sentence, v.Tables[0].Title)
		}
	}
}

func TestARefusedOriginalPointsAtTheSchemeAndTheKey(t *testing.T) {
	t.Parallel()
	line := fmt.Sprintf("http drill %s/hook -d %s --yes --key=hook", host(t, &receiver{scheme: "stripe"}), receiverBody)
	err := commandtest.Run(t.Context(), envWithSecret(t), strings.Fields(line+" --scheme=github")).Err
	if !errors.Is(err, drill.ErrHonestRefused) || !strings.Contains(view.Explain(err, view.Window), "Scheme and Key") {
		t.Errorf("a Stripe receiver, drilled as GitHub's: %v", err)
	}
}
