package sim

import "time"

// finishes is a binary min-heap of the times at which the busy workers become
// free. It does without container/heap, which would allocate for each request.
type finishes []time.Duration

func (f finishes) earliest() time.Duration {
	if len(f) == 0 {
		return Forever
	}
	return f[0]
}

func (f *finishes) add(finish time.Duration) {
	*f = append(*f, finish)
	heap, at := *f, len(*f)-1
	for ; at > 0 && heap[(at-1)/2] > finish; at = (at - 1) / 2 {
		heap[at] = heap[(at-1)/2]
	}
	heap[at] = finish
}

func (f *finishes) removeEarliest() {
	heap, n := *f, len(*f)-1
	last, at := heap[n], 0
	for child := 1; child < n; child = 2*at + 1 {
		if child+1 < n && heap[child+1] < heap[child] {
			child++
		}
		if heap[child] >= last {
			break
		}
		heap[at], at = heap[child], child
	}
	heap[at] = last
	*f = heap[:n]
}
