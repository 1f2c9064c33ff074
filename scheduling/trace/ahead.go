package trace

import "github.com/trustbench/trustbench/scheduling/sim"

// The first batch is small, for a caller that wants only a few arrivals. Each is twice the one before.
const firstBatch, fullBatch = 1 << 8, 1 << 14

// A batchedSource draws the next batch of arrivals on another core, while the simulator
// takes this one. Each batch has a goroutine of its own, so none is left to be stopped.
type batchedSource struct {
	source sim.Source
	batch  []sim.Arrival
	taken  int
	coming chan []sim.Arrival // nil after a batch that was not full, which is the last
}

func readAhead(source sim.Source) sim.Source {
	b := &batchedSource{source: source, coming: make(chan []sim.Arrival, 1)}
	b.fill(make([]sim.Arrival, 0, firstBatch))
	return b
}

func (b *batchedSource) fill(batch []sim.Arrival) {
	source, coming := b.source, b.coming // read once, since the other core writes beside them
	for len(batch) < cap(batch) {
		arrival, more := source.Next()
		if !more {
			break
		}
		batch = append(batch, arrival)
	}
	coming <- batch
}

// Next implements [sim.Source].
func (b *batchedSource) Next() (sim.Arrival, bool) {
	for b.taken == len(b.batch) {
		if b.coming == nil {
			return sim.Arrival{}, false
		}
		spent := b.batch[:0]
		b.batch, b.taken = <-b.coming, 0
		switch {
		case len(b.batch) < cap(b.batch):
			b.coming = nil
		case cap(spent) < fullBatch:
			go b.fill(make([]sim.Arrival, 0, min(2*len(b.batch), fullBatch)))
		default:
			go b.fill(spent)
		}
	}
	b.taken++
	return b.batch[b.taken-1], true
}
