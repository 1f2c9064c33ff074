package scheduling

import "container/heap"

// A seniority finds the class with the oldest request of all, which is the next to time out.
//
// It is a heap of each class's oldest request as it once was. That can only have become
// younger, so an entry is brought up to date when it is on top and somebody asks. A request
// that leaves costs nothing here, where a list of all would have to reach both its neighbours.
type seniority struct {
	seniors seniors
	listed  []bool // by class; true of every one that has a request waiting
}

type senior struct {
	arrival
	class int
}

// note takes in a request that is newer than any before it.
func (s *seniority) note(class int, a arrival) {
	if !s.listed[class] {
		s.listed[class], s.seniors = true, append(s.seniors, senior{a, class})
	}
}

// bound returns an arrival that no waiting request came before. Some must be waiting.
func (s *seniority) bound() arrival { return s.seniors[0].arrival }

// oldest returns the oldest of the heads, of which there must be one.
func (s *seniority) oldest(heads []head) senior {
	for {
		top := &s.seniors[0]
		switch present := heads[top.class].arrival; present.number {
		case top.number:
			return *top
		case 0:
			s.listed[top.class] = false
			heap.Pop(&s.seniors)
		default:
			top.arrival = present
			heap.Fix(&s.seniors, 0)
		}
	}
}

// seniors are a [heap.Interface]. The newest goes at the end, so none is ever pushed.
type seniors []senior

func (s *seniors) Len() int           { return len(*s) }
func (s *seniors) Less(i, j int) bool { return (*s)[i].number < (*s)[j].number }
func (s *seniors) Swap(i, j int)      { (*s)[i], (*s)[j] = (*s)[j], (*s)[i] }
func (s *seniors) Push(x any)         { *s = append(*s, x.(senior)) }

// Pop returns nothing, which spares an allocation.
func (s *seniors) Pop() any {
	*s = (*s)[:len(*s)-1]
	return nil
}
