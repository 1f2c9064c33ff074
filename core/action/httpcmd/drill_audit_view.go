package httpcmd

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security/stage"
)

// serviceView is never good, since some drills cannot be tried from outside any service.
func (r *DrillReport) serviceView() view.View {
	v := view.View{Verdict: view.Open, Failed: r.undrilled() > 0}
	for _, o := range r.Drills {
		v.Verdict, v.Failed = max(v.Verdict, verdictOf(o)), v.Failed || !o.Blocked
	}
	v.Sentence, v.Basis = r.serviceSentence(), r.serviceBasis()
	v.Notes, v.Remedies = r.ServiceAdvice()
	if len(r.Endpoints) > 1 {
		v.Tables = append(v.Tables, r.EndpointTable())
	}
	outcomes := r.WorstFirst()
	for i, o := range outcomes[:len(r.Findings)] {
		title := fmt.Sprintf("Finding %d, %s: %s", i+1, r.SeverityAt(o.Request, o.Flaw.Severity), o.Flaw.Problem)
		v.Tables = append(v.Tables, view.Facts(title, r.FactsOf(o)...))
	}
	v.Tables = append(v.Tables,
		r.outcomeTable("Inconclusive", drill.Inconclusive), r.UntriedTable(), r.outcomeTable("Refused", drill.Refused))
	if lead := outcomes[0]; len(lead.Story.Events) > 0 {
		v.Stages = []view.Stage{{
			Title: lead.Title + ", at " + r.endpointOf(lead.Request).Title(), Legend: Story(lead),
			Scene: func(context.Context) (scene.Scene, error) { return stage.NewDiagram(lead.Story).Whole(), nil },
		}}
	}
	return v
}

// unconfirmed reports whether an endpoint's findings rest only on the answers of a webhook's
// receiver that refused nothing. One that drops bad requests in silence gives the same.
func (r *DrillReport) unconfirmed(request int) bool {
	e := r.endpointOf(request)
	return !r.Probed && e.webhook && !e.refuses
}

// SeverityAt words how bad a finding at an endpoint is, with any doubt that it is real.
func (r *DrillReport) SeverityAt(request int, severity drill.Severity) string {
	return string(severity) + view.When(r.unconfirmed(request), " if confirmed")
}

func (r *DrillReport) undrilled() (n int) {
	for _, e := range r.Endpoints {
		if e.Error != "" {
			n++
		}
	}
	return n
}

func (r *DrillReport) serviceSentence() string {
	counts := countVerdicts(r.Drills)
	tried := view.Count(len(r.Drills)-counts[drill.NotApplicable], "drill") + " tried"
	if len(r.Endpoints) > 1 {
		tried += " at " + view.Count(len(r.Endpoints)-r.undrilled(), "endpoint")
	}
	var sentence string
	switch lost, undecided := len(r.Findings), counts[drill.Inconclusive]; {
	case lost > 0:
		worst := r.Findings[0]
		lead := "The service accepted a copied or altered request in %d of the %s. Worst: %s%s (%s).%s"
		if r.unconfirmed(worst.Request) {
			lead = "The service answers every request with success, so only a probe can show whether it lost " +
				"%d of the %s. At worst, %s%s (%s).%s"
		}
		sentence = fmt.Sprintf(lead,
			lost, tried, strings.ToLower(worst.Problem[:1]), worst.Problem[1:], worst.Severity, r.inconclusive())
	case undecided > 0:
		sentence = fmt.Sprintf("Inconclusive: a copy may have run in %d of the %s.", undecided, tried)
	default:
		sentence = fmt.Sprintf("The service refused every copy in the %s.", tried)
	}
	if n := counts[drill.NotApplicable]; n > 0 && len(r.Findings) > 0 {
		sentence += " " + view.Count(n, "drill") + " could not be tried."
	} else if n > 0 {
		sentence += fmt.Sprintf(" %d more could not be tried.", n)
	}
	if n := len(drill.All()) - len(r.Drills)/(len(r.Endpoints)-r.undrilled()); n > 0 {
		sentence += " Not chosen: " + view.Count(n, "other drill") + "."
	}
	if n := r.undrilled(); n > 0 {
		sentence += fmt.Sprintf(" %d of the %d endpoints could not be drilled at all.", n, len(r.Endpoints))
	}
	return sentence
}

func (r *DrillReport) serviceBasis() []string {
	servers, schemes := make(map[string]bool), make(map[demo.Scheme]bool)
	for _, e := range r.Endpoints {
		servers[e.server] = true
		if e.Scheme != "" {
			schemes[e.Scheme] = true
		}
	}
	basis := []string{r.Endpoints[0].server}
	if len(servers) > 1 {
		basis[0] = view.Count(len(servers), "server")
	}
	if used := slices.Collect(maps.Keys(schemes)); len(used) == 1 {
		basis = append(basis, used[0].Title())
	} else if len(used) > 1 {
		basis = append(basis, view.Count(len(used), "scheme"))
	}
	judgedBy := "judged by its answers"
	if r.Probed {
		judgedBy = "judged by a probe of its state"
	}
	tried := len(r.Drills) - countVerdicts(r.Drills)[drill.NotApplicable]
	return append(basis, view.Count(tried, "drill")+" tried", judgedBy)
}

