package plan

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A Goal is the longest waits and the least shares served that will do. As text it is
// a list such as "p99=200ms,served=0.999", in which "high:p99=50ms" is for one class.
type Goal struct{ targets []Target }

// A Target is one part of a goal.
type Target struct {
	Name  string  // as it was written before the "="
	Limit float64 // the least share, or the longest wait in milliseconds

	value    string // the limit as it was written
	class    string // empty for all requests
	metric   metric
	quantile float64 // of a percentileWait, from 0 to 1
}

type metric int

const (
	shareServed metric = iota
	meanWait
	percentileWait
)

// ParseGoal reads a goal.
func ParseGoal(text string) (Goal, error) {
	var g Goal
	for part := range strings.SplitSeq(text, ",") {
		t, err := parseTarget(part)
		if err == nil && slices.ContainsFunc(g.targets, func(other Target) bool { return other.Name == t.Name }) {
			err = errors.New("it is given twice")
		}
		if err != nil {
			return Goal{}, fmt.Errorf("%q: %w", part, err)
		}
		g.targets = append(g.targets, t)
	}
	return g, nil
}

func (g Goal) String() string {
	parts := make([]string, len(g.targets))
	for i, t := range g.targets {
		parts[i] = t.Name + "=" + t.value
	}
	return strings.Join(parts, ",")
}

// MarshalText implements [encoding.TextMarshaler].
func (g Goal) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (g *Goal) UnmarshalText(text []byte) (err error) {
	*g, err = ParseGoal(string(text))
	return err
}

// Targets returns the goal's parts, in the order in which they were written.
func (g Goal) Targets() []Target { return slices.Clone(g.targets) }

// Check returns a [*TargetError] if the goal names a class that is not among these.
func (g Goal) Check(classes []scheduling.Class) error {
	for _, t := range g.targets {
		if t.class != "" && t.classIn(classes) < 0 {
			return &TargetError{t, fmt.Sprintf("there is no class %q", t.class)}
		}
	}
	return nil
}

// withLossLimits adds served=0.99 to each wait that has no share beside it.
// Waits are of those served, so dropping nearly all would otherwise meet any goal.
func (g Goal) withLossLimits() Goal {
	all := g.Targets()
	for _, t := range g.targets {
		if !slices.ContainsFunc(all, func(o Target) bool { return o.IsShare() && o.class == t.class }) {
			name := strings.TrimPrefix(t.class+":served", ":")
			all = append(all, Target{Name: name, Limit: 0.99, value: "0.99", class: t.class})
		}
	}
	return Goal{all}
}

// A TargetError says why a part of a goal cannot be judged on a load.
type TargetError struct {
	Target  Target
	Problem string
}

func (e *TargetError) Error() string { return "the goal's " + e.Target.Name + ": " + e.Problem }

func parseTarget(text string) (Target, error) {
	name, value, _ := strings.Cut(text, "=")
	t := Target{Name: strings.TrimSpace(name), value: strings.TrimSpace(value)}
	colon := strings.LastIndex(t.Name, ":")
	if colon == 0 {
		return t, errors.New("name a class before the colon, as in high:p99=50ms")
	}
	t.class = t.Name[:max(colon, 0)]
	measure := strings.ToLower(t.Name[colon+1:])
	percent, err := strconv.ParseFloat(strings.TrimPrefix(measure, "p"), 64)
	switch {
	case measure == "served":
		t.Limit, err = parseShare(t.value)
		return t, err
	case measure == "mean":
		t.metric = meanWait
	case strings.HasPrefix(measure, "p") && err == nil && 0 < percent && percent <= 100:
		t.metric, t.quantile = percentileWait, percent/100
	default:
		return t, errors.New("want served, mean or a percentile, as in p99=200ms,served=0.999")
	}
	wait, err := time.ParseDuration(t.value)
	if err != nil || wait < 0 {
		return t, errors.New("the wait must be a duration, such as 200ms")
	}
	t.Limit = scheduling.Milliseconds(wait)
	return t, nil
}

func parseShare(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(text, "%")
	share, err := strconv.ParseFloat(number, 64)
	if isPercent {
		share /= 100
	}
	if err != nil || !(0 <= share && share <= 1) {
		return 0, errors.New("the share must be from 0 to 1, such as 0.999 or 99.9%")
	}
	return share, nil
}

// IsShare reports whether the target is a share served, and not a wait.
func (t Target) IsShare() bool { return t.metric == shareServed }

// classIn returns the index of the target's class, or -1, which is also [trial.AllClasses].
func (t Target) classIn(classes []scheduling.Class) int {
	return slices.IndexFunc(classes, func(c scheduling.Class) bool { return c.Name == t.class })
}

// MetBy reports whether a share, or a wait in milliseconds, is within the limit.
func (t Target) MetBy(figure float64) bool {
	if t.IsShare() {
		return figure >= t.Limit
	}
	return figure <= t.Limit
}

// most is the greatest figure that t can have.
func (t Target) most() float64 {
	if t.IsShare() {
		return 1
	}
	return math.Inf(1)
}
