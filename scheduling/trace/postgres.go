package trace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
)

// A step is one of the messages by which a client has PostgreSQL run a statement.
// Each is logged by itself, if it took as long as log_min_duration_statement.
type step int

const (
	parseStep step = iota
	bindStep
	executeStep
	wholeStep // all three in one
)

// maxPause is the longest that a client may take between the steps of one request.
const maxPause = time.Second

// A statement is one or more steps of a request.
type statement struct {
	session, text uint64 // hashes; text is 0 if the line does not repeat it
	first, last   step
	start, end    time.Duration
	took          time.Duration
	origin
}

// continues reports whether s is more of the same request.
func (s statement) continues(before statement) bool {
	return before.last < s.first && s.first != wholeStep && (s.text == 0 || s.text == before.text) &&
		s.start-before.end <= maxPause
}

// A joiner makes one request of the steps of a statement.
type joiner struct {
	open map[uint64]statement // by session: those that await their execute
	done func(statement)
}

func (j *joiner) add(s statement) {
	if before, found := j.open[s.session]; found {
		delete(j.open, s.session)
		if s.continues(before) {
			before.last, before.end, before.took = s.last, s.end, before.took+s.took
			s = before
		} else {
			j.done(before)
		}
	}
	if s.last < executeStep {
		j.open[s.session] = s
	} else {
		j.done(s)
	}
}

// statements reads the lines of one file of PostgreSQL's jsonlog.
type statements struct {
	*mapping
	joiner
	message, session, sessionID, sessionStart field

	opened time.Duration // the time of the file's first statement
	// edges gets the statements that may have their other steps in another file.
	edges *[]statement
	// verbs has the verb of what each session is running, if log_statement has
	// logged it. The line with its duration then leaves the statement out.
	verbs map[uint64]string
	verb  string
	zones map[string]time.Duration // how far ahead of UTC
}

func newStatements(m *mapping, line fields, edges *[]statement) *statements {
	s := &statements{
		mapping: m, edges: edges, verbs: map[uint64]string{}, zones: map[string]time.Duration{},
		message: find(line, "message"), session: find(line, "session_id", "pid"),
		sessionID: find(line, "session_id"), sessionStart: find(line, "session_start"),
	}
	s.joiner = joiner{open: map[uint64]statement{}, done: s.keep}
	if !m.to.options.Columns.Method.wanted() {
		m.classifier.method = func() string { return s.verb }
	}
	if database := m.classifier.path; !m.to.options.Columns.Path.wanted() {
		m.classifier.path = func() string { return "/" + url.PathEscape(database()) }
	}
	return s
}

// read takes a line such as "duration: 0.275 ms  parse <unnamed>: SELECT 1".
func (s *statements) read() error {
	next := statement{session: xxhash.Sum64String(s.session()), first: executeStep}
	message, timed := strings.CutPrefix(s.message(), "duration: ")
	var took string
	if timed {
		took, message, _ = strings.Cut(message, " ms")
	}
	kind, text, _ := strings.Cut(strings.TrimLeft(message, " "), ": ")
	kind, _, _ = strings.Cut(kind, " ")
	switch {
	case !timed && (kind == "statement" || kind == "execute"):
		if len(s.verbs) >= maxKeys { // of statements that were too quick for a duration
			clear(s.verbs)
		}
		s.verbs[next.session] = strings.Clone(verbOf(text))
		fallthrough
	case !timed, strings.HasPrefix(kind, "plan"): // auto_explain repeats a statement's duration
		s.to.other++
		return nil
	case kind == "parse":
		next.first = parseStep
	case kind == "bind":
		next.first = bindStep
	case kind != "execute" && kind != "":
		next.first = wholeStep
	}
	if next.last, s.verb = next.first, s.verbs[next.session]; text != "" {
		next.text, s.verb = xxhash.Sum64String(text), verbOf(text)
	}
	var err error
	if next.took, err = (Column{Unit: time.Millisecond}).parse(took, parseNumber); err != nil {
		return err
	}
	if next.end, err = s.ended(); err != nil {
		return err
	}
	next.start, next.origin = next.end-next.took, s.classifier.classify()
	s.opened = cmp.Or(s.opened, next.end)
	s.to.noteFilled()
	s.joiner.add(next)
	return nil
}

