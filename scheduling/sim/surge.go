package sim

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A Surge multiplies the rates of a Poisson load for a while. The zero value changes
// nothing. As text it is FROM,TO,FACTOR.
type Surge struct {
	From, To time.Duration
	Factor   float64
}

// MaxSurge bounds [Surge.Factor].
const MaxSurge = 1e6

// Validate returns a [*scheduling.SettingError] if the surge is wrong.
func (s Surge) Validate() error {
	if s == (Surge{}) {
		return nil
	}
	return cmp.Or(
		scheduling.Require(0 <= s.From && s.From < s.To, "surge", "must end after it begins, and begin at 0s or later"),
		scheduling.Require(0 <= s.Factor && s.Factor <= MaxSurge, "surge", "must have a factor from 0 to 1,000,000"),
	)
}

// MarshalText implements [encoding.TextMarshaler].
func (s Surge) MarshalText() ([]byte, error) {
	if s == (Surge{}) {
		return nil, nil
	}
	return fmt.Appendf(nil, "%s,%s,%s", s.From, s.To, strconv.FormatFloat(s.Factor, 'f', -1, 64)), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler]. Empty text is no surge.
func (s *Surge) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*s = Surge{}
		return nil
	}
	wrong := fmt.Errorf("%.40q: want FROM,TO,FACTOR, such as 10s,15s,3", text)
	fields := strings.Split(strings.ReplaceAll(string(text), " ", ""), ",")
	if len(fields) != 3 {
		return wrong
	}
	from, errFrom := time.ParseDuration(fields[0])
	to, errTo := time.ParseDuration(fields[1])
	factor, errFactor := strconv.ParseFloat(fields[2], 64)
	if cmp.Or(errFrom, errTo, errFactor) != nil {
		return wrong
	}
	*s = Surge{from, to, factor}
	return s.Validate()
}

// A Poisson process at a multiple of its rate is the same process on a clock that runs
// so much faster. These two turn nanoseconds into that clock's, and back.

func (s Surge) stretched(at float64) float64 {
	return at + (s.Factor-1)*min(max(at-float64(s.From), 0), float64(s.To-s.From))
}

func (s Surge) unstretched(at float64) float64 {
	from, length := float64(s.From), float64(s.To-s.From)
	switch {
	case at >= from+s.Factor*length:
		return at - (s.Factor-1)*length
	case at > from:
		return from + (at-from)/s.Factor
	}
	return at
}

// WithSurge returns the load with a surge. It must be a [PoissonLoad].
func (l Load) WithSurge(surge Surge) (Load, error) {
	if surge == (Surge{}) {
		return l, nil
	}
	plain := l.Source
	l.Source = func(seed uint64) (Source, error) {
		source, err := plain(seed)
		if err != nil {
			return nil, err
		}
		poisson, ok := poissonOf(source)
		if !ok {
			return nil, &scheduling.SettingError{Setting: "surge", Problem: "needs a synthetic load"}
		}
		poisson.surge = surge
		return source, nil
	}
	return l, cmp.Or(surge.Validate(), scheduling.Require(surge.From < l.Span, "surge", "must begin before the load ends"))
}
