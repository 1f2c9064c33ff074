package election

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Weights say how much each term counts towards a score.
type Weights struct {
	Trust, Resources, Centrality, Clustering float64
}

// DefaultWeights favours trust and centrality. Clustering weighs little, or it
// would elect the tips of stray triangles.
func DefaultWeights() Weights {
	return Weights{Trust: 0.4, Resources: 0.2, Centrality: 0.39, Clustering: 0.01}
}

// MaxWeight leaves room for weights written as percentages.
const MaxWeight = 100

func parseWeights(text string) (Weights, error) {
	w := DefaultWeights()
	names := []string{"trust", "resources", "centrality", "clustering"}
	fields := []*float64{&w.Trust, &w.Resources, &w.Centrality, &w.Clustering}
	parts := strings.Split(text, ",")
	named := strings.Contains(text, "=")
	if !named && len(parts) != len(fields) {
		return Weights{}, fmt.Errorf("%q is not four weights: write them as in %s", text, w)
	}
	var given [4]bool
	for i, number := range parts {
		if named {
			var name string
			name, number, _ = strings.Cut(number, "=")
			if i = slices.Index(names, strings.ToLower(strings.TrimSpace(name))); i < 0 {
				return Weights{}, fmt.Errorf("unknown weight %q: choose from %s", name, strings.Join(names, ", "))
			}
		}
		if given[i] {
			return Weights{}, fmt.Errorf("the weight of %s is given twice", names[i])
		}
		value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || !(value >= 0 && value <= MaxWeight) { // which NaN is not
			return Weights{}, fmt.Errorf("the weight of %s is %q, not a number from 0 to %d",
				names[i], number, MaxWeight)
		}
		*fields[i], given[i] = value, true
	}
	if w == (Weights{}) {
		return Weights{}, errNoWeight
	}
	return w, nil
}

func (w Weights) String() string {
	return fmt.Sprintf("trust=%g,resources=%g,centrality=%g,clustering=%g",
		w.Trust, w.Resources, w.Centrality, w.Clustering)
}

// MarshalText writes the weights by name.
func (w Weights) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText reads four numbers in the order of the fields, "0.4,0.2,0.39,0.01",
// or any of them by name, "trust=0.6,clustering=0". The others keep their defaults.
func (w *Weights) UnmarshalText(text []byte) error {
	parsed, err := parseWeights(string(text))
	if err == nil {
		*w = parsed
	}
	return err
}

// Terms are the parts of a score, each already multiplied by its weight.
type Terms struct {
	Trust, Resources, Centrality, Clustering float64
}

// Terms weighs a node's trust, resources and final figures.
func (w Weights) Terms(trust, resources float64, f Figures) Terms {
	// The conversions forbid fused multiply-adds, which round differently on
	// some processors.
	return Terms{
		Trust:      float64(w.Trust * trust),
		Resources:  float64(w.Resources * resources),
		Centrality: float64(w.Centrality * f.Centrality()),
		Clustering: w.Clustering * float64(f.Clustering) / million,
	}
}

// Score is the sum of the terms, in millionths.
func (t Terms) Score() int64 {
	return int64(math.Round(million * (t.Trust + t.Resources + t.Centrality + t.Clustering)))
}

// ineligibleCost is what a bridge near a room loses in the officer's eyes: enough
// to decide between nodes that are placed almost alike.
const ineligibleCost = 0.005

// HandOverScore is the officer's score for a node, in millionths. closeness is the least
// total of hops in the component over the node's own, and takes the place of both
// centrality and clustering.
func (w Weights) HandOverScore(trust, resources, closeness float64, eligible bool) int64 {
	sum := float64(w.Trust*trust) + float64(w.Resources*resources) + float64((w.Centrality+w.Clustering)*closeness)
	if !eligible {
		sum -= ineligibleCost
	}
	return int64(math.Round(million * sum))
}

// Lot breaks ties between equal scores: the lesser wins. Drawing by hash keeps
// a ring with ordered names from costing a message per pair of nodes.
type Lot [sha256.Size]byte

// DrawLot returns the lot of the node with the given id.
func DrawLot(id string) Lot { return sha256.Sum256([]byte(id)) }

func (l *Lot) compare(other *Lot) int { return bytes.Compare(l[:], other[:]) }

// Rank orders candidates: eligible before ineligible, then by score, then by lot.
type Rank struct {
	Score    int64
	Eligible bool
	Lot      Lot
}

// Compare is negative if r comes before other, that is, if r is the better.
func (r *Rank) Compare(other *Rank) int {
	switch {
	case r.Eligible && !other.Eligible:
		return -1
	case other.Eligible && !r.Eligible:
		return 1
	case r.Score != other.Score:
		return cmp.Compare(other.Score, r.Score)
	default:
		return r.Lot.compare(&other.Lot)
	}
}
