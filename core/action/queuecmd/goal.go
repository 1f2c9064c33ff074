package queuecmd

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

type metric int

const (
	shareServed metric = iota
	meanWait
	percentileWait
)

// allClasses is the class of a target that names none.
const allClasses = -1

// A target is one part of a goal, such as "p99=200ms" or "high:served=0.999".
type target struct {
	name     string // what stands before the "="
	value    string // and after it
	class    int
	metric   metric
	quantile float64 // of a percentileWait, from 0 to 1
	limit    float64 // the least share, or the longest wait in milliseconds
}

func parseGoal(text string, classes []scheduling.Class) ([]target, error) {
	var goal []target
	for part := range strings.SplitSeq(text, ",") {
		t, err := parseTarget(part, classes)
		if err == nil && slices.ContainsFunc(goal, func(other target) bool { return other.name == t.name }) {
			err = errors.New("it is given twice")
		}
		if err != nil {
			return nil, fmt.Errorf("--goal %q: %w", part, err)
		}
		goal = append(goal, t)
	}
	return withLossLimits(goal), nil
}

// withLossLimits adds served=0.99 to each wait that has no share beside it.
// Waits are of those served, so dropping nearly all would otherwise meet any goal.
func withLossLimits(goal []target) []target {
	for _, t := range goal {
		if !slices.ContainsFunc(goal, func(o target) bool { return o.metric == shareServed && o.class == t.class }) {
			prefix := t.name[:strings.LastIndex(t.name, ":")+1]
			goal = append(goal, target{name: prefix + "served", value: "0.99", class: t.class, metric: shareServed, limit: 0.99})
		}
	}
	return goal
}

func goalText(goal []target) string {
	parts := make([]string, len(goal))
	for i, t := range goal {
		parts[i] = t.name + "=" + t.value
	}
	return strings.Join(parts, ",")
}

func parseTarget(text string, classes []scheduling.Class) (target, error) {
	name, value, _ := strings.Cut(text, "=")
	t := target{name: strings.TrimSpace(name), value: strings.TrimSpace(value), class: allClasses}
	colon := strings.LastIndex(t.name, ":")
	if colon >= 0 {
		class := t.name[:colon]
		if t.class = slices.IndexFunc(classes, func(c scheduling.Class) bool { return c.Name == class }); t.class < 0 {
			return t, fmt.Errorf("there is no class %q", class)
		}
	}
	measure := strings.ToLower(t.name[colon+1:])
	percent, err := strconv.ParseFloat(strings.TrimPrefix(measure, "p"), 64)
	switch {
	case measure == "served":
		t.limit, err = parseShare(t.value)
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
	t.limit = scheduling.Milliseconds(wait)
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

func (t target) metBy(figure float64) bool {
	if t.metric == shareServed {
		return figure >= t.limit
	}
	return figure <= t.limit
}

// most is the greatest figure that t can have.
func (t target) most() float64 {
	if t.metric == shareServed {
		return 1
	}
	return math.Inf(1)
}

// CheckGoal says what is wrong with a goal, if anything. Without classes, as
// before a trace has been read, it may name any class.
func CheckGoal(text string, classes []scheduling.Class) error {
	if classes == nil {
		for part := range strings.SplitSeq(text, ",") {
			name, _, _ := strings.Cut(strings.TrimSpace(part), "=")
			classes = append(classes, scheduling.Class{Name: name[:max(strings.LastIndex(name, ":"), 0)]})
		}
	}
	if _, err := parseGoal(text, classes); err != nil {
		return &scheduling.SettingError{Setting: "goal", Problem: errors.Unwrap(err).Error()}
	}
	return nil
}