// ServiceAdvice says what the drills of a service leave in doubt, and how to learn more.
func (r *DrillReport) ServiceAdvice() (notes []string, remedies []view.Remedy) {
	if len(r.Findings) > 0 && !r.Probed {
		notes = append(notes,
			"These findings go by the answers alone. A service may answer with success and do nothing.")
	}
	if countVerdicts(r.Drills)[drill.Inconclusive] > 0 && !r.Probed {
		notes = append(notes, "Where a drill is inconclusive, the answer does not show whether the copy ran.")
	}
	if notes != nil {
		remedies = append(remedies,
			view.Remedy{Goal: "judge by its state", Flag: "give --probe URL", Control: "fill in Probe"})
	}
	if slices.ContainsFunc(r.Endpoints, func(e Endpoint) bool { return e.Error == "" && !e.Signed }) {
		remedies = append(remedies,
			view.Remedy{Goal: "try more drills", Flag: "give --key ID", Control: "choose a key to sign with"})
	}
	for _, e := range r.Endpoints {
		if e.remedy != (view.Remedy{}) && !slices.Contains(remedies, e.remedy) {
			remedies = append(remedies, e.remedy)
		}
	}
	return notes, remedies
}

// FactsOf tells all of one drill: for a finding, also its risk and its fix.
func (r *DrillReport) FactsOf(o drill.Outcome) (facts []view.Fact) {
	add := func(name, text string) {
		facts = append(facts, view.Fact{Name: name, Value: view.Text(text)})
	}
	add("Endpoint", r.endpointOf(o.Request).Title())
	if o.Flaw != nil {
		add("Risk", o.Flaw.Risk)
		add("Fix", view.SpellDurations(o.Flaw.Fix))
	}
	if len(o.Evidence) > 0 {
		add("Date", o.Evidence[len(o.Evidence)-1].Time.UTC().Format("2 January 2006, 15:04:05 UTC"))
	}
	add("Drill", o.Name+": "+Story(o))
	for _, e := range o.Evidence {
		add("Sent", sentWords(e))
		add("Got", gotWords(e))
	}
	return facts
}

func sentWords(e drill.Exchange) string {
	what := "The " + e.Role
	if e.Change != "" {
		what += " (" + e.Change + ")"
	}
	return strings.TrimSpace(fmt.Sprintf("%s: %s %s %s", what, e.Method, e.URL,
		strings.Join(strings.Fields(e.Body), " ")))
}

func gotWords(e drill.Exchange) string {
	var words []string
	for _, reply := range e.Replies {
		times := view.When(reply.Count > 1 || len(e.Replies) > 1, fmt.Sprintf("%d × ", reply.Count))
		words = append(words, strings.TrimSpace(times+reply.Text+" "+strings.Join(strings.Fields(reply.Body), " ")))
	}
	if e.Probe != "" {
		words = append(words, "probe: "+string(e.Probe))
	}
	return strings.Join(words, "; ")
}

// EndpointTable has a row for each endpoint, with how it fared.
func (r *DrillReport) EndpointTable() view.Table {
	columns := []view.Column{view.Words("Endpoint"), view.Words("Scheme"), view.Words("Result")}
	return view.NewTable("Endpoints", columns, r.Endpoints, func(e Endpoint) []view.Cell {
		scheme := view.Missing()
		if e.Scheme != "" {
			scheme = view.Text(string(e.Scheme))
		}
		return []view.Cell{view.Text(e.Title()), scheme, view.Text(r.resultAt(e))}
	})
}

func (r *DrillReport) resultAt(e Endpoint) string {
	if e.Error != "" {
		return "Not drilled, so nothing is known: " + e.Error
	}
	counts := e.verdicts
	result := "No finding"
	if at := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Request == e.Request }); at >= 0 {
		result = fmt.Sprintf("%s, at worst %s", view.Count(counts[drill.AcceptedAgain], "finding"),
			r.SeverityAt(e.Request, r.Findings[at].Severity))
	}
	if n := counts[drill.Inconclusive]; n > 0 {
		result += fmt.Sprintf("; %d inconclusive", n)
	}
	return result + fmt.Sprintf("; %d refused; %d not tried", counts[drill.Refused], counts[drill.NotApplicable])
}

// UntriedTable says what the report is silent on. An endpoint that was not drilled has one row.
func (r *DrillReport) UntriedTable() view.Table {
	var lines []drillLine
	for _, u := range r.NotTried {
		if r.endpointOf(u.Request).Error != "" {
			u.Drill = "every drill"
		}
		lines = append(lines, drillLine{u.Request, u.Drill, view.SpellDurations(u.Why)})
	}
	return r.groupedTable("Not tried", "Why", slices.Compact(lines))
}

func (r *DrillReport) outcomeTable(title string, verdict drill.Verdict) view.Table {
	var lines []drillLine
	for _, o := range r.Drills {
		if o.Verdict == verdict {
			lines = append(lines, drillLine{o.Request, o.Name, Story(o)})
		}
	}
	return r.groupedTable(title, "What happened", lines)
}

// A drillLine is a sentence about a drill at an endpoint.
type drillLine struct {
	request     int
	drill, text string
}

// groupedTable gives one row to all the endpoints of which the same is said.
func (r *DrillReport) groupedTable(title, heading string, lines []drillLine) view.Table {
	var rows []drillLine
	requests := make(map[drillLine][]string)
	for _, line := range lines {
		row := drillLine{drill: line.drill, text: line.text}
		if requests[row] == nil {
			rows = append(rows, row)
		}
		requests[row] = append(requests[row], fmt.Sprintf("#%d", line.request))
	}
	columns := []view.Column{view.Words("Drill"), view.Words("Endpoints"), view.Words(heading)}
	if len(r.Endpoints) == 1 {
		columns = slices.Delete(columns, 1, 2)
	}
	return view.NewTable(title, columns, rows, func(row drillLine) []view.Cell {
		if len(r.Endpoints) == 1 {
			return []view.Cell{view.Text(row.drill), view.Text(row.text)}
		}
		return []view.Cell{view.Text(row.drill), view.Text(strings.Join(requests[row], ", ")), view.Text(row.text)}
	})
}
