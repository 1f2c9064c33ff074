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

	onBank func(*bout, context.Context) (story string, err error)
}

// ForBanks returns the drills of a [Range], in the order in which they are shown.
func ForBanks() []Drill {
	return []Drill{
		{Replay, "Replay at once", (*bout).replay},
		{LateReplay, "Replay after the window", (*bout).lateReplay},
		{Intercept, "Intercept, change and send first", (*bout).intercept},
		{ClockAhead, "Replay from a clock that runs ahead", (*bout).clockAhead},
		{Race, "Many copies at once", (*bout).race},
		{CacheRestart, "Replay after the cache restarts", (*bout).cacheRestart},
		{ChangedMethod, "Changed method", (*bout).changedMethod},
		{ChangedPath, "Changed path", (*bout).changedPath},
		{ChangedQuery, "Changed query", (*bout).changedQuery},
		{ChangedBody, "Changed body", (*bout).changedBody},
		{StrippedSignature, "Stripped signature", (*bout).strippedSignature},
		{OtherKey, "Signed with another key", (*bout).otherKey},
		{SecondServer, "Replay to a second server", (*bout).secondServer},
		{OtherService, "Replay from staging to production", (*bout).otherService},
	}
}

// ForServices returns the drills of a [Service]. The last is not for the demo
// banks, none of which knows a copy by a header that it leaves unsigned.
func ForServices() []Drill {
	return append(ForBanks(), Drill{Name: ChangedHeader, Title: "Replay with a changed header"})
}

// Named returns those of the drills that have the given names, or all if none is given.
func Named(drills []Drill, names ...string) ([]Drill, error) {
	var known []string
	for _, d := range drills {
		known = append(known, d.Name)
	}
	for _, name := range names {
		switch {
		case slices.Contains(known, name):
		case name == ChangedHeader:
			return nil, fmt.Errorf("%s needs the URL of your service: no demo bank knows a copy by an unsigned header", name)
		default:
			return nil, fmt.Errorf("no drill is named %.40q; there are %s", name, strings.Join(known, ", "))
		}
	}
	unnamed := func(d Drill) bool { return len(names) > 0 && !slices.Contains(names, d.Name) }
	return slices.DeleteFunc(slices.Clone(drills), unnamed), nil
}
