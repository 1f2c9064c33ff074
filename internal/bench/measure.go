//go:build linux

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// python is the interpreter that Debian's packages serve.
const python = "/usr/bin/python3"

// bench runs commands in a scratch folder.
type bench struct {
	top  string // the checkout
	dir  string
	runs int
}

// sample is one run of a whole command.
type sample struct {
	wall, cpu time.Duration
	memory    int64 // peak resident bytes
	out       []byte
}

func (b *bench) program() string { return filepath.Join(b.top, "bin", "trustbench") }

// ours returns a Trustbench command that prints JSON.
func (b *bench) ours(args ...string) []string {
	return append([]string{b.program(), "--json"}, args...)
}

// peer returns the path of one of the peers' driver scripts.
func (b *bench) peer(name string) string {
	return filepath.Join(b.top, "internal", "bench", "peers", name)
}

func (b *bench) command(args []string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = b.dir, os.Stderr
	cmd.Env = append(os.Environ(), "TRUSTBENCH_WORKSPACE="+filepath.Join(b.dir, "workspace"))
	return cmd
}

// once runs a command, which must succeed. GNU time reads its peak memory,
// since Linux starts a child's figure at its parent's.
func (b *bench) once(args ...string) sample {
	var out bytes.Buffer
	peak := filepath.Join(b.dir, "peak")
	cmd := b.command(append([]string{"/usr/bin/time", "-f", "%M", "-o", peak}, args...))
	cmd.Stdout = &out
	start := time.Now()
	if err := cmd.Run(); err != nil {
		log.Panicf("%q: %v\n%.500s", args, err, out.Bytes())
	}
	return sample{
		wall:   time.Since(start),
		cpu:    cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(),
		memory: int64(must(strconv.Atoi(string(bytes.TrimSpace(must(os.ReadFile(peak))))))) << 10,
		out:    out.Bytes(),
	}
}

// typical runs a command several times, and returns the run of median wall time.
func (b *bench) typical(args ...string) sample {
	return b.median(func() sample { return b.once(args...) })
}

func (b *bench) median(run func() sample) sample {
	samples := make([]sample, b.runs)
	for i := range samples {
		samples[i] = run()
	}
	return medianOf(samples)
}

func medianOf(samples []sample) sample {
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.wall, b.wall) })
	return samples[len(samples)/2]
}

// answer decodes what a command printed.
func answer[T any](s sample) (value T) {
	check(json.Unmarshal(s.out, &value))
	return value
}
