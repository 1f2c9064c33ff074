package requests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

// BenchmarkLargeResults times what the window's goroutine does with a result,
// beside a full history.
func BenchmarkLargeResults(b *testing.B) {
	d, dir := desktest.New(b), b.TempDir()
	run := func(args ...string) command.Outcome {
		outcome := commandtest.Run(b.Context(), d.Env, append([]string{"http"}, args...))
		if outcome.Err != nil {
			b.Fatal(outcome.Err)
		}
		return outcome
	}
	file := func(name, content string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			b.Fatal(err)
		}
		return path
	}
	const entry = `{"request": {"method": "GET", "url": "https://shop.example/items"}}`
	const record = `{"name": "item", "token": "0123456789"}`
	archive := file("archive.har", fmt.Sprintf(`{"log": {"entries": [%s%s]}}`, strings.Repeat(entry+",", 499), entry))
	items := "[" + strings.Repeat(record+",", 100_000) + record + "]"
	body := file("body.json", items)
	hook := file("hook.txt", "curl https://shop.example/hooks -H 'Stripe-Signature: t=1,v1=00' "+
		`-d '{"id": "evt_1", "items": `+items+"}'")
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()
	run("import", archive)
	for name, outcome := range map[string]command.Outcome{
		"500 imported":   run("import", archive),
		"10,000 copies":  run("send", "/ping", "--repeat=10000"),
		"a 4 MB body":    run("send", "/ping", "--method=GET", "--data-file", body),
		"a 4 MB webhook": run("import", hook),
		"a 4 MB answer":  run("send", server.URL+"/body.json"),
	} {
		tab := New(d.Desk)
		d.Window.SetContent(tab.Content())
		d.Settle()
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				tab.Show(outcome)
			}
		})
		tab.Close()
	}
}
