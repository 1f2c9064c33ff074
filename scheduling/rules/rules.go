// Package rules sorts requests into the classes of a queue, as a rules file says.
//
// A file has two lists. Content rules rate what is asked for, and session rules
// rate who asks. In each list the first rule that matches wins, and no match is
// level 0. A class is a pair of the two outcomes. Levels come from the file
// alone: no request can state its own.
//
// Start with [Read], hand [Rules.Classes] to a queue, and call [Rules.Classify]
// for each [Request].
package rules

import (
	"slices"

	"github.com/trustbench/trustbench/scheduling"
)

// The limits of a rules file.
const (
	MaxSize    = 1 << 20 // in bytes
	maxClasses = 1024    // each has a line and statistics of its own in the queue
	MaxLevel   = 1e6
)

// Unmatched is the name of class 0, whose requests match no rule.
const Unmatched = "unmatched"

// A Rule gives a level to the requests that meet all of its conditions.
type Rule struct {
	Name  string
	Level float64

	conditions []condition
}

// Rules is a rules file that has been read. It never changes, so any number of
// goroutines may use it.
type Rules struct {
	weights          scheduling.Weights
	content, session []Rule
	proxies          ranges
	columns, headers []string
}

// None returns the rules that hold without a file: the paper's weights, and one class.
func None() *Rules { return &Rules{weights: scheduling.DefaultWeights()} }

// Weights returns the file's weights. One that it leaves out is the paper's.
func (r *Rules) Weights() scheduling.Weights { return r.weights }

// Columns returns the names of the trace columns that some rule looks at.
func (r *Rules) Columns() []string { return slices.Clone(r.columns) }

// Headers returns the canonical names of the headers that classifying looks at.
func (r *Rules) Headers() []string { return slices.Clone(r.headers) }

// Classes returns every class, in the order that [Rules.Classify] indexes. A
// class is named after the rules that it matches, as in "payment+gold".
func (r *Rules) Classes() []scheduling.Class {
	var classes []scheduling.Class
	for _, content := range slices.Concat([]Rule{{}}, r.content) {
		for _, session := range slices.Concat([]Rule{{}}, r.session) {
			classes = append(classes, scheduling.Class{
				Name: className(content.Name, session.Name), Content: content.Level, Session: session.Level,
			})
		}
	}
	return classes
}

func className(content, session string) string {
	switch {
	case content == "" && session == "":
		return Unmatched
	case content == "" || session == "":
		return content + session
	}
	return content + "+" + session
}

// Classify returns the index of the request's class in [Rules.Classes].
func (r *Rules) Classify(request *Request) int {
	seen := r.examine(request)
	return firstMatch(r.content, &seen)*(len(r.session)+1) + firstMatch(r.session, &seen)
}

// firstMatch returns the number of the first rule that matches, from 1, or 0.
func firstMatch(list []Rule, seen *examined) int {
	for i := range list {
		if list[i].matches(seen) {
			return i + 1
		}
	}
	return 0
}

// Matching returns the rules of each list that the request matches, in the
// file's order. The first of each decides its class.
func (r *Rules) Matching(request *Request) (content, session []Rule) {
	seen := r.examine(request)
	all := func(list []Rule) []Rule {
		return slices.DeleteFunc(slices.Clone(list), func(rule Rule) bool { return !rule.matches(&seen) })
	}
	return all(r.content), all(r.session)
}

func (r *Rule) matches(seen *examined) bool {
	for i := range r.conditions {
		if !r.conditions[i].holds(seen) {
			return false
		}
	}
	return true
}
