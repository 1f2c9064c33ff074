package rules

import (
	"fmt"
	"slices"
	"strings"
)

// A Need is a field of requests, and the first rule that looks at it.
type Need struct {
	Rule  string
	Field string // as a rules file writes it, such as "path" or "header.Referer"
}

// A MissingError lists the fields that rules look at, and that no request has.
type MissingError struct{ Needs []Need }

func (e *MissingError) Error() string {
	const most = 3
	var parts []string
	for _, n := range e.Needs[:min(len(e.Needs), most)] {
		parts = append(parts, fmt.Sprintf("%.40q for rule %.40q", n.Field, n.Rule))
	}
	text := "the trace does not give " + strings.Join(parts, ", nor ")
	if len(e.Needs) > most {
		text += fmt.Sprintf(", nor %d more that the rules look at", len(e.Needs)-most)
	}
	return text
}

// A Coverage checks that the requests of a trace have the fields that the rules
// look at. A rule on a field that none has would match nothing, in silence.
type Coverage struct {
	rules  *Rules
	unseen []watched // one for each field that no request has had yet
}

type watched struct {
	rule string
	*condition
}

// NewCoverage returns the coverage of no requests.
func (r *Rules) NewCoverage() *Coverage {
	c, listed := &Coverage{rules: r}, map[string]bool{}
	for _, rule := range slices.Concat(r.content.rules, r.session.rules) {
		for i := range rule.conditions {
			if field := rule.conditions[i].field(); !listed[field] {
				listed[field] = true
				c.unseen = append(c.unseen, watched{rule.Name, &rule.conditions[i]})
			}
		}
	}
	return c
}

// Add takes note of the fields that a request has.
func (c *Coverage) Add(request *Request) {
	if len(c.unseen) == 0 {
		return
	}
	seen := c.rules.examine(request)
	c.unseen = slices.DeleteFunc(c.unseen, func(w watched) bool {
		// A proxy's address with no X-Forwarded-For behind it is no client's.
		hidden := w.subject == client && c.rules.proxies.contains(seen.origin)
		return w.given(&seen) && !hidden || w.holds(&seen)
	})
}

// Missing returns the fields that rules look at, and that no request had.
func (c *Coverage) Missing() (needs []Need) {
	for _, w := range c.unseen {
		needs = append(needs, Need{Rule: w.rule, Field: w.field()})
	}
	return needs
}

// Err returns a [*MissingError] if there are any.
func (c *Coverage) Err() error {
	if len(c.unseen) == 0 {
		return nil
	}
	return &MissingError{Needs: c.Missing()}
}

func (c *condition) field() string {
	return [...]string{
		method: "method", key: "key", port: "port", client: "client", destination: "destination", urlPath: "path",
		header: "header.", cookie: "cookie.", column: "column.",
	}[c.subject] + c.name
}

// given reports whether a request has any value for the condition to look at.
func (c *condition) given(r *examined) bool {
	filled := func(value string) bool { return value != "" }
	switch c.subject {
	case method:
		return r.Method != ""
	case key:
		return r.Key != ""
	case port:
		return r.Destination.Port() != 0
	case client:
		return r.origin.IsValid()
	case destination:
		return r.Destination.Addr().IsValid()
	case urlPath:
		return r.cleanedPath() != ""
	case header:
		return c.name == "Host" && r.Host != "" || slices.ContainsFunc(r.Header[c.name], filled)
	case cookie:
		return slices.ContainsFunc(r.Header["Cookie"], filled)
	default:
		return r.value(c.name) != ""
	}
}
