package sim

import "time"

// An agenda is a binary min-heap of what falls due. It does without container/heap,
// which would allocate for each request.
type agenda[T any] []appointment[T]

type appointment[T any] struct {
	at   time.Duration
	what T
}

func (a agenda[T]) earliest() time.Duration {
	if len(a) == 0 {
		return Forever
	}
	return a[0].at
}

func (a *agenda[T]) add(due time.Duration, what T) {
	*a = append(*a, appointment[T]{})
	heap, at := *a, len(*a)-1
	for ; at > 0 && heap[(at-1)/2].at > due; at = (at - 1) / 2 {
		heap[at] = heap[(at-1)/2]
	}
	heap[at] = appointment[T]{due, what}
}

func (a *agenda[T]) takeEarliest() T {
	heap, n := *a, len(*a)-1
	first, last, at := heap[0].what, heap[n], 0
	for child := 1; child < n; child = 2*at + 1 {
		if child+1 < n && heap[child+1].at < heap[child].at {
			child++
		}
		if heap[child].at >= last.at {
			break
		}
		heap[at], at = heap[child], child
	}
	heap[at] = last
	*a = heap[:n]
	return first
}

// after returns the time d after now, which is always before [Forever].
func after(now, d time.Duration) time.Duration { return now + min(d, Forever-1-now) }
