package protocol

import "iter"

// Record is a node's entry on the officer's map.
type Record struct {
	Epoch     Epoch
	Author    NodeID
	Card      []NodeID // its neighbours, ascending
	Claim     *Claim   // its own, or nil
	Signature Signature

	memo *ownMemo[Record]
}

// Bundle carries a node's record and its children's to its parent.
type Bundle struct {
	Officer *Claim
	Record  *Record
	// Below is kept as it came, so that a deep tree costs no copying.
	Below []*Bundle
}

// Records yields every record in the bundle.
func (b *Bundle) Records() iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		for stack := []*Bundle{b}; len(stack) > 0; {
			last := stack[len(stack)-1]
			if !yield(last.Record) {
				return
			}
			stack = append(stack[:len(stack)-1], last.Below...)
		}
	}
}

// Call is the officer's request for the records that it lacks.
type Call struct {
	Officer   *Claim
	Holds     []NodeID // the authors of those that it has, ascending
	Signature Signature

	memo *ownMemo[Call]
}

// Batch carries records that answer a call.
type Batch struct {
	Officer *Claim
	Records []*Record
}

// HandOver is the officer's word on who leads.
type HandOver struct {
	Officer, Chosen *Claim
	Signature       Signature
}

func (b *Bundle) epoch() Epoch   { return b.Officer.Epoch }
func (c *Call) epoch() Epoch     { return c.Officer.Epoch }
func (b *Batch) epoch() Epoch    { return b.Officer.Epoch }
func (h *HandOver) epoch() Epoch { return h.Officer.Epoch }
