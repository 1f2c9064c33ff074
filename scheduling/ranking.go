package scheduling

import "math"

// A ranking knows which class's oldest request has the highest priority.
//
// Waiting raises all priorities alike, so two requests never change places, and
// the ranking changes only when a class has a new oldest request. It is kept as
// a knockout tournament: such a change replays that class's matches alone.
type ranking struct {
	// worth is how many nanoseconds of waiting equal one level. It is all that
	// tells three policies apart: 0 is FIFO, infinity Strict, and between them Paper.
	worth float64
	heads []head
	// winners[i] won the match of winners[2i] and winners[2i+1]. The classes
	// enter at len(heads) and up, and winners[1] leads.
	winners []int
}

// A head is a class's oldest request.
type head struct {
	level float64
	arrival
}

// rebuild replays every match.
func (r *ranking) rebuild() {
	n := len(r.heads)
	if len(r.winners) != 2*n {
		r.winners = make([]int, 2*n)
	}
	for class := range n {
		r.winners[n+class] = class
	}
	for match := n - 1; match > 0; match-- {
		r.play(match)
	}
}

// update records a class's new oldest request. A match that another class wins,
// as it did before, leaves those above it as they are.
func (r *ranking) update(class int, oldest arrival) {
	r.heads[class].arrival = oldest
	for match := (len(r.heads) + class) / 2; match > 0; match /= 2 {
		before := r.winners[match]
		if r.play(match); r.winners[match] == before && before != class {
			return
		}
	}
}

func (r *ranking) leader() int { return r.winners[1] }

func (r *ranking) play(match int) {
	winner, other := r.winners[2*match], r.winners[2*match+1]
	if r.beats(&r.heads[other], &r.heads[winner]) {
		winner = other
	}
	r.winners[match] = winner
}

func (r *ranking) beats(a, b *head) bool {
	if a.number == 0 || b.number == 0 {
		return b.number == 0
	}
	if a.level != b.level {
		// Comparing whole nanoseconds keeps a tie from turning on rounding error.
		headStart := math.RoundToEven((a.level - b.level) * r.worth)
		if later := float64(a.at - b.at); headStart != later {
			return headStart > later
		}
	}
	return a.number < b.number
}
