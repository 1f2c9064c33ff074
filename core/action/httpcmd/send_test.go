package httpcmd_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/internal/testenv"
)

func TestAReplayMeetsTheSchemeOfItsOriginal(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	for _, scheme := range []string{"standard", "paper", "off"} {
		expect(t, env, "200 OK", "send", "/transfer", "-d", bank.ExampleTransfer, "--scheme", scheme)
	}
	expect(t, env, "409 replay", "replay", "1")
	expect(t, env, "200 OK", "replay", "3")
	expect(t, env, "409 replay", "replay", "2")
	expect(t, env, "200 OK", "replay", "3")
	if last := expect(t, env, "401 missing-signature", "replay", "1", "-H", "Signature:", "-H", "Signature-Input:"); last.After.Checking != 950 {
		t.Errorf("checking holds %d, want 950", last.After.Checking)
	}
}

func TestSendFollowsAMovedClock(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	if err := env.Server.Clock().Advance(time.Hour); err != nil {
		t.Fatal(err)
	}
	expect(t, env, "200 OK", "send", "/ping")
	expect(t, env, "200 OK", "send", "/ping", "--scheme=paper", "--skew=1m")
	expect(t, env, "401 early", "send", "/ping", "--skew=1m")
}

func TestServeUnderTheUnsafeSchemes(t *testing.T) {
	t.Parallel()
	env, redis := newEnv(t), testenv.Redis(t)
	first, _ := serve(t, *env, "--scheme=paper", "--redis", redis.URL)
	second, _ := serve(t, *env, "--scheme=paper", "--redis", redis.URL)
	expect(t, env, "200 OK", "send", first+"/ping", "--scheme=paper")
	expect(t, env, "409 replay", "replay", "--url", second+"/ping")
	expect(t, env, "401 missing-signature", "send", first+"/ping")
	open, _ := serve(t, *env, "--scheme=off")
	expect(t, env, "200 OK", "send", open+"/transfer", "-d", bank.ExampleTransfer, "--scheme=off", "--repeat=2")
}

func TestSizeUsesTheMeasuredKey(t *testing.T) {
	t.Parallel()
	o := commandtest.Run(t.Context(), newEnv(t),
		[]string{"http", "size", "--memory=1GB", "--rate=1", "--redis", testenv.Redis(t).URL})
	if o.Err != nil {
		t.Fatal(o.Err)
	}
	const keyLength = 68
	if b := o.Result.(*httpcmd.WindowBounds); b.MeasuredBytes <= keyLength ||
		int64(1e9/b.Longest+0.5) != b.MeasuredBytes {
		t.Errorf("got %+v", b)
	}
}

func TestOutSavesOnlyASuccessAndSendsNothingIfItCannotSave(t *testing.T) {
	t.Parallel()
	env, dir := newEnv(t), t.TempDir()
	file := filepath.Join(dir, "accounts.json")
	holds := func(want string) {
		t.Helper()
		if got, err := os.ReadFile(file); string(got) != want+"\n" {
			t.Errorf("the file holds %q (%v), want %q", got, err, want)
		}
	}
	expect(t, env, "409 replay", "send", "/accounts", "--repeat=2", "--out", file)
	for _, out := range []string{file, filepath.Join(file, "below")} {
		if o := commandtest.Run(t.Context(), env, []string{"http", "send", "/transfer", "-d", bank.ExampleTransfer, "--out", out}); o.Err == nil {
			t.Errorf("%s was accepted", out)
		}
	}
	expect(t, env, "404 not-found", "send", "/nowhere", "--out", file, "--force")
	holds(`{"checking":1000,"savings":0}`)
	expect(t, env, "200 OK", "send", "/transfer", "-d", bank.ExampleTransfer)
	expect(t, env, "200 OK", "send", "/accounts", "--out", file, "--force")
	holds(`{"checking":990,"savings":10}`)
}
