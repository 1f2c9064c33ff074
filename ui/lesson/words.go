package lesson

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/prose"
	"github.com/trustbench/trustbench/ui/widgets"
)

// longestRemark bounds what a caption repeats of a result and of the claims about it.
const longestRemark = 600

// words returns what the caption says of a step at a beat. ended says that its verdict has come.
func (s *step) words(b beat, ended bool) []paragraph {
	if s.task != nil {
		return s.taskWords(ended)
	}
	if !ended {
		if b == setUp {
			return []paragraph{markdown(s.Say)}
		}
		return []paragraph{markdown(s.Say), strong(s.Ask)}
	}
	var said []paragraph
	if s.Outcome.Result != nil {
		v := s.Outcome.Result.View()
		said = append(said, remark(v.Verdict, "Result: "+widgets.Excerpt(v.Sentence, longestRemark)))
	}
	if !s.OK {
		said = append(said, remark(view.Open, "Not as the scenario expects: "+widgets.Excerpt(s.Detail, longestRemark)))
	}
	if s.Explain == "" {
		return append(said, markdown(s.Say), strong(s.Ask))
	}
	return append(said, markdown(s.Explain))
}

// taskWords leads with the goal and its state, which stay in sight whatever else is said.
func (s *step) taskWords(ended bool) []paragraph {
	t := s.task
	state, verdict := "Not yet solved", view.Open
	if t.solved() && (ended || t.own != t.last) { // not while the try that solves it is still playing
		state, verdict = "Solved", view.Good
	}
	goal := paragraph{runs: []prose.Run{{Text: state, Strong: true}}, small: true, verdict: &verdict}
	if s.Goal != "" {
		goal.runs = append(append(goal.runs, prose.Run{Text: ": ", Strong: true}), strong(s.Goal).runs...)
	}
	said, tried := []paragraph{goal}, ended && t.last != nil
	switch {
	case t.refusal != "":
		said = append(said, remark(view.Bad, "That does not count: "+widgets.Excerpt(t.refusal, longestRemark)))
	case tried && t.bySolution:
		said = append(said, remark(view.None, "One solution: "+widgets.Excerpt(t.last.Run, longestRemark)))
	case tried && !t.last.OK && (s.Goal == "" || t.hinted): // a goal says it in better words than the claims do
		said = append(said, remark(view.Bad, "Not yet: "+widgets.Excerpt(t.last.Detail, longestRemark)))
	case tried:
		mark := view.Bad
		if t.last.OK {
			mark = view.None
		}
		said = append(said,
			remark(mark, "This try: "+widgets.Excerpt(t.last.Outcome.Result.View().Sentence, longestRemark)))
	}
	switch {
	case tried && t.last.OK && t.refusal == "":
		return append(said, markdown(cmp.Or(s.Explain, s.Say)))
	case t.hinted && s.Hint != "":
		return append(said, markdown("**Hint:** "+s.Hint))
	}
	return append(said, markdown(s.Say), strong(s.Ask))
}

// listOf writes out choices that are too long for their buttons.
func listOf(choices []string) paragraph {
	var list strings.Builder
	for i, choice := range choices {
		fmt.Fprintf(&list, "%d)  %s\n", i+1, prose.Plain(choice))
	}
	return paragraph{runs: []prose.Run{{Text: list.String()}}, small: true}
}
