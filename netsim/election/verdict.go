package election

// Verdict compares a component's choice with the one it makes when nobody lies.
type Verdict uint8

// The verdicts, from best to worst.
const (
	// Held means that the honest nodes agree on the rightful leader.
	Held Verdict = iota
	// Swayed means that they agree on another honest node, or on nobody.
	Swayed
	// Split means that they disagree.
	Split
	// Stolen means that most back a phantom, or an attacker that is not the rightful leader.
	Stolen
)

func (v Verdict) String() string { return [...]string{"held", "swayed", "split", "stolen"}[v] }

// MarshalText returns the name of the verdict.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// Broken reports whether the vote was stolen or split.
func (v Verdict) Broken() bool { return v >= Split }
