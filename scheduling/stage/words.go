package stage

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// Title returns the name of a policy as a heading.
func Title(policy scheduling.Policy) string {
	return cmp.Or(map[scheduling.Policy]string{
		scheduling.FIFO: "FIFO", scheduling.Strict: "Strict",
		scheduling.Paper: "Paper's policy", scheduling.Adaptive: "Adaptive",
	}[policy], "Queue")
}

func displaces(s State) bool {
	return s.Settings.Policy == scheduling.Adaptive && s.Settings.Capacity > 0
}

// rule says whom a policy serves.
func rule(s State) string {
	if w := s.Settings.Weights; s.Settings.Policy == scheduling.Paper && w.Content == 0 && w.Session == 0 {
		return "The level counts for nothing, so a worker takes the oldest request."
	}
	return map[scheduling.Policy]string{
		scheduling.FIFO:   "First in, first out: a worker takes the oldest request, whatever its class.",
		scheduling.Strict: "A worker takes the highest level, however long the others have waited.",
		scheduling.Paper: "A worker takes the highest priority: " +
			"the level, plus a little for each millisecond of waiting.",
		scheduling.Adaptive: "As the paper's policy, but under overload the highest level goes first, " +
			"and the fullest class makes room.",
	}[s.Settings.Policy]
}

// describe puts an event that was just heard into a sentence.
func (m *Machine) describe(e sim.Event) string {
	s := m.state
	who, waited := s.name(e.Request), span(e.At-e.Request.Arrived)
	switch e.Kind {
	case sim.Started:
		return s.whyServed(e)
	case sim.Rejected:
		return fmt.Sprintf("The queue is full, so the %s that just came is turned away.", who)
	case sim.Displaced:
		newcomer := "a newcomer"
		i := slices.IndexFunc(m.heard, func(a sim.Event) bool { return a.Kind == sim.Arrived && a.At == e.At })
		if i >= 0 && m.heard[i].Request.Class != e.Request.Class {
			newcomer = "the new " + s.className(m.heard[i].Request) + " request"
		}
		if s.Tenant != nil {
			who += ", the fullest tenant,"
		}
		return fmt.Sprintf("The queue is full, so the oldest %s makes room for %s.", who, newcomer)
	case sim.TimedOut:
		return fmt.Sprintf("The oldest %s has waited more than %s, so it times out.", who, span(s.Settings.Timeout))
	case sim.GaveUp:
		return fmt.Sprintf("The client of one %s gives up after %s, but the server does not know.", who, waited)
	case sim.WillRetry:
		when := "at once"
		if e.Until > e.At {
			when = "in " + span(e.Until-e.At)
		}
		return fmt.Sprintf("The client of one %s has had no answer, so it will try again %s.", who, when)
	}
	if s.Busy < s.Settings.Workers && len(s.Settings.Reserves) > 0 {
		return fmt.Sprintf("The free workers are reserved for others, so the new %s takes a place.", who)
	}
	return fmt.Sprintf("No worker is free, so the new %s takes a place.", who)
}

// whyServed says why a worker took a request.
func (s State) whyServed(e sim.Event) string {
	who, waited, why := s.name(e.Request), e.At-e.Request.Arrived, e.Reason
	switch {
	case why.Reserved:
		return fmt.Sprintf("A worker is reserved for it, so the %s need not wait for the others.", who)
	case waited == 0:
		return fmt.Sprintf("A worker is free, so the %s that just came is served at once.", who)
	case why.Criterion == scheduling.ByAge:
		return fmt.Sprintf("The oldest goes first, so a worker takes the %s that has waited %s.%s",
			who, span(waited), s.waste(e))
	case why.Criterion == scheduling.ByPriority:
		priority := s.Settings.Weights.Priority(s.Classes[e.Request.Class].Class, waited)
		level := priority.Content + priority.Session
		return fmt.Sprintf("A worker takes the %s with the highest priority: "+
			"%.2f for its level + %.2f for waiting %s.%s",
			who, level, priority.Wait, span(waited), s.waste(e))
	case s.Settings.Policy != scheduling.Adaptive:
		return fmt.Sprintf("The highest level goes first, so a worker takes the oldest %s.%s", who, s.waste(e))
	}
	turn := "the highest level that waits goes first"
	if why.Criterion == scheduling.ByTurn {
		turn = "every tenth turn is for the class longest without one"
	}
	which := "oldest " + who
	if why.Newest {
		which = "newest " + who
	}
	because := map[scheduling.TenantTurn]string{
		scheduling.LongestUnserved: ", whose tenant has waited longest for a first turn",
		scheduling.NewestUnserved:  ", whose tenant is the latest to wait for a first turn",
		scheduling.InRotation:      ", as the tenants take turns",
	}[why.Turn]
	if because == "" && why.Newest {
		because = ", as the oldest is stale"
	}
	return fmt.Sprintf("Overload: %s. A worker takes the %s%s.", turn, which, because)
}

// waste warns of work that nobody waits for.
func (s State) waste(e sim.Event) string {
	if s.Clients.Patience > 0 && e.At-e.Request.Arrived > s.Clients.Patience {
		return " Its client has gone."
	}
	return ""
}

// name returns words such as "low request", or "low request from 192.0.2.7" where tenants count.
func (s State) name(r sim.Request) string {
	name := "request"
	if !s.Unsorted() {
		name = s.className(r) + " request"
	}
	if s.Tenant != nil && s.Settings.Policy == scheduling.Adaptive {
		name += " from " + brief(cmp.Or(s.Tenant(r.Tenant), "an unnamed client"))
	}
	return name
}

func (s State) className(r sim.Request) string { return brief(s.Classes[r.Class].Name) }

func brief(name string) string {
	const most = 24
	if letters := []rune(name); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return name
}

func placesTaken(s State) string {
	left := s.Total().Left
	if s.Settings.Capacity == 0 {
		return number(left) + " waiting, with no limit"
	}
	return fmt.Sprintf("%s of %s %s taken", number(left), number(s.Settings.Capacity),
		english.PluralWord(s.Settings.Capacity, "place", ""))
}

// workersBusy labels the workers. boxed says that the reserved ones are drawn so.
func workersBusy(s State, boxed bool) string {
	if s.Settings.Workers == 1 && s.Busy <= 1 {
		return "worker"
	}
	words := fmt.Sprintf("%s of %s workers busy", number(s.Busy), number(max(s.Settings.Workers, s.Busy)))
	var names []string
	for _, reserve := range s.Settings.Reserves {
		names = append(names, brief(reserve.Name))
	}
	switch {
	case names == nil:
		return words
	case boxed:
		return words + " · boxed: reserved for " + strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s · %s reserved for %s", words, number(s.Settings.Reserved()), strings.Join(names, ", "))
}

func number(n int) string { return humanize.Comma(int64(n)) }

func perSecond(rate float64) string { return ThreeDigits(rate) + "/s" }

// ThreeDigits rounds a figure to the digits that a percentile is good for.
func ThreeDigits(value float64) string {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	return humanize.Commaf(value)
}

// percent never rounds to all or nothing.
func percent(share float64) string {
	switch {
	case 0 < share && share < 0.01:
		return "<1%"
	case 0.99 < share && share < 1:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// finePercent has one decimal, except where that could round to all or nothing.
func finePercent(share float64) string {
	if share < 0.001 || share > 0.999 {
		return percent(share)
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// span gives a time to three digits.
func span(d time.Duration) string {
	value, unit := scheduling.Milliseconds(d), " ms"
	if d >= time.Second {
		value, unit = d.Seconds(), " s"
	}
	return ThreeDigits(value) + unit
}
