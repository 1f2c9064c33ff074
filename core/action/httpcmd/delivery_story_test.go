package httpcmd_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security/stage"
)

func delivered(t *testing.T, env *action.Env, args ...string) *httpcmd.Delivery {
	t.Helper()
	o := commandtest.Run(t.Context(), env, append([]string{"http"}, args...))
	if o.Err != nil {
		t.Fatalf("http %q: %v", args, o.Err)
	}
	delivery, _ := o.Result.(*httpcmd.Delivery)
	return delivery
}

// plot writes each event of a delivery's story in a few words.
func plot(d *httpcmd.Delivery) string {
	story, _ := d.Story()
	var events []string
	for _, e := range story.Events {
		words := map[stage.Kind]string{stage.Original: "send", stage.Copy: "copy", stage.Restart: "restart"}[e.Kind]
		if e.Times > 0 {
			words += fmt.Sprint(" x", e.Times)
		}
		if e.Change != "" {
			words += " (" + e.Change + ")"
		}
		if e.Balance != nil {
			words += fmt.Sprint(" ", e.Answers[0].Status, " ", e.Balance.After)
		}
		events = append(events, words)
	}
	return strings.Join(events, "; ")
}

func pictured(t *testing.T, d *httpcmd.Delivery) string {
	t.Helper()
	picture, err := d.MaskedView().Stages[0].Scene(t.Context())
	var svg strings.Builder
	if err != nil || new(scene.Renderer).WriteSVG(&svg, picture) != nil {
		t.Fatal(err)
	}
	return svg.String()
}

func TestACopyIsToldAfterItsOwnOriginal(t *testing.T) {
	env := newEnv(t)
	first := delivered(t, env, "send", "/transfer", "--scheme", "paper", "-d", bank.ExampleTransfer)
	delivered(t, env, "send", "/ping", "--scheme", "paper")
	delivered(t, env, "replay", "1")
	delivered(t, env, "demo", "--restart-cache")
	delivered(t, env, "replay", "1", "-H", "Accept: */*", "-d", `{"from": "checking", "to": "savings", "amount": 500}`)
	last := delivered(t, env, "replay", "3", "--after", "10m")
	const change = "copy (amount 10 to 500, Accept)"
	if got := plot(last); got != "send 200 990; copy 409 990; restart; "+change+" 200 490; "+change+" 401 490" {
		t.Errorf("the story is %s", got)
	}
	if got := plot(first); got != "send 200 990" {
		t.Errorf("the first delivery's story has become %s", got)
	}
	for _, words := range []string{"1,000 to 990", "990 to 490", "10 minutes", "refused: too old"} {
		if !strings.Contains(pictured(t, last), words) {
			t.Errorf("the picture lacks %q", words)
		}
	}

	// A lesson's step has a copy of the server, and what is tried there stays there.
	copied, err := env.Server.Copy(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer copied.Close()
	if err := copied.RestartCache(t.Context()); err != nil {
		t.Fatal(err)
	}
	here, _ := env.Server.Journal().Story(3)
	if there, original := copied.Journal().Story(3); original != 1 || len(there.Events) != 6 || len(here.Events) != 5 {
		t.Errorf("the copy has %d events of request %d, not %d", len(there.Events), original, len(here.Events))
	}
}

func TestCopiesWithOneAnswerShareARow(t *testing.T) {
	d := delivered(t, newEnv(t), "send", "/transfer", "--scheme", "off", "--repeat", "6",
		"-d", `{"from": "checking", "to": "savings", "amount": 300}`)
	refusal := d.Responses[5].Status
	if got := plot(d); got != fmt.Sprintf("send 200 700; copy x2 200 100; copy x3 %d 100", refusal) {
		t.Errorf("the story is %s", got)
	}
	if got := plot(d.Only(2)); got != "send 200 700; copy 200 400; copy 200 100" {
		t.Errorf("up to the second copy, the story is %s", got)
	}
}

func TestAnotherServerIsAClosedBoxAndItsSecretsAreNotDrawn(t *testing.T) {
	const token = "xK9fQ2mZ7pL4wR8tY1vB6nC3"
	env, url := newEnv(t), host(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	delivered(t, env, "send", url+"/hooks/"+token+"?key="+token, "-H", "Authorization: Bearer "+token, "-d", token)
	delivered(t, env, "demo", "--restart-cache", "--scheme", "off")
	d := delivered(t, env, "replay", "1", "-H", "Authorization: Bearer x"+token)
	picture := pictured(t, d)
	if got := plot(d); got != "send; copy (Authorization)" {
		t.Errorf("the story is %s", got)
	}
	if strings.Contains(picture, token[:6]) || strings.Contains(picture, "Bank") ||
		!strings.Contains(picture, "POST /hooks/") || !strings.Contains(picture, "the seal covers all of it") {
		t.Errorf("the picture is %s", picture)
	}
}
