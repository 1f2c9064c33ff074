package rename

import (
	"path/filepath"

	"github.com/trustbench/trustbench/provenance/internal/history"
)

// A Match is some files that are gone and some that are new, all with one name and alike.
type Match struct {
	Old, New []*history.Node
	// Sure is false if they are alike only in size and time, as a file that rots stays.
	Sure bool
}

// A tally is the files of one folder that were found in another.
type tally struct {
	files int
	sure  bool
	last  *history.Node // a file that was copied twice votes once
}

// A ballot lets each file that was found vote for its folders, level by level.
type ballot struct {
	Survey
	votes map[*history.Node]map[*history.Node]tally // by the folder that is gone, then by the new one
	// voters holds each file that has a say. It is false for one that cannot be told from its twins.
	voters map[*history.Node]bool
}

// count pairs the files of a match. Twins are told apart by the names of their folders, so many levels up.
func (b ballot) count(m Match, levels int) {
	if len(m.Old) == 1 {
		for _, n := range m.New {
			b.vote(m.Old[0], n, m.Sure)
		}
		return
	}
	for _, n := range m.Old {
		b.voters[n] = false
	}
	news := byFolderName(m.New, levels)
	for name, olds := range byFolderName(m.Old, levels) {
		if len(news[name]) > 0 {
			b.count(Match{olds, news[name], m.Sure}, levels+1)
		}
	}
}

func byFolderName(files []*history.Node, levels int) map[string][]*history.Node {
	groups := map[string][]*history.Node{}
	for _, file := range files {
		folder := file
		for i := 0; i < levels && folder != nil; i++ {
			folder = folder.Parent
		}
		if folder != nil {
			name := filepath.Base(folder.Path)
			groups[name] = append(groups[name], file)
		}
	}
	return groups
}

func (b ballot) vote(old, found *history.Node, sure bool) {
	b.voters[old] = true
	for from, to := old.Parent, found.Parent; from != nil && to != nil; from, to = from.Parent, to.Parent {
		if !b.Gone[from] || !b.Fresh[to] {
			continue
		}
		if b.votes[from] == nil {
			b.votes[from] = map[*history.Node]tally{}
		}
		if t := b.votes[from][to]; t.last != old {
			b.votes[from][to] = tally{t.files + 1, t.sure || sure, old}
		}
	}
}

// winners returns, for a folder that is gone, the new one that holds at least half of its files,
// and more than any other.
func (s Survey) winners() map[*history.Node]*history.Node {
	b := ballot{s, map[*history.Node]map[*history.Node]tally{}, map[*history.Node]bool{}}
	for _, n := range s.Lost {
		b.voters[n] = true
	}
	for _, m := range s.Matches {
		b.count(m, 1)
	}
	voters := map[*history.Node]int{}
	for file, counts := range b.voters {
		for n := file.Parent; counts && n != nil; n = n.Parent {
			voters[n]++
		}
	}
	winners := map[*history.Node]*history.Node{}
	for from, tallies := range b.votes {
		if to := leader(tallies); to != nil && tallies[to].sure && 2*tallies[to].files >= voters[from] {
			winners[from] = to
		}
	}
	return winners
}

// leader returns nil for a tie.
func leader(tallies map[*history.Node]tally) (first *history.Node) {
	most := 0
	for n, t := range tallies {
		if t.files > most {
			first, most = n, t.files
		} else if t.files == most {
			first = nil
		}
	}
	return first
}
