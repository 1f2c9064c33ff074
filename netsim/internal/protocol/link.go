package protocol

// Port is a neighbour's position in the list that a node was started with.
type Port int32

// Everyone stands for all of a node's ports.
const Everyone Port = -1

// noPort is where a node's own claim comes from.
const noPort Port = -2

// portFilter is a set of ports that may hold too many, but never too few.
type portFilter uint64

func (f *portFilter) add(p Port)         { *f |= 1 << (p & 63) }
func (f portFilter) mayHold(p Port) bool { return f&(1<<(p&63)) != 0 }

// link is what a node knows of one neighbour.
type link struct {
	report *Report // the last one accepted
	id     NodeID
	round  Round // the last one accepted from it
	marks  marks
}

// marks are facts about a link. As bits, they let four links share a cache line.
type marks uint8

const (
	bridge  marks = 1 << iota
	dropped       // a report was late or wrong, so the later ones count as missing
	flagged
	endorsed // its one endorsement has come
	listed   // it is on the node's card
)

func (l *link) is(m marks) bool { return l.marks&m != 0 }
