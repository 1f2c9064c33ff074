package stage

import (
	"cmp"
	"hash/maphash"
	"slices"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
)

// A lane is one of the diagram's upright lines.
type lane int

const (
	customerLane lane = iota
	eavesdropperLane
	timeLane // or the one box of a closed guard
	proofLane
	newLane
	bankLane
)

// How long each part of a row takes to play.
const (
	hopTime   = 450 * time.Millisecond // from one lane to the next
	peelTime  = 600 * time.Millisecond
	pauseTime = 800 * time.Millisecond
	mergeTime = 3 * time.Second
)

// A Diagram is a story laid out in playing time, in which a wait of any length takes a moment.
type Diagram struct {
	title  string
	closed bool
	rows   []row
	id     maphash.Seed // tells its backdrops from another diagram's
	filmed *filming     // nil but in a film
}

// A row is an event, or the wait before one.
type row struct {
	Event
	waited time.Duration // only of a wait, which has no event but its At
	kept   int           // the row of the request that it is about, or -1

	from, to lane
	copied   bool         // a later row is a copy of it
	harmful  bool         // it ran, against the customer's will
	picks    []paper.Pick // that made its seal
	// Of a wait: the kept request's date ran out, or the guard forgot it.
	expires, forgets bool
	tucked           bool // a wait that is written beside the card of the attack after it

	start, leaves, end time.Duration // in playing time
}

func (r *row) travels() bool { return r.waited == 0 && r.Kind != Restart }
func (r *row) hostile() bool { return r.Kind == Copy || r.Kind == Forgery }
func (r *row) race() bool    { return len(r.Answers) > 1 }

// trace returns that of the answer which got furthest, or nil.
func (r *row) trace() (furthest *security.Trace) {
	for _, a := range r.Answers {
		if furthest == nil || a.Trace != nil && a.Trace.Refusal == nil {
			furthest = a.Trace
		}
	}
	return furthest
}

// NewDiagram lays a story out.
func NewDiagram(s Story) *Diagram {
	d := &Diagram{title: s.Title, closed: s.Closed, id: maphash.MakeSeed()}
	kept := -1
	for _, e := range s.Events {
		if e.Kind == Original || e.Kind == Intercepted || e.Kind == Forgery && kept < 0 {
			kept = len(d.rows)
		} else if kept >= 0 {
			d.addWait(kept, e.At)
		}
		d.add(e, kept)
	}
	var clock time.Duration
	for i := range d.rows {
		r := &d.rows[i]
		if i == r.kept && !r.hostile() && !r.Request.Dated.IsZero() && r.Request.Nonce != "" {
			r.picks = s.Seed.Picks(paper.Timestamp(r.Request.Dated), r.Request.Nonce)
		}
		if r.waited > 0 {
			d.noteEnds(i)
			r.tucked = d.rows[i+1].hostile()
		}
		r.schedule(clock)
		clock = r.end
	}
	return d
}

// addWait adds the time up to an event, if it is long enough to mention.
func (d *Diagram) addWait(kept int, until time.Time) {
	if since := d.rows[len(d.rows)-1].At; !since.IsZero() && until.Sub(since) >= time.Second {
		d.rows = append(d.rows, row{Event: Event{At: until}, waited: until.Sub(since), kept: kept})
	}
}

// noteEnds finds out what ran out during a wait.
func (d *Diagram) noteEnds(i int) {
	wait := &d.rows[i]
	during := func(t time.Time) bool { return t.After(wait.At.Add(-wait.waited)) && t.Before(wait.At) }
	l := d.lifetime(wait.kept, i+1)
	wait.expires = during(l.valid.until)
	wait.forgets = len(l.remembered) > 0 && during(l.remembered[len(l.remembered)-1].until)
}

func (d *Diagram) add(e Event, kept int) {
	r := row{Event: e, kept: kept, to: eavesdropperLane}
	for _, a := range e.Answers {
		r.to = max(r.to, d.stop(a))
	}
	if trace := r.trace(); trace != nil {
		r.Request.learn(Request{Dated: trace.Created, Nonce: trace.Nonce, Covered: trace.Covered})
	}
	if r.hostile() {
		r.from, r.harmful = eavesdropperLane, d.ran(e) > 0
	}
	if e.Kind == Copy && kept >= 0 {
		original := &d.rows[kept]
		if original.Kind == Intercepted && !original.copied {
			original.Request.learn(r.Request)
			r.harmful = r.harmful && (e.Change != "" || d.ran(e) > 1) // the customer meant it to run once
		}
		original.copied = true
	}
	// Where its copy cannot tell what a seal covers, having lost it, an earlier request can.
	if e.Kind == Intercepted && len(d.rows) > 0 {
		r.Request.learn(Request{Covered: d.rows[len(d.rows)-1].Request.Covered})
	}
	d.rows = append(d.rows, r)
}

