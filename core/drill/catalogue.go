package drill

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// A Drill is one kind of attack.
type Drill struct {
	Name, Title string

	onBank func(*bankRun, context.Context) (story string, err error)
}

// Common returns the drills that apply under every scheme, in the order in which they are shown.
func Common() []Drill {
	return []Drill{
		{Replay, "Replay at once", (*bankRun).replay},
		{LateReplay, "Replay after the window", (*bankRun).lateReplay},
		{Intercept, "Intercept, change and send first", (*bankRun).intercept},
		{ClockAhead, "Replay from a clock that runs ahead", (*bankRun).clockAhead},
		{Race, "Many copies at once", (*bankRun).race},
		{CacheRestart, "Replay after the cache restarts", (*bankRun).cacheRestart},
		{ChangedMethod, "Changed method", (*bankRun).changedMethod},
		{ChangedPath, "Changed path", (*bankRun).changedPath},
		{ChangedQuery, "Changed query", (*bankRun).changedQuery},
		{ChangedBody, "Changed body", (*bankRun).changedBody},
		{StrippedSignature, "Stripped signature", (*bankRun).strippedSignature},
		{OtherKey, "Signed with another key", (*bankRun).otherKey},
		{SecondServer, "Replay to a second server", (*bankRun).secondServer},
		{OtherService, "Replay from staging to production", (*bankRun).otherService},
	}
}

// All returns every drill. The last is for those who may know a copy by a header
// that is not signed: a [Service], and a demo bank under a webhook scheme.
func All() []Drill {
	return append(Common(), Drill{ChangedHeader, "Replay with a changed header", (*bankRun).changedHeader})
}

// Named returns those of the drills that have the given names, or all if none is given.
func Named(drills []Drill, names ...string) ([]Drill, error) {
	var known []string
	for _, d := range drills {
		known = append(known, d.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no drill is named %.40q; there are %s", name, strings.Join(known, ", "))
		}
	}
	unnamed := func(d Drill) bool { return len(names) > 0 && !slices.Contains(names, d.Name) }
	return slices.DeleteFunc(slices.Clone(drills), unnamed), nil
}
