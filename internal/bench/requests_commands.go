//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// requestCommandRows times the http commands, which have no peer.
func requestCommandRows(b *bench) {
	timed := func(args ...string) sample {
		return b.median(func() sample { return b.once(b.ours(append([]string{"http"}, args...)...)...) })
	}
	for _, job := range []struct {
		name    string
		input   func(size int) []byte
		size    int
		command []string // which ends in the input's file
	}{
		{"`http import`, a HAR file of 250 MB", archive, 250e6, []string{"import"}},
		{"`http import`, a curl command of 4 MB", curlCommand, 4e6, []string{"import"}},
		{"`http send`, a body of 8 MB", records, 8e6, []string{"send", "/ping", "--method=GET", "--data-file"}},
	} {
		on := func(size int) sample {
			check(os.WriteFile(filepath.Join(b.dir, "input"), job.input(size), 0o644))
			return timed(append(job.command, "input")...)
		}
		small, large := on(job.size/10), on(job.size)
		times := fmt.Sprintf("%s; %s for a tenth", short(large.wall), short(small.wall))
		row{job: job.name, ours: times, memory: large.memory}.print()
	}

	check(os.WriteFile(filepath.Join(b.dir, "input"), archive(25e6), 0o644))
	b.once(b.ours("http", "history", "--clear")...)
	for range 2 { // an import fills half of the history
		b.once(b.ours("http", "import", "input")...)
	}
	listed, drilled := timed("history"), timed("drill")
	count := len(answer[struct{ Requests []struct{} }](listed).Requests)
	row{
		job:  "`http history`, full with " + thousands(count) + " requests",
		ours: short(listed.wall), memory: listed.memory,
	}.print()
	row{
		job: "`http drill`, every attack on a bank of its own", ours: short(drilled.wall), memory: drilled.memory,
	}.print()
	audited := timed("drill", "/transfer", `--data={"from": "checking", "to": "savings", "amount": 1}`,
		"--key=default", "--scheme=stripe", "--probe=/accounts")
	row{
		job: "`http drill URL`, a Stripe receiver with a probe", ours: short(audited.wall), memory: audited.memory,
	}.print()
	b.once(b.ours("http", "history", "--clear")...)
	check(os.Remove(filepath.Join(b.dir, "input")))
}

// archive is a browser's record of about size bytes, most of them in responses.
func archive(size int) []byte {
	random := rand.New(rand.NewPCG(7, 7))
	text := []byte(`{"log": {"version": "1.2", "entries": [`)
	for i := 0; len(text) < size; i++ {
		text = fmt.Appendf(text, `{"startedDateTime": "2026-01-02T03:04:05.678Z",
			"request": {"method": "POST", "url": "https://shop.example/items/%d",
			"headers": [{"name": "Accept", "value": "*/*"}, {"name": "Cookie", "value": "session=%x"}],
			"postData": {"text": %q}},
			"response": {"status": 200, "content": {"text": %q}}},`,
			i, random.Uint64(), records(200), strings.Repeat("show(\"item\");\n", random.IntN(2000)))
	}
	return append(bytes.TrimSuffix(text, []byte(",")), "]}}"...)
}

func curlCommand(size int) []byte {
	return fmt.Appendf(nil, "curl https://shop.example/items -H 'Content-Type: application/json' --data-raw '%s'",
		records(size))
}

// records is a JSON list of about size bytes.
func records(size int) []byte {
	text := []byte("[")
	for i := 0; len(text) < size; i++ {
		text = fmt.Appendf(text, `{"id": %d, "name": "item %d", "token": "%08x"},`, i, i, i)
	}
	return append(bytes.TrimSuffix(text, []byte(",")), ']')
}
