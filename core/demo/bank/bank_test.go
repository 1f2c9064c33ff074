package bank_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/demo/bank"
)

func open(t testing.TB) *bank.Bank {
	t.Helper()
	b, err := bank.Open(t.TempDir(), func() time.Time { return time.Date(2025, 3, 1, 9, 0, 0, 0, time.UTC) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { b.Close() })
	return b
}

func call(b *bank.Bank, method, path, body string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	b.ServeHTTP(w, httptest.NewRequest(method, path, strings.NewReader(body)))
	return w
}

func TestTransferShowsInAccountsAndStatement(t *testing.T) {
	b := open(t)
	const entry = `{"number":1,"time":"2025-03-01T09:00:00Z","from":"checking","to":"savings","amount":10,"balances":{"checking":990,"savings":10}}`
	for _, step := range []struct{ method, path, body, want string }{
		{"GET", "/accounts", "", `{"checking":1000,"savings":0}`},
		{"GET", "/statement", "", `{"transfers":[]}`},
		{"POST", "/transfer", bank.ExampleTransfer, entry},
		{"GET", "/ping", "", `{}`},
		{"GET", "/accounts", "", `{"checking":990,"savings":10}`},
		{"GET", "/statement", "", `{"transfers":[` + entry + `]}`},
	} {
		w := call(b, step.method, step.path, step.body)
		if got := strings.TrimSpace(w.Body.String()); w.Code != http.StatusOK || got != step.want {
			t.Errorf("%s %s = %d %s, want 200 %s", step.method, step.path, w.Code, got, step.want)
		}
	}
}

func TestBadInputIsDeclinedAndChangesNothing(t *testing.T) {
	b := open(t)
	amount := func(s string) string { return `{"from":"checking","to":"savings","amount":` + s + `}` }
	for _, c := range []struct {
		method, path, body string
		status             int
		code               string
	}{
		{"POST", "/transfer", "", 400, "bad-transfer"},
		{"POST", "/transfer", "from=checking", 400, "bad-transfer"},
		{"POST", "/transfer", `{"from":"checking","to":"savings","amuont":1}`, 400, "bad-transfer"},
		{"POST", "/transfer", amount("1") + amount("1"), 400, "bad-transfer"},
		{"POST", "/transfer", amount("0"), 400, "bad-amount"},
		{"POST", "/transfer", amount("-5"), 400, "bad-amount"},
		{"POST", "/transfer", amount("1.5"), 400, "bad-amount"},
		{"POST", "/transfer", amount(`"10"`), 400, "bad-amount"},
		{"POST", "/transfer", amount("99999999999999999999"), 400, "bad-amount"},
		{"POST", "/transfer", amount("1001"), 422, "insufficient-funds"},
		{"POST", "/transfer", `{"from":"checking","to":"abroad","amount":1}`, 400, "bad-account"},
		{"POST", "/transfer", `{"from":"checking","to":"checking","amount":1}`, 400, "bad-account"},
		{"GET", "/transfer", amount("1"), 405, "wrong-method"},
		{"POST", "/accounts", "", 405, "wrong-method"},
		{"POST", "/a/../transfer", amount("1"), 404, "not-found"},
	} {
		w := call(b, c.method, c.path, c.body)
		var problem struct{ Code, Detail string }
		if err := json.Unmarshal(w.Body.Bytes(), &problem); err != nil {
			t.Fatal(err)
		}
		if w.Code != c.status || problem.Code != c.code || problem.Detail == "" {
			t.Errorf("%s %s %s = %d %+v, want %d %s", c.method, c.path, c.body, w.Code, problem, c.status, c.code)
		}
	}
	if got, err := b.Balances(); err != nil || got != bank.Opening() {
		t.Errorf("balances = %+v, %v; want the opening ones", got, err)
	}
}

func TestConcurrentTransfersNeverOverdraw(t *testing.T) {
	b := open(t)
	var group sync.WaitGroup
	for range 150 {
		group.Go(func() { call(b, "POST", "/transfer", bank.ExampleTransfer) })
	}
	group.Wait()
	balances, _ := b.Balances()
	entries, _ := b.Statement()
	if balances != (bank.Balances{Savings: 1000}) || len(entries) != 100 {
		t.Errorf("got %+v after %d transfers, want everything in savings after 100", balances, len(entries))
	}
}

func TestCloseLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	b, err := bank.Open(dir, time.Now)
	if err != nil {
		t.Fatal(err)
	}
	if err := b.Close(); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(dir); len(left) != 0 {
		t.Errorf("left behind: %v", left)
	}
}

func FuzzTransferKeepsTheTotal(f *testing.F) {
	f.Add(bank.ExampleTransfer)
	f.Add(`{"from":"savings","to":"checking","amount":9223372036854775807}`)
	b := open(f)
	f.Fuzz(func(t *testing.T, body string) {
		status := call(b, "POST", "/transfer", body).Code
		got, err := b.Balances()
		if err != nil || status >= 500 || got.Checking < 0 || got.Savings < 0 ||
			got.Checking+got.Savings != bank.OpeningBalance {
			t.Fatalf("status %d left %+v, %v", status, got, err)
		}
	})
}
