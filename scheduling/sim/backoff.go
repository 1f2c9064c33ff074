package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"
)

// A Backoff is how long a client waits before it tries again. The zero value does not wait.
// As text it is none, fixed:TIME or exp:TIME.
type Backoff struct {
	Base time.Duration
	// Exponential makes the wait a random part of Base, which doubles with each retry ("full jitter").
	Exponential bool
}

// String returns the backoff as text.
func (b Backoff) String() string {
	switch {
	case b.Base == 0:
		return "none"
	case b.Exponential:
		return "exp:" + b.Base.String()
	}
	return "fixed:" + b.Base.String()
}

// MarshalText implements [encoding.TextMarshaler].
func (b Backoff) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (b *Backoff) UnmarshalText(text []byte) error {
	kind, length, timed := strings.Cut(strings.ToLower(strings.TrimSpace(string(text))), ":")
	base, err := time.ParseDuration(strings.TrimSpace(length))
	switch {
	case kind == "none" && !timed:
		*b = Backoff{}
	case kind != "fixed" && kind != "exp" || err != nil || base < 0:
		return fmt.Errorf("%.40q: want none, fixed:TIME or exp:TIME, such as exp:100ms", text)
	default:
		*b = Backoff{Base: base, Exponential: kind == "exp" && base > 0}
	}
	return nil
}

// longestBackoff keeps [MaxRetries] of them short of [Forever], where the clock stops and work takes no time.
const longestBackoff = 365 * 24 * time.Hour

// draw returns the wait after a try, of which the first is 0.
func (b Backoff) draw(try int16, random *rand.Rand) time.Duration {
	if !b.Exponential {
		return min(b.Base, longestBackoff)
	}
	return time.Duration(min(math.Ldexp(random.Float64()*float64(b.Base), int(try)), float64(longestBackoff)))
}
