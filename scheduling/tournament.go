package scheduling

// A tournament knows which of the classes beats all others. It is a knockout:
// when one class changes, only that class's matches are played again.
type tournament struct {
	beats func(a, b int) bool
	// winners[i] won the match of winners[2i] and winners[2i+1]. The classes
	// enter in its second half, and winners[1] leads.
	winners []int
}

func (t *tournament) leader() int { return t.winners[1] }

// playAll plays every match between so many classes.
func (t *tournament) playAll(classes int) {
	if len(t.winners) != 2*classes {
		t.winners = make([]int, 2*classes)
	}
	for class := range classes {
		t.winners[classes+class] = class
	}
	for match := classes - 1; match > 0; match-- {
		t.play(match)
	}
}

// replay takes in a change to one class. A match that another class wins, as it
// did before, leaves those above it as they are.
func (t *tournament) replay(class int) {
	for match := (len(t.winners)/2 + class) / 2; match > 0; match /= 2 {
		before := t.winners[match]
		if t.play(match); t.winners[match] == before && before != class {
			return
		}
	}
}

func (t *tournament) play(match int) {
	winner, other := t.winners[2*match], t.winners[2*match+1]
	if t.beats(other, winner) {
		winner = other
	}
	t.winners[match] = winner
}
