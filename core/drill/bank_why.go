package drill

import (
	"slices"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/stage"
)

// why says what about the scheme decided a drill, from the guard's trace of the last attack.
func why(o Outcome) string {
	last := o.Story.Events[len(o.Story.Events)-1].Answers
	if o.Verdict == AcceptedAgain {
		return whyLost(o.Name, last[0].Trace)
	}
	refused := slices.IndexFunc(last, func(a stage.Answer) bool { return codeOf(a.Trace) != "" })
	if o.Verdict != Refused || refused < 0 {
		return ""
	}
	return whyBlocked(o.Name, codeOf(last[refused].Trace))
}

func whyLost(drill string, trace *security.Trace) string {
	if trace == nil {
		return "Nothing is checked."
	}
	timely, fresh := trace.Checks[0], trace.Checks[2]
	switch {
	case signedPart(drill) != "":
		return "The signature does not cover the " + signedPart(drill) + "."
	case drill == LateReplay && timely.Verdict == security.Absent:
		return "The scheme has no date, so a copy is still valid when it has been forgotten."
	case fresh.Verdict == security.Absent:
		return "The scheme has no id, so a valid copy looks new."
	case drill == Race:
		return "Looking up and storing are two steps."
	case drill == CacheRestart:
		return "The emptied cache has forgotten the request, and the guard does not know that it has."
	case drill == ChangedHeader:
		return "The id that tells a copy is not signed, so the copy brings another."
	}
	return "The request is valid for longer than it is remembered."
}

func whyBlocked(drill string, code security.Code) string {
	switch {
	case code == security.CodeReplay && drill == Race:
		return "Looking up and storing are one step."
	case code == security.CodeReplay:
		return "The guard still remembers the request."
	case code == security.CodeStale:
		return "Its date is signed, and has run out."
	case code == security.CodeStoreUnavailable:
		return "The guard refuses what is older than its memory."
	case drill == ChangedHeader:
		return "All that tells a copy is signed."
	case signedPart(drill) != "":
		return "The signature covers the " + signedPart(drill) + "."
	}
	return "Only the customer's secret makes a signature that matches."
}

// signedPart names the part of a request that a drill changes, if it changes one.
func signedPart(drill string) string {
	return map[string]string{
		Intercept: "body", ChangedBody: "body", ChangedMethod: "method", ChangedPath: "path",
		ChangedQuery: "query", OtherService: "host",
	}[drill]
}
