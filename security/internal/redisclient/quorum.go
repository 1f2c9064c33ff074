package redisclient

import (
	"slices"
	"time"
)

// A quorum decides from the latest views who is the primary of a slot.
//
// Invariant: if it confirms a primary as of time T, then at T no quorum in any
// process had yet named that primary's successor. This holds because the voters
// that confirm a primary and those that first name its successor always have one
// in common, and a voter that has learned of a successor does not go back.
type quorum struct {
	views   map[string]*view // by the id of who gave it
	current map[int]string   // the id of the cluster node that was last confirmed for a slot
}

// A confirmation says that a server was primary as of a time. The zero one confirms nobody.
type confirmation struct {
	slotRange
	asOf time.Time
}

// bySentinels needs a majority of all the sentinels that any of them knows, as a failover does.
func (q *quorum) bySentinels() confirmation {
	voters := 0
	for _, v := range q.views {
		voters = max(voters, len(v.voters))
	}
	var best confirmation
	for _, v := range q.views {
		named := v.owner(0)
		var agreed []time.Time
		for _, other := range q.views {
			if other.owner(0).id == named.id {
				agreed = append(agreed, other.asked)
			}
		}
		if asOf := nthLatest(agreed, voters/2+1); asOf.After(best.asOf) {
			best = confirmation{named, asOf}
		}
	}
	return best
}

// byCluster needs the word of the node itself and of enough other primaries.
//
// Plain majorities would not do: of three primaries, an old one and its successor
// could each make one with a different neighbour. So among n primaries, a node
// keeps a slot with n/2 of the n-1 others, rounded down, which lets it outlast the
// loss of another shard, but gains a slot only with n/2 rounded up.
func (q *quorum) byCluster(slot int) confirmation {
	var best confirmation
	for id, v := range q.views {
		claimed := v.owner(slot)
		if claimed.id != id {
			continue
		}
		var agreed []time.Time
		for _, voter := range v.voters {
			if other := q.views[voter]; voter != id && other != nil && other.owner(slot).id == id {
				agreed = append(agreed, other.asked)
			}
		}
		n := len(v.voters)
		needed := (n + 1) / 2
		if q.current[slot] == id {
			needed = n / 2
		}
		asOf := v.asked
		if others := nthLatest(agreed, max(needed, 1)); n > 1 && others.Before(asOf) {
			asOf = others
		}
		if asOf.After(best.asOf) {
			best = confirmation{claimed, asOf}
		}
	}
	if best.id != "" {
		q.current[slot] = best.id
	}
	return best
}

// nthLatest counts from 1, and returns the zero time if there are fewer than n.
func nthLatest(times []time.Time, n int) time.Time {
	if len(times) < n {
		return time.Time{}
	}
	slices.SortFunc(times, time.Time.Compare)
	return times[len(times)-n]
}