// learn fills in what is not known of a request's seal.
func (r *Request) learn(from Request) {
	r.Dated, r.Nonce = cmp.Or(r.Dated, from.Dated), cmp.Or(r.Nonce, from.Nonce)
	r.Covered = cmp.Or(r.Covered, from.Covered)
}

// stop returns the lane at which a sending ended.
func (d *Diagram) stop(a Answer) lane {
	switch {
	case d.closed, a.Trace == nil && a.Outcome != Ran:
		return timeLane
	case a.Trace == nil:
		return bankLane
	}
	for i, check := range a.Trace.Checks {
		if check.Verdict == security.Failed {
			return timeLane + lane(i)
		}
	}
	return bankLane
}

func (d *Diagram) passed(a Answer) bool { return d.stop(a) == bankLane || d.closed && a.Outcome == Ran }

// ran counts the sendings of an event that got past the guard.
func (d *Diagram) ran(e Event) (n int) {
	for _, a := range e.Answers {
		if d.passed(a) {
			n += max(e.Times, 1)
		}
	}
	return n
}

// lacks reports whether requests arrived, and none met the check of a lane.
func (d *Diagram) lacks(check lane) (lacking bool) {
	for i := range d.rows {
		if trace := d.rows[i].trace(); trace != nil && trace.Checks[check-timeLane].Verdict != security.Absent {
			return false
		}
		lacking = lacking || len(d.rows[i].Answers) > 0
	}
	return lacking
}

func (r *row) schedule(start time.Duration) {
	r.start, r.leaves = start, start
	switch {
	case !r.travels():
		r.end = start + pauseTime
		return
	case len(r.picks) > 0:
		r.leaves += mergeTime
	case r.Kind == Copy:
		r.leaves += peelTime
	}
	r.end = r.reaches(r.to)
}

// reaches returns when the row's request is at a lane.
func (r *row) reaches(l lane) time.Duration {
	hop := hopTime
	if r.Kind == Rehearsal {
		hop /= 3
	} else if r.race() {
		hop *= 2
	}
	return r.leaves + time.Duration(l-r.from)*hop
}

// head returns how far the row's request has come, in lanes. It slows down at each.
func (r *row) head(at time.Duration) float64 {
	if at >= r.end {
		return float64(r.to)
	}
	hops := max(0, float64(at-r.leaves)/float64(r.reaches(r.from+1)-r.leaves))
	whole := float64(int(hops))
	return float64(r.from) + whole + eased(hops-whole)
}

func eased(share float64) float64 { return share * share * (3 - 2*share) }

// Length returns how long the diagram takes to play.
func (d *Diagram) Length() time.Duration {
	if len(d.rows) == 0 {
		return 0
	}
	return d.rows[len(d.rows)-1].end
}

// current returns the row that is playing, or has just ended.
func (d *Diagram) current(at time.Duration) int {
	i, _ := slices.BinarySearchFunc(d.rows, at, func(r row, at time.Duration) int { return cmp.Compare(r.end, at) })
	return min(i, len(d.rows)-1)
}

// A Mark is where an event begins to play.
type Mark struct {
	At   time.Duration
	Kind Kind
}

// Marks returns a mark for each of the story's events.
func (d *Diagram) Marks() (marks []Mark) {
	for _, r := range d.rows {
		if r.waited == 0 {
			marks = append(marks, Mark{r.start, r.Kind})
		}
	}
	return marks
}

// Steps returns, in order, the times that are worth stopping at: the start, the
// seed's first letters, each lane that a request reaches, and the end of each wait.
func (d *Diagram) Steps() []time.Duration {
	steps := []time.Duration{0}
	for i := range d.rows {
		r := &d.rows[i]
		for letter := range min(len(r.picks), slowLetters) {
			steps = append(steps, r.start+time.Duration(letter+1)*slowLetterTime)
		}
		for l := r.from; l < r.to && r.travels() && r.Kind != Rehearsal; l++ {
			steps = append(steps, r.reaches(l))
		}
		steps = append(steps, r.end)
	}
	return slices.Compact(steps)
}

// Elapsed says how much of the story's own time has passed since the customer's request, as "11 seconds".
func (d *Diagram) Elapsed(at time.Duration) string {
	if len(d.rows) == 0 {
		return ""
	}
	r := &d.rows[d.current(at)]
	if r.kept < 0 {
		return inWords(0)
	}
	return inWords(r.clock(at).Sub(d.rows[r.kept].At))
}

// clock returns the story's own time, which moves during a wait.
func (r *row) clock(at time.Duration) time.Time {
	left := max(0, float64(r.end-at)/float64(pauseTime))
	return r.At.Add(-time.Duration(left * float64(r.waited)))
}
