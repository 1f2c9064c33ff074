package trace

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// traffic is a file's requests second by second. It shows whether two files hold
// the same ones, however differently they write them.
//
// One format stamps a request's end and another its start, and not every one says
// how long it took, so each request is counted both at its stamp and at its arrival.
type traffic struct {
	file           string
	stamps, starts seconds
}

// A second sums up the requests within it. A sum is 0 if the file does not have the field.
type second struct {
	at       uint32 // since about 1950; any field may wrap around
	requests uint16
	tenants  uint16 // of hashes, as is paths
	paths    uint16
	millis   uint16 // of where in the second each falls
	took     uint16 // in milliseconds
}

func (s *second) add(more second) {
	s.requests, s.tenants, s.paths = s.requests+more.requests, s.tenants+more.tenants, s.paths+more.paths
	s.millis, s.took = s.millis+more.millis, s.took+more.took
}

// seconds are those that have requests. They are in order, and each is there once, after [seconds.sort].
type seconds []second

func (t *traffic) add(e *entry, start time.Duration, o origin) {
	const scatter = 0x9e3779b97f4a7c15 // so that neighbouring addresses do not add up alike
	hash := uint64(o.tenant) * scatter
	s := second{
		requests: 1, tenants: uint16((hash ^ hash>>32) * scatter >> 48), paths: o.path,
		took: uint16(cmp.Or(e.total, e.service).Milliseconds()),
	}
	t.stamps.add(s, e.stamp.at)
	t.starts.add(s, start)
}

func (all *seconds) add(s second, at time.Duration) {
	const lookBack = 4 // a log is nearly in order
	at += (1970 - firstYear) * 365 * day
	s.at, s.millis = uint32(at/time.Second), uint16((at % time.Second).Milliseconds())
	for i := len(*all) - 1; i >= max(len(*all)-lookBack, 0); i-- {
		if (*all)[i].at == s.at {
			(*all)[i].add(s)
			return
		}
	}
	if len(*all) == cap(*all) && len(*all) >= runLength { // a shuffled table has each second many times
		all.sort()
		*all = slices.Grow(*all, len(*all))
	}
	*all = append(*all, s)
}

func (all *seconds) sort() {
	slices.SortFunc(*all, func(a, b second) int { return cmp.Compare(a.at, b.at) })
	kept := (*all)[:0]
	for _, s := range *all {
		if n := len(kept); n > 0 && kept[n-1].at == s.at {
			kept[n-1].add(s)
		} else {
			kept = append(kept, s)
		}
	}
	*all = kept
}

// between returns the seconds from first to last.
func (all seconds) between(first, last uint32) seconds {
	place := func(at uint32) int {
		i, _ := slices.BinarySearchFunc(all, at, func(s second, at uint32) int { return cmp.Compare(s.at, at) })
		return i
	}
	return all[place(first):place(max(first, last+1))]
}

// without returns some of the seconds, less the part of them that one file has.
func (all seconds) without(part seconds) (rest seconds) {
	for _, s := range all {
		p := part.take(s.at)
		s.add(second{s.at, -p.requests, -p.tenants, -p.paths, -p.millis, -p.took})
		if s.requests > 0 {
			rest = append(rest, s)
		}
	}
	return rest
}

// take removes the first second if it is the one at a time. Otherwise that one has no requests.
func (all *seconds) take(at uint32) (s second) {
	if len(*all) > 0 && (*all)[0].at == at {
		s, *all = (*all)[0], (*all)[1:]
	}
	return s
}

// leastMatches is how many seconds must match, unless all do. Rotated logs meet within one.
const leastMatches = 3

// repeats reports whether two files have the same requests in nine of ten seconds of the time that both cover.
//
// Servers behind one balancer come close: their counts differ by one at most, they may see no client but the
// balancer, and its health checks reach both at once. So a second that is just like the last match is no
// more evidence, and any that differs counts against.
func (all seconds) repeats(other seconds) bool {
	const plainlyUnlike = 100
	if len(all) == 0 || len(other) == 0 {
		return false
	}
	first, last := max(all[0].at, other[0].at), min(all[len(all)-1].at, other[len(other)-1].at)
	cutFirst, cutLast := all[0].at != other[0].at, all[len(all)-1].at != other[len(other)-1].at
	var matches, fresh, unlike int
	var before, matched second
	for a, b := all.between(first, last), other.between(first, last); len(a)+len(b) > 0; {
		at := last
		for _, rest := range []seconds{a, b} {
			if len(rest) > 0 {
				at = min(at, rest[0].at)
			}
		}
		s := a.take(at)
		switch {
		case s.matches(b.take(at), before):
			if s.requests != matched.requests || s.tenants != matched.tenants || s.paths != matched.paths {
				fresh++
			}
			matches, matched = matches+1, s
		case at == first && cutFirst, at == last && cutLast: // a file may have only part of this second
		default:
			if unlike++; unlike > matches+plainlyUnlike {
				return false
			}
		}
		before = cmp.Or(s, before)
	}
	return fresh >= 9*unlike && (matches >= leastMatches || matches == len(all) && matches == len(other))
}

// matches reports whether two seconds have the same requests, as far as both files tell. Formats may
// disagree about a field, as when one logs a path after its rewriting. So it is also enough that the clients
// or the paths agree, if they are not the same mix as in the second before.
func (s second) matches(t, before second) bool {
	agree := func(a, b uint16) bool { return a == b || a == 0 || b == 0 }
	tell := func(a, b, earlier uint16) bool { return a == b && a*before.requests != earlier*s.requests }
	return s.requests == t.requests &&
		(agree(s.tenants, t.tenants) && agree(s.paths, t.paths) && agree(s.millis, t.millis) && agree(s.took, t.took) ||
			tell(s.tenants, t.tenants, before.tenants) || tell(s.paths, t.paths, before.paths))
}

// traffics are those of the files that had requests.
type traffics []traffic

// sum returns the traffic of several parts together.
func (all traffics) sum() (t traffic) {
	for _, part := range all {
		t.stamps, t.starts = append(t.stamps, part.stamps...), append(t.starts, part.starts...)
	}
	t.stamps.sort()
	t.starts.sort()
	return t
}

func countsTwice(other string) error {
	return fmt.Errorf("it has the same requests as %s, second for second, so they would count twice; "+
		"leave it out, or join the files if they are of different servers", other)
}

// add takes what the collectors have of a file, and refuses it if it repeats an earlier one.
func (all *traffics) add(file string, collectors []*collector) error {
	var parts traffics
	for _, c := range collectors {
		parts = append(parts, *c.traffic)
	}
	t := parts.sum()
	t.file = file
	for _, earlier := range *all {
		if t.stamps.repeats(earlier.stamps) || t.starts.repeats(earlier.starts) {
			return countsTwice(earlier.file)
		}
	}
	*all = append(*all, t)
	return nil
}

// checkSums refuses a file that repeats the others together, as a balancer's log does those of its servers.
func (all traffics) checkSums() error {
	if len(all) < 3 {
		return nil
	}
	repeatsRest := func(own, sum seconds) bool {
		return len(own) >= leastMatches && own.repeats(sum.between(own[0].at, own[len(own)-1].at).without(own))
	}
	sum := all.sum()
	for _, t := range all {
		if repeatsRest(t.stamps, sum.stamps) || repeatsRest(t.starts, sum.starts) {
			return inFile(t.file, countsTwice("the other files together"))
		}
	}
	return nil
}
