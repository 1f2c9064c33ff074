package requests

import (
	"fmt"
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
	const entry, record = `{"request": {"method": "GET", "url": "https://shop.example/items"}}`, `{"name": "item", "token": "0123456789"}`
	archive := file("archive.har", fmt.Sprintf(`{"log": {"entries": [%s%s]}}`, strings.Repeat(entry+",", 499), entry))
	body := file("body.json", "["+strings.Repeat(record+",", 100_000)+record+"]")
	run("import", archive)
	for name, outcome := range map[string]command.Outcome{
		"500 imported":  run("import", archive),
		"10,000 copies": run("send", "/ping", "--repeat=10000"),
		"a 4 MB body":   run("send", "/ping", "--method=GET", "--data-file", body),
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
