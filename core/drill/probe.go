package drill

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/tidwall/gjson"
)

// maxStateBytes is the most of a probe's answer that is read as JSON. A longer one is only compared whole.
const maxStateBytes = 8 << 20

// The ways in which a probe is of no use.
var (
	ErrProbeRestless = errors.New("the probe's answer changes by itself, so it cannot show what a copy does")
	ErrProbeBlind    = errors.New(
		"the original request did not change the probe's answer, so the probe cannot show what a copy does")
)

// A Probe reads a service's state, which shows whether a request ran whatever it was answered.
type Probe struct {
	Request Maker
	// Field, if set, is the part of a JSON answer that counts, as a GJSON path such as "stats.orders".
	Field string
	// Wait is the longest that the state takes to change after a request has been answered.
	Wait time.Duration
}

// A state is what a probe saw.
type state struct {
	digest digest
	// counts has the numbers and the lengths of the lists in it, by their paths.
	counts map[string]float64
}

func (p Probe) read(ctx context.Context, via http.RoundTripper) (state, error) {
	r, err := p.Request()
	if err != nil {
		return state{}, err
	}
	got := sendKeeping(ctx, via, r, maxStateBytes)
	switch {
	case got.failure != nil:
		return state{}, got.failure
	case got.status/100 != 2:
		return state{}, fmt.Errorf("the probe must succeed, but it got %s", got)
	}
	return p.stateOf(got)
}

func (p Probe) stateOf(got answer) (state, error) {
	s := state{digest: got.digest, counts: make(map[string]float64)}
	var value gjson.Result
	readable := !got.cut && json.Valid(got.body)
	switch {
	case p.Field != "" && !readable:
		return s, fmt.Errorf("the probe's answer has no fields: it is not JSON of up to %d MiB", maxStateBytes>>20)
	case p.Field != "":
		if value = gjson.GetBytes(got.body, p.Field); !value.Exists() {
			return s, fmt.Errorf("the probe's answer has no field %.80s", p.Field)
		}
		s.digest = sha256.Sum256([]byte(value.Raw))
	case readable:
		value = gjson.ParseBytes(got.body)
	}
	s.count("", value, 0)
	return s, nil
}

func (s state) count(path string, value gjson.Result, depth int) {
	const (
		deepest  = 4
		earliest = 1e9 // a number beyond it is a Unix time
	)
	switch {
	case value.IsArray():
		s.counts[path] = value.Get("#").Num
	case value.Type == gjson.Number && math.Abs(value.Num) < earliest:
		s.counts[path] = value.Num
	case value.IsObject() && depth < deepest:
		for name, member := range value.ForEach {
			s.count(path+"."+name.Str, member, depth+1)
		}
	}
}

// A growth is how far each count of a state has moved. It leaves out those that have not.
type growth map[string]float64

func (s state) since(before state) growth {
	g := make(growth)
	for path, count := range s.counts {
		if old, ok := before.counts[path]; ok && count != old {
			g[path] = count - old
		}
	}
	return g
}

// runs returns how many runs g is, if one run is once. It is 0 unless the counts agree on it.
func (g growth) runs(once growth) (runs int) {
	for path, step := range once {
		ratio := g[path] / step
		n := int(math.Round(ratio))
		if math.Abs(ratio-float64(n)) > 1e-6 || n < 1 || n > RaceCopies || runs != 0 && n != runs {
			return 0
		}
		runs = n
	}
	return runs
}

// single reports whether every count that moved did so by 1, which two runs cannot do.
func (g growth) single() bool {
	for _, step := range g {
		if math.Abs(step) != 1 {
			return false
		}
	}
	return len(g) > 0
}
