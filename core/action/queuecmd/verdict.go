package queuecmd

import (
	"fmt"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
)

// toleratedLoss is the share of a class that may go unserved while it still counts
// as served. A goal that names no share allows the same.
const toleratedLoss = 0.01

// judge gives one run its verdict, and the reason in a sentence unless all is well.
func judge(rows []classRow) (verdict view.Verdict, why []string) {
	rows = withRequests(rows)
	if len(rows) == 0 {
		return view.None, nil
	}
	lost := func(c scheduling.Counts) float64 { return float64(c.Dropped()) / float64(c.Arrived) }
	for _, c := range rows {
		if c.level == rows[0].level && lost(c.Counts) > toleratedLoss {
			return view.Bad, []string{fmt.Sprintf("%s of the top class, %s, was dropped.",
				view.Percent(lost(c.Counts)), c.name)}
		}
	}
	for _, c := range rows {
		if lost(c.Counts) > toleratedLoss {
			return view.Open, []string{fmt.Sprintf("It is a trade: %s was protected, and %s of %s was dropped.",
				rows[0].name, view.Percent(lost(c.Counts)), c.name)}
		}
	}
	for _, c := range rows {
		if float64(c.Left) > toleratedLoss*float64(c.Arrived) {
			return view.Open, []string{fmt.Sprintf("%s of %s had yet to be served or dropped.",
				view.Count(c.Left, "request"), c.name)}
		}
	}
	return view.Good, nil
}
