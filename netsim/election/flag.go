package election

// Ground is a reason to flag a node. There are no others, so that an
// attacker cannot turn honest nodes against each other.
type Ground uint8

// The grounds for a flag.
const (
	LateReport Ground = iota
	WrongReport
	OmittedAccuser
	InvalidClaim
	SilentBridge
	Forgery
	TwoHandOvers
)

func (g Ground) String() string {
	return [...]string{
		"its report was late",
		"its report was wrong",
		"its report left out the accuser",
		"it sent an invalid claim",
		"it is a bridge and did not pass a claim on",
		"it passed on a forged record, call or hand-over",
		"it signed two hand-overs",
	}[g]
}

// Flag is one node's accusation of a neighbour, or of an officer that handed over twice.
type Flag struct {
	Node, By NodeID
	Why      Ground
}
