package sim

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A Distribution is the shape of service times.
type Distribution string

// The distributions of a [Service].
const (
	Fixed       Distribution = "fixed" // always the mean
	Exponential Distribution = "exp"
)

// A Service says how long requests take to serve. As text it is "exp:10ms".
type Service struct {
	Distribution Distribution
	Mean         time.Duration
}

// ParseService reads a service such as "exp:10ms" or "fixed:10ms".
func ParseService(text string) (Service, error) {
	distribution, mean, _ := strings.Cut(text, ":")
	duration, err := time.ParseDuration(strings.TrimSpace(mean))
	s := Service{Distribution(strings.ToLower(strings.TrimSpace(distribution))), duration}
	return s, cmp.Or(scheduling.Require(err == nil, "service", serviceForm), s.Validate())
}

const serviceForm = "must be exp or fixed and a duration, such as exp:10ms"

// Validate returns a [*scheduling.SettingError] if s cannot be drawn from.
func (s Service) Validate() error {
	return cmp.Or(
		scheduling.Require(s.Distribution == Fixed || s.Distribution == Exponential, "service", serviceForm),
		scheduling.Require(0 < s.Mean && s.Mean <= 24*time.Hour, "service", "must be longer than 0 and at most 24h"),
	)
}

func (s Service) String() string { return string(s.Distribution) + ":" + s.Mean.String() }

// MarshalText implements [encoding.TextMarshaler]. The zero Service has no text.
func (s Service) MarshalText() ([]byte, error) {
	if s == (Service{}) {
		return nil, nil
	}
	return []byte(s.String()), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Service) UnmarshalText(text []byte) (err error) {
	*s = Service{}
	if len(text) > 0 {
		*s, err = ParseService(string(text))
	}
	return err
}

// Draw returns one service time.
func (s Service) Draw(random *rand.Rand) time.Duration {
	if s.Distribution == Exponential {
		return time.Duration(random.ExpFloat64() * float64(s.Mean))
	}
	return s.Mean
}
