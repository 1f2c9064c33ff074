package queuecmd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
)

// A candidate is how one class, or all requests, fared under a policy.
type candidate struct {
	policy             scheduling.Policy
	share, median, p99 Estimate
}

// verdict says which policy does best, or what must be traded if none does.
//
// Policies are ranked by share served, then by median wait and then by p99, but
// none above another that the intervals cannot tell from it. A policy that comes
// first is still not called best while another is ahead of it in one of these.
func verdict(whom string, of func(scheduling.Policy) ClassEstimate) string {
	var all []candidate
	for _, policy := range scheduling.Policies() {
		if e := of(policy); e.Wait.P50 != nil {
			all = append(all, candidate{policy, *e.ServedShare, *e.Wait.P50, *e.Wait.P99})
		}
	}
	if len(all) == 0 {
		return fmt.Sprintf("For %s, too few were served to compare the policies.", whom)
	}
	const sameShare = 0.005 // a smaller loss does not outweigh the wait
	serving := unbeaten(all, func(a, b candidate) bool { return a.share.Low > b.share.High+sameShare })
	best := unbeaten(serving, func(a, b candidate) bool { return a.median.High < b.median.Low })
	best = unbeaten(best, func(a, b candidate) bool { return a.p99.High < b.p99.Low })
	return fmt.Sprintf("For %s, %s.", whom, cmp.Or(trade(all, serving, best), praise(best)))
}

func unbeaten(all []candidate, beats func(a, b candidate) bool) []candidate {
	return slices.DeleteFunc(slices.Clone(all), func(b candidate) bool {
		return slices.ContainsFunc(all, func(a candidate) bool { return beats(a, b) })
	})
}

// byShare puts the larger share last, and of two that read alike, the shorter wait.
func byShare(a, b candidate) int {
	if view.Percent(a.share.Mean) == view.Percent(b.share.Mean) {
		return byMedian(b, a)
	}
	return cmp.Compare(a.share.Mean, b.share.Mean)
}

func byMedian(a, b candidate) int { return cmp.Compare(a.median.Mean, b.median.Mean) }
func byP99(a, b candidate) int    { return cmp.Compare(a.p99.Mean, b.p99.Mean) }

func servesMore(a, b candidate) bool {
	return a.share.Mean > b.share.Mean && view.Percent(a.share.Mean) != view.Percent(b.share.Mean)
}

// muchShorter reports whether a wait is shorter for sure, and by enough to weigh against anything else.
func muchShorter(a, b Estimate) bool { return a.High < b.Low && a.Mean < 0.8*b.Mean }

// trade words what the best give up to another policy, or returns nothing.
// serving are those whose share is not clearly behind.
func trade(all, serving, best []candidate) string {
	shareForWait := func(fuller, quicker candidate) string {
		return fmt.Sprintf("it is a trade: %s serves more (%s against %s), and %s sooner (median %s against %s ms)",
			fuller.policy, view.Percent(fuller.share.Mean), view.Percent(quicker.share.Mean),
			quicker.policy, ThreeDigits(quicker.median.Mean), ThreeDigits(fuller.median.Mean))
	}
	shareForTail := func(fuller, steadier candidate) string {
		return fmt.Sprintf("it is a trade: %s serves more (%s against %s), and %s has the shorter p99 (%s against %s ms)",
			fuller.policy, view.Percent(fuller.share.Mean), view.Percent(steadier.share.Mean),
			steadier.policy, ThreeDigits(steadier.p99.Mean), ThreeDigits(fuller.p99.Mean))
	}
	lead, fullest := slices.MaxFunc(best, byShare), slices.MaxFunc(all, byShare)
	// A wait is of those served, so it is no merit in a policy that serves under half as many.
	rivals := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return c.share.Mean < lead.share.Mean/2 })
	quickest, steadiest := slices.MinFunc(rivals, byMedian), slices.MinFunc(serving, byP99)
	switch quickestOfBest := slices.MinFunc(best, byMedian); {
	case servesMore(fullest, lead) && quickestOfBest.median.High < fullest.median.Low:
		return shareForWait(fullest, quickestOfBest)
	case servesMore(fullest, lead):
		return shareForTail(fullest, slices.MinFunc(best, byP99))
	case servesMore(lead, quickest) && muchShorter(quickest.median, lead.median):
		return shareForWait(lead, quickest)
	case muchShorter(steadiest.p99, lead.p99):
		return fmt.Sprintf("it is a trade: %s has the shorter median wait (%s against %s ms), "+
			"and %s the shorter p99 (%s against %s ms)",
			lead.policy, ThreeDigits(lead.median.Mean), ThreeDigits(steadiest.median.Mean),
			steadiest.policy, ThreeDigits(steadiest.p99.Mean), ThreeDigits(lead.p99.Mean))
	}
	return ""
}

// praise names the best, and gives the figures of both ends where their shares differ.
func praise(best []candidate) string {
	lead, last := slices.MaxFunc(best, byShare), slices.MinFunc(best, byShare)
	figures := fmt.Sprintf("serves %s after a median wait of %s ms", view.Percent(lead.share.Mean), ThreeDigits(lead.median.Mean))
	if servesMore(lead, last) {
		figures += fmt.Sprintf(", and %s %s after %s ms", last.policy, view.Percent(last.share.Mean), ThreeDigits(last.median.Mean))
	}
	var names []string
	for _, c := range best {
		names = append(names, string(c.policy))
	}
	switch n := len(names); n {
	case len(scheduling.Policies()):
		return fmt.Sprintf("no policy is clearly ahead: %s %s", lead.policy, figures)
	case 1:
		return fmt.Sprintf("%s does best: it %s", lead.policy, figures)
	default:
		return fmt.Sprintf("%s and %s do best: %s %s", strings.Join(names[:n-1], ", "), names[n-1], lead.policy, figures)
	}
}
