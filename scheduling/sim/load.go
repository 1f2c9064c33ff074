package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A Load is the work that a simulation is given, made up or read from a trace.
type Load struct {
	Classes  []scheduling.Class
	Weights  scheduling.Weights
	Reserves []scheduling.Reserve // like the weights, they are for the server's settings
	Clients  Clients
	// Tenant names the tenant of an arrival. If it is nil, each class is one tenant.
	Tenant func(scheduling.Tenant) string
	Span   time.Duration // no arrival comes later
	Whole  bool          // a run goes on past Span until nobody waits, as a trace's does

	// Source returns the arrivals of a seed, the same each time. Several
	// goroutines may call it at once.
	Source func(seed uint64) (Source, error)
}

// Start returns a simulator at the beginning of the load.
func (l Load) Start(settings scheduling.Settings, seed uint64) (*Simulator, error) {
	source, err := l.Source(seed)
	if err != nil {
		return nil, err
	}
	s, err := New(settings, l.Classes, source)
	if err != nil {
		return nil, err
	}
	s.clients.random = rand.New(rand.NewPCG(seed, ^seed))
	return s, s.SetClients(l.Clients)
}

// End returns the simulated time at which a run stops.
func (l Load) End() time.Duration {
	if l.Whole {
		return Forever
	}
	return l.Span
}

// A Stream is a class whose requests arrive at random. As text it is NAME:LEVEL:RATE,
// or NAME:CONTENT:SESSION:RATE with the two levels of the priority function.
type Stream struct {
	Name  string
	Level float64 // the class's content level, as in the paper's experiment
	Rate  float64 // arrivals a second

	// Session counts only if HasSession. Beside a stream that has one, Level stands for both levels of one that has not.
	Session    float64
	HasSession bool
}

// HaveSessions reports whether any of the streams has a session level.
func HaveSessions(streams []Stream) bool {
	return slices.ContainsFunc(streams, func(s Stream) bool { return s.HasSession })
}

// MaxLevel bounds a stream's level, on either side of 0.
const MaxLevel = 1e9

// Validate says what is wrong with the stream, if anything.
func (s Stream) Validate() error {
	switch {
	case strings.TrimSpace(s.Name) == "" || strings.Contains(s.Name, ":"):
		return errors.New("a class needs a name, with no colon")
	case !(math.Abs(s.Level) <= MaxLevel && math.Abs(s.Session) <= MaxLevel):
		return errors.New("the level must be a number, such as 0 or 1")
	case !(0 <= s.Rate && s.Rate <= MaxRate):
		return errors.New("the rate must be a number from 0 to 1,000,000,000")
	}
	return nil
}

// MarshalText implements [encoding.TextMarshaler].
func (s Stream) MarshalText() ([]byte, error) {
	plain := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
	levels := plain(s.Level)
	if s.HasSession {
		levels += ":" + plain(s.Session)
	}
	return []byte(s.Name + ":" + levels + ":" + plain(s.Rate)), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Stream) UnmarshalText(text []byte) error {
	fields := strings.Split(string(text), ":")
	if len(fields) != 3 && len(fields) != 4 {
		return fmt.Errorf("%q: want NAME:LEVEL:RATE, such as high:1:60, or NAME:CONTENT:SESSION:RATE", text)
	}
	number := func(field string) float64 {
		if v, err := strconv.ParseFloat(strings.TrimSpace(field), 64); err == nil {
			return v
		}
		return math.NaN() // for Validate to word
	}
	*s = Stream{Name: strings.TrimSpace(fields[0]), Level: number(fields[1]), Rate: number(fields[len(fields)-1])}
	if len(fields) == 4 {
		s.Session, s.HasSession = number(fields[2]), true
	}
	if err := s.Validate(); err != nil {
		return fmt.Errorf("%q: %w", text, err)
	}
	return nil
}

// Rates returns the streams' arrivals a second, as [Simulator.SetRates] takes them.
func Rates(streams []Stream) []float64 {
	rates := make([]float64, len(streams))
	for i, s := range streams {
		rates[i] = s.Rate
	}
	return rates
}

// PoissonLoad returns the load of streams that arrive for a span of time. An error
// is a [*scheduling.SettingError].
func PoissonLoad(streams []Stream, service Service, weights scheduling.Weights, span time.Duration) (Load, error) {
	load, rates := Load{Weights: weights, Span: span}, Rates(streams)
	taken, twoLevels := map[string]bool{}, HaveSessions(streams)
	for _, s := range streams {
		err := s.Validate()
		if taken[s.Name] {
			err = errors.New("another class has that name")
		}
		if err != nil {
			return Load{}, &scheduling.SettingError{Setting: "class", Problem: fmt.Sprintf("%q: %v", s.Name, err)}
		}
		taken[s.Name] = true
		class := scheduling.Class{Name: s.Name, Content: s.Level}
		if s.HasSession {
			class.Session = s.Session
		} else if twoLevels {
			class.Session = s.Level
		}
		load.Classes = append(load.Classes, class)
	}
	load.Source = func(seed uint64) (Source, error) {
		poisson, err := NewPoisson(rates, service, seed)
		return Until(poisson, span), err
	}
	return load, cmp.Or(
		service.Validate(),
		scheduling.Require(0 < span && span < Forever, "duration", "must be longer than 0 and shorter than 292 years"),
	)
}
