package queue

import (
	"fmt"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
)

// headline says what is missing, else how the run stands, and only at its end the result.
func headline(p *player, c *lastCommand, soFar view.View) view.View {
	say := func(text string) view.View { return view.View{Sentence: text} }
	switch problem := problemOf(p.source); {
	case problem != "":
		return say(problem)
	case p.remote() && p.feed.done():
		return say("Press Run to watch the server.")
	case p.real():
		return soFar
	case c.working && p.outdated():
		return say("Working…")
	case p.action == nil:
		return say("Press Run to replay the trace.")
	case p.outdated():
		return say("The settings have changed since this run. Press Run.")
	case p.atStart():
		return view.View{Sentence: "Press Run to see who is served.", Basis: soFar.Basis}
	case !p.feed.done():
		soFar.Verdict, soFar.Sentence, soFar.Notes = view.Open, standing(p), nil
		return soFar
	case p.altered():
		soFar.Verdict, soFar.Sentence = view.Open, "Changed on the way. "+soFar.Sentence
	case c.answers(p.source):
		soFar = c.outcome.Result.View()
	}
	if classes := contenders(p); p.beside != nil && !p.behind() && len(classes) > 0 {
		s := p.beside.state
		soFar.Sentence += fmt.Sprintf(" Beside it, %s %s %s.",
			policyName(s), wording(s, "served", "answered"), shareOf(s, classes[0]))
	}
	return soFar
}

// standing says how the highest class has fared so far: against the other policy, or else against the lowest class.
func standing(p *player) string {
	s, classes := p.state, contenders(p)
	if len(classes) == 0 {
		return "So far no request has arrived."
	}
	text := fmt.Sprintf("So far %s has %s %s", policyName(s), wording(s, "served", "answered"), shareOf(s, classes[0]))
	switch {
	case p.beside != nil:
		text += fmt.Sprintf(", and %s %s", policyName(p.beside.state), share(p.beside.state, classes[0]))
	case len(classes) > 1:
		last := classes[len(classes)-1]
		text += fmt.Sprintf(", and %s of %s", share(s, last), shorten(s.Classes[last].Name, 30))
	}
	return text + "." + view.When(p.altered(), " The run was changed on the way.")
}

// contenders returns the classes that have had a request, the highest level first.
func contenders(p *player) (classes []int) {
	for _, class := range prominent(p.state) {
		if p.state.Classes[class].Arrived > 0 {
			classes = append(classes, class)
		}
	}
	return classes
}

func policyName(s state) string {
	if s.Settings.Policy == scheduling.Paper {
		return "the paper's policy"
	}
	return string(s.Settings.Policy)
}

// wording chooses between a word for requests and one for calls, which are what counts once clients retry or give up.
func wording(s state, ofRequests, ofCalls string) string {
	if s.Clients.React() {
		return ofCalls
	}
	return ofRequests
}

func shareOf(s state, class int) string {
	name := shorten(s.Classes[class].Name, 30)
	if s.Unsorted() {
		name = "all"
	}
	return fmt.Sprintf("%s of %s %s", share(s, class), name, wording(s, "requests", "calls in time"))
}

func share(s state, class int) string {
	c := s.Classes[class]
	if s.Clients.React() {
		return view.Percent(c.Calls.SucceededShare())
	}
	return view.Percent(c.ServedShare())
}
