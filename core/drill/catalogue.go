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

	onBank    func(*bout, context.Context) (story string, err error)
	onService func(*visit, context.Context) (Outcome, error)
}

// All returns the drills in the order in which they are shown.
func All() []Drill {
	return []Drill{
		{Replay, "Replay at once", (*bout).replay, (*visit).replay},
		{LateReplay, "Replay after the window", (*bout).lateReplay, (*visit).lateReplay},
		{Intercept, "Intercept, change and send first", (*bout).intercept, inapplicable("Only you know which other request would be safe to try.")},
		{ClockAhead, "Replay from a clock that runs ahead", (*bout).clockAhead, inapplicable("The service's clock cannot be moved from here.")},
		{Race, "Many copies at once", (*bout).race, (*visit).race},
		{CacheRestart, "Replay after the cache restarts", (*bout).cacheRestart, inapplicable("The service's cache cannot be restarted from here.")},
		{ChangedMethod, "Changed method", (*bout).changedMethod, (*visit).changedMethod},
		{ChangedPath, "Changed path", (*bout).changedPath, (*visit).changedPath},
		{ChangedQuery, "Changed query", (*bout).changedQuery, (*visit).changedQuery},
		{ChangedBody, "Changed body", (*bout).changedBody, (*visit).changedBody},
		{StrippedSignature, "Stripped signature", (*bout).strippedSignature, (*visit).strippedSignature},
		{OtherKey, "Signed with another key", (*bout).otherKey, (*visit).otherKey},
		{SecondServer, "Replay to a second server", (*bout).secondServer, inapplicable("Only one address of the service is known.")},
		{OtherService, "Replay from staging to production", (*bout).otherService, inapplicable("Only one address of the service is known.")},
	}
}

// Named returns the drills with the given names, or all if none is given.
func Named(names ...string) ([]Drill, error) {
	drills := All()
	var known []string
	for _, d := range drills {
		known = append(known, d.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no drill is named %.40q; there are %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(drills, func(d Drill) bool { return len(names) > 0 && !slices.Contains(names, d.Name) }), nil
}
