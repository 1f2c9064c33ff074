package drill

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security/stage"
)

// An Exchange is a request that a drill sent to a service, and what came of it. It is masked.
type Exchange struct {
	Time time.Time `json:"time"`
	// Role is "original", "copy", "forgery", or "control" for an honest request to compare with.
	Role    string      `json:"role"`
	Change  string      `json:"change,omitempty"` // how it differs from what its owner would send
	Method  string      `json:"method"`
	URL     string      `json:"url"`
	Header  http.Header `json:"header"`
	Body    string      `json:"body,omitempty"` // its start
	Replies []Reply     `json:"replies"`
	Probe   Effect      `json:"probe,omitempty"`
}

// A Reply is an answer, and how many copies got one like it.
type Reply struct {
	Status int    `json:"status"` // 0 for silence
	Text   string `json:"text"`   // the status in words, or why there is none
	Body   string `json:"body,omitempty"`
	Count  int    `json:"count"`
}

func (s Service) evidence(trials []trial) []Exchange {
	roles := map[stage.Kind]string{
		stage.Original: "original", stage.Rehearsal: "control", stage.Copy: "copy", stage.Forgery: "forgery",
	}
	exchanges := make([]Exchange, len(trials))
	for i, t := range trials {
		exchanges[i] = Exchange{
			Time: t.at, Role: roles[t.kind], Change: t.change, Method: t.Method, URL: s.maskedURL(t.request),
			Header: s.Policy.Header(t.Header), Body: s.excerpt(t.Body), Replies: s.replies(t.answers), Probe: t.effect,
		}
	}
	return exchanges
}

// maskedURL leaves out the embedded server's host, which is made at random.
func (s Service) maskedURL(r *request) string {
	if u, err := url.Parse(r.URL); err == nil && s.Policy != mask.Foreign {
		return s.Policy.URL(u.RequestURI())
	}
	return s.Policy.URL(r.URL)
}

func (s Service) replies(answers raceAnswers) (replies []Reply) {
	for _, a := range answers {
		if at := slices.IndexFunc(replies, func(r Reply) bool { return r.Text == a.String() }); at >= 0 {
			replies[at].Count++
		} else {
			replies = append(replies, Reply{Status: a.status, Text: a.String(), Body: s.excerpt(a.body), Count: 1})
		}
	}
	slices.SortStableFunc(replies, func(a, b Reply) int { return a.Status - b.Status })
	return replies
}

// excerpt masks a body before it cuts it short, since half a secret may not look like one.
func (s Service) excerpt(body []byte) string {
	const longestRead, longestShown = 256 << 10, 160
	if len(body) > longestRead {
		return mask.Hidden
	}
	masked := s.Policy.Body(string(body))
	if start := fmt.Sprintf("%.*s", longestShown, masked); len(start) < len(masked) {
		return start + "…"
	}
	return masked
}

// story is what the stage plays of a drill.
func (s Service) story(d Drill, trials []trial) stage.Story {
	story := stage.Story{Title: d.Title, Closed: true}
	for i, t := range trials {
		event := stage.Event{Kind: t.kind, At: t.at, Request: s.label(t.attempt), Change: t.change, Answers: t.fates()}
		if t.age > 0 {
			event.Change = "" // the story is of the request that it stands in for
		}
		switch last := len(story.Events) - 1; {
		case t.kind == stage.Copy && (!t.repeat || i == 0), len(t.answers) > 1:
			// The service has not seen the request that this is a copy of.
			held := stage.Event{Kind: stage.Intercepted, At: t.at.Add(-t.age), Request: event.Request}
			story.Events, event.Kind = append(story.Events, held), stage.Copy
		case t.repeat && trials[i-1].repeat && t.change == trials[i-1].change &&
			slices.Equal(event.Answers, story.Events[last].Answers):
			continue // another value of the same header, with the same fate
		}
		story.Events = append(story.Events, event)
		if d.Name == Race {
			break // what follows only counts its runs, and would crowd it off the stage
		}
	}
	return story
}

func (s Service) label(a attempt) stage.Request {
	label := stage.Request{Method: a.Method}
	if u, err := url.Parse(a.URL); err == nil {
		label.Path = s.Policy.URL(u.EscapedPath())
	}
	if s.Webhook != nil {
		label.Covered, label.Dated = s.Webhook.Covers(), a.dated
		label.Nonce = cmp.Or(s.attemptOf(a.request, a.dated).id, a.id) // a copy's may have been changed
	}
	return label
}

// fates says what became of each sending.
func (t trial) fates() []stage.Answer {
	outcomes := map[Verdict]stage.Outcome{AcceptedAgain: stage.Ran, Refused: stage.Refused}
	if len(t.answers) == 1 {
		return []stage.Answer{{Outcome: outcomes[t.verdict()], Status: t.status}}
	}
	fates, ran := make([]stage.Answer, len(t.answers)), 0
	for i, a := range t.answers {
		fates[i] = stage.Answer{Outcome: outcomes[a.verdict()], Status: a.status}
		if !a.succeeded() {
			continue
		}
		// The probe says how many ran, though not which.
		if ran++; t.runs == uncounted && ran > 1 {
			fates[i].Outcome = stage.Unknown
		} else if t.runs > 0 && ran > t.runs {
			fates[i].Outcome = stage.Refused
		}
	}
	for i := 0; i < len(fates) && ran < t.runs; i++ { // more ran than were answered with success
		if fates[i].Outcome != stage.Ran {
			fates[i].Outcome = stage.Ran
			ran++
		}
	}
	return fates
}
