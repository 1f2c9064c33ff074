// Package rules sorts requests into the classes of a queue, as a rules file says.
//
// A file has two lists. Content rules rate what is asked for, and session rules
// rate who asks. In each list the first rule that matches wins, and no match is
// level 0. A class is a pair of the two outcomes. Levels come from the file
// alone: no request can state its own.
//
// Start with [Read], hand [Rules.Classes] and [Rules.Reserves] to a queue, and call
// [Rules.Classify] for each [Request].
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
	MaxReserve = scheduling.MaxWorkers - 1 // since reserves must leave one worker
)

// Unmatched is the name of class 0, whose requests match no rule.
const Unmatched = "unmatched"

// A Rule gives a level to the requests that meet all of its conditions.
type Rule struct {
	Name    string
	Level   float64
	Reserve int // how many workers are kept for its requests

	conditions []condition
	path       *condition // the one of those that is on the path, if any
}

// Rules is a rules file that has been read. It never changes, so any number of
// goroutines may use it.
type Rules struct {
	weights          scheduling.Weights
	content, session index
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
	for _, content := range slices.Concat([]Rule{{}}, r.content.rules) {
		for _, session := range slices.Concat([]Rule{{}}, r.session.rules) {
			classes = append(classes, scheduling.Class{
				Name: className(content.Name, session.Name), Content: content.Level, Session: session.Level,
			})
		}
	}
	return classes
}

// A Group is a rule, and the classes of the requests for which it is the first of its list to match.
type Group struct {
	Rule
	List    string // "content" or "session"
	Classes []int  // indexes into [Rules.Classes]
}

// Groups returns every rule with its classes: the content rules in their order, and then the session rules.
func (r *Rules) Groups() []Group {
	var content, session []Group
	for _, rule := range r.content.rules {
		content = append(content, Group{Rule: rule, List: "content"})
	}
	for _, rule := range r.session.rules {
		session = append(session, Group{Rule: rule, List: "session"})
	}
	for class := range (len(content) + 1) * (len(session) + 1) {
		if c := class / (len(session) + 1); c > 0 {
			content[c-1].Classes = append(content[c-1].Classes, class)
		}
		if s := class % (len(session) + 1); s > 0 {
			session[s-1].Classes = append(session[s-1].Classes, class)
		}
	}
	return append(content, session...)
}

// Reserves returns the workers that rules keep for their requests, each named after its rule.
func (r *Rules) Reserves() []scheduling.Reserve {
	var reserves []scheduling.Reserve
	for _, reserve := range r.Reservable() {
		if reserve.Workers > 0 {
			reserves = append(reserves, reserve)
		}
	}
	return reserves
}

// Reservable is [Rules.Reserves] with an entry for every rule, also for one that keeps no worker.
func (r *Rules) Reservable() (all []scheduling.Reserve) {
	classes := r.Classes()
	for _, group := range r.Groups() {
		reserve := scheduling.Reserve{Name: group.Name, Workers: group.Reserve}
		for _, class := range group.Classes {
			reserve.Classes = append(reserve.Classes, classes[class].Name)
		}
		all = append(all, reserve)
	}
	return all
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
	return r.content.firstMatch(&seen)*(len(r.session.rules)+1) + r.session.firstMatch(&seen)
}

// Matching returns the rules of each list that the request matches, in the
// file's order. The first of each decides its class.
func (r *Rules) Matching(request *Request) (content, session []Rule) {
	seen := r.examine(request)
	all := func(list []Rule) []Rule {
		return slices.DeleteFunc(slices.Clone(list), func(rule Rule) bool { return !rule.matches(&seen) })
	}
	return all(r.content.rules), all(r.session.rules)
}

func (r *Rule) matches(seen *examined) bool {
	return r.holdsBesidePath(seen) && (r.path == nil || r.path.holds(seen))
}

func (r *Rule) holdsBesidePath(seen *examined) bool {
	for i := range r.conditions {
		if c := &r.conditions[i]; c != r.path && !c.holds(seen) {
			return false
		}
	}
	return true
}
