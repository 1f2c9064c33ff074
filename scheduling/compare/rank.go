package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// A Candidate is how one class, or all requests, fared under a policy.
type Candidate struct {
	Policy             scheduling.Policy
	Share, Median, P99 trial.Estimate
}

// A Trade is what one policy has over another, and what it gives up for that.
type Trade uint8

// In each trade, [Ranking.First] is ahead in the first figure and [Ranking.Second] in the second.
const (
	NoTrade Trade = iota
	ShareForMedian
	ShareForP99
	MedianForP99
)

// A Ranking says which policies do best, or what must be traded if none does.
type Ranking struct {
	Best  []scheduling.Policy // empty if too few were served to tell
	Trade Trade
	// Without a trade, these are the two of the best with the largest and the smallest share.
	First, Second Candidate
}

// Rank orders the policies by share served, then by median wait and then by p99, but
// none above another that the intervals cannot tell from it. Where another is ahead
// of the best in one of these, that is a trade. It goes by what the clients got: see [Figures.Share].
func Rank(of func(scheduling.Policy) Figures) Ranking {
	var all []Candidate
	for _, policy := range scheduling.Policies() {
		if f := of(policy); f.Waits().P50 != nil {
			all = append(all, Candidate{policy, *f.Share(), *f.Waits().P50, *f.Waits().P99})
		}
	}
	if len(all) == 0 {
		return Ranking{}
	}
	const sameShare = 0.005 // a smaller loss does not outweigh the wait
	serving := unbeaten(all, func(a, b Candidate) bool { return a.Share.Low > b.Share.High+sameShare })
	best := unbeaten(serving, func(a, b Candidate) bool { return a.Median.High < b.Median.Low })
	best = unbeaten(best, func(a, b Candidate) bool { return a.P99.High < b.P99.Low })

	var r Ranking
	for _, c := range best {
		r.Best = append(r.Best, c.Policy)
	}
	r.Trade, r.First, r.Second = trade(all, serving, best)
	return r
}

// trade finds what the best give up to another policy. serving are those whose share is not clearly behind.
func trade(all, serving, best []Candidate) (_ Trade, first, second Candidate) {
	lead, fullest := slices.MaxFunc(best, byShare), slices.MaxFunc(all, byShare)
	// A wait is of those served, so it is no merit in a policy that serves under half as many.
	rivals := slices.DeleteFunc(slices.Clone(all), func(c Candidate) bool { return c.Share.Mean < lead.Share.Mean/2 })
	quickest, steadiest := slices.MinFunc(rivals, byMedian), slices.MinFunc(serving, byP99)
	switch quickestOfBest := slices.MinFunc(best, byMedian); {
	case fullest.ServesMore(lead) && quickestOfBest.Median.High < fullest.Median.Low:
		return ShareForMedian, fullest, quickestOfBest
	case fullest.ServesMore(lead):
		return ShareForP99, fullest, slices.MinFunc(best, byP99)
	case lead.ServesMore(quickest) && muchShorter(quickest.Median, lead.Median):
		return ShareForMedian, lead, quickest
	case muchShorter(steadiest.P99, lead.P99):
		return MedianForP99, lead, steadiest
	}
	return NoTrade, lead, slices.MinFunc(best, byShare)
}

func unbeaten(all []Candidate, beats func(a, b Candidate) bool) []Candidate {
	return slices.DeleteFunc(slices.Clone(all), func(b Candidate) bool {
		return slices.ContainsFunc(all, func(a Candidate) bool { return beats(a, b) })
	})
}

// ServesMore reports whether c's share is the larger, to a tenth of a percent.
func (c Candidate) ServesMore(than Candidate) bool { return c.permille() > than.permille() }

// permille rounds the share served, but never to all or nothing.
func (c Candidate) permille() float64 {
	switch share := c.Share.Mean; {
	case 0 < share && share < 0.001:
		return 0.5
	case 0.999 < share && share < 1:
		return 999.5
	default:
		return math.Round(1000 * share)
	}
}

// byShare puts the larger share last, and of two that are alike, the shorter wait.
func byShare(a, b Candidate) int {
	return cmp.Or(cmp.Compare(a.permille(), b.permille()), byMedian(b, a))
}

func byMedian(a, b Candidate) int { return cmp.Compare(a.Median.Mean, b.Median.Mean) }
func byP99(a, b Candidate) int    { return cmp.Compare(a.P99.Mean, b.P99.Mean) }

// muchShorter reports whether a wait is shorter for sure, and by enough to weigh against anything else.
func muchShorter(a, b trial.Estimate) bool { return a.High < b.Low && a.Mean < 0.8*b.Mean }