func (s *statements) keep(done statement) {
	if done.first != parseStep && done.first != wholeStep && done.start <= s.opened+maxPause {
		*s.edges = append(*s.edges, done)
		s.to.requests++
	} else {
		done.addTo(s.to)
	}
}

func (s statement) addTo(c *collector) {
	e := entry{stamp: stamp{at: s.end}, ended: true, total: s.end - s.start}
	e.timed, e.service = true, min(s.took, maxService)
	_ = c.add(&e, s.origin) // which fails only on a date that can be read in two ways
}

func (s *statements) finish() {
	s.to.requests += len(s.open)
	*s.edges = slices.AppendSeq(*s.edges, maps.Values(s.open))
}

// joinEdges adds the statements from the edges of all files.
func joinEdges(edges []statement, to *collector) {
	slices.SortFunc(edges, func(a, b statement) int {
		return cmp.Or(cmp.Compare(a.end, b.end), cmp.Compare(a.first, b.first))
	})
	j := joiner{open: map[uint64]statement{}, done: func(s statement) { s.addTo(to) }}
	for _, s := range edges {
		j.add(s)
	}
	for _, s := range j.open {
		j.done(s)
	}
}

// ended returns the line's time. That is in the server's zone, under a name such
// as CST which does not say where it is. But a session's id is the Unix time at
// which it began, and the line also gives that moment in the server's zone.
func (s *statements) ended() (time.Duration, error) {
	written := cmp.Or(s.end(), s.start())
	local, zone := cutZoneName(written)
	at, err := s.ends.parse(local)
	if east, known := s.zones[zone]; known || zone == "" || err != nil {
		return at.at - east, err
	}
	hex, _, _ := strings.Cut(s.sessionID(), ".")
	unix, badID := strconv.ParseUint(hex, 16, 32)
	began, beganZone := cutZoneName(s.sessionStart())
	start, badStart := s.ends.dates.parse(began)
	east := (start.at - time.Duration(unix)*time.Second).Round(15 * time.Minute)
	if errors.Join(badID, badStart) != nil || east.Abs() > 14*time.Hour {
		err = fmt.Errorf("%.40q is in a zone that the line does not place; set log_timezone to UTC", written)
		return 0, refusal{err}
	}
	switch {
	case zone == beganZone:
	case isSummer(zone, beganZone):
		east += time.Hour
	default:
		east -= time.Hour
	}
	if len(s.zones) < maxKeys {
		s.zones[strings.Clone(zone)] = east
	}
	return at.at - east, nil
}

// cutZoneName takes off a zone that [parseZone] would not know.
func cutZoneName(written string) (local, zone string) {
	space := strings.LastIndexByte(written, ' ')
	if zone = written[space+1:]; space < 0 || zone == "" || zone[0] < 'A' || zone == "UTC" || zone == "GMT" {
		return written, ""
	}
	return written[:space], zone
}

// isSummer tells which of a zone's two names is that of its summer: EDT and not
// EST, CEST and not CET, BST and not GMT, whose name has been left on its time.
func isSummer(name, other string) bool {
	return strings.HasSuffix(name, "DT") || len(name) > len(other)
}

// verbOf returns the first word of a statement, past any comments and brackets.
func verbOf(sql string) string {
	for {
		sql = strings.TrimLeft(sql, " \t\r\n(")
		switch {
		case strings.HasPrefix(sql, "--"):
			_, sql, _ = strings.Cut(sql, "\n")
		case strings.HasPrefix(sql, "/*"):
			_, sql, _ = strings.Cut(sql[2:], "*/")
		default:
			end := 0
			for end < len(sql) && 'a' <= sql[end]|0x20 && sql[end]|0x20 <= 'z' {
				end++
			}
			return strings.ToUpper(sql[:end])
		}
	}
}
