package trace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// An entry is what a line says about time.
type entry struct {
	stamp   stamp
	written string        // the stamp, for a message
	ended   bool          // whether the stamp is the request's end, and not its start
	total   time.Duration // how long before that end it started
	timed   bool
	service time.Duration
}

// A mapping makes a request of the fields of the current line, as a format and
// the user's columns say, and adds it to a collector.
type mapping struct {
	to         *collector
	add        func() error
	sift       sifter
	classifier *classifier

	start, end, date     field
	starts, ends         *times
	bothEnds             bool
	total, service, wait durations
	parts                durations
	// A line that lacks what is needed is unreadable.
	needsService, needsDate bool

	// measure fills in how long the request took.
	measure func(*entry) error
}

// overlaid returns the format with the user's columns in place of its own.
func (f format) overlaid(c Columns) format {
	if c.Time.wanted() || c.End.wanted() {
		f.start, f.end, f.bothEnds = nil, nil, c.Time.wanted() && c.End.wanted()
	}
	if c.Total.wanted() {
		f.parts = nil
	}
	for _, measured := range []*Column{&c.Service, &c.Total} {
		_, inName := cutUnit(measured.Name)
		measured.Unit = cmp.Or(measured.Unit, f.unitOf(measured.Name), inName, serverUnit(measured.Name))
	}
	own := f.roles()
	for i, role := range c.Roles() {
		if role.Column.wanted() {
			*own[i] = []Column{*role.Column}
		}
	}
	return f
}

// roles returns the format's columns in the order of [Columns.Roles].
func (f *format) roles() []*[]Column {
	return []*[]Column{
		&f.start, &f.end, &f.path, &f.service, &f.total, &f.client, &f.key, &f.method, &f.forwarded,
		&f.host, &f.destination, &f.port,
	}
}

func newMapping(to *collector, f format, line fields, number func(string) (float64, error)) *mapping {
	m := &mapping{
		to: to, classifier: newClassifier(to, &f, line),
		start: firstFilled(line, f.start), end: firstFilled(line, f.end), date: firstFilled(line, f.date),
		starts: newTimes(f.start, number), ends: newTimes(f.end, number), bothEnds: f.bothEnds,
		total: findDurations(line, f.total, number), parts: findDurations(line, f.parts, number),
		service: findDurations(line, f.service, number), wait: findDurations(line, f.wait, number),
		needsService: to.options.Service.wanted(), needsDate: f.name == CSV && f.date != nil,
	}
	m.add, m.measure = m.addRequest, m.measureFields
	if f.sift != nil {
		m.sift = f.sift(line)
	}
	to.watch(line)
	return m
}

func (m *mapping) addRequest() error {
	kind := servedLine
	if m.sift != nil {
		kind = m.sift(&m.to.tally)
	}
	switch kind {
	case otherLine:
		m.to.other++
		return nil
	case refusedLine:
		m.to.refused++
		return nil
	case servedLine, droppedLine:
	}
	e := &m.to.entry
	*e = entry{}
	if err := m.measure(e); err != nil {
		return err
	}
	if err := m.place(e); err != nil {
		return err
	}
	e.timed = e.timed && kind != droppedLine
	m.to.noteFilled()
	return m.to.add(e, m.classifier.classify())
}

// measureFields sets ended if the line says how long before its end the request began.
func (m *mapping) measureFields(e *entry) (err error) {
	if e.service, e.timed, err = m.service.first(); err != nil {
		return err
	}
	if m.needsService && !e.timed {
		return fmt.Errorf("there is no service time in column %.40q", m.to.options.Service.label())
	}
	if e.total, e.ended, err = m.total.first(); err == nil && len(m.parts) > 0 {
		e.total, e.ended, err = m.parts.sum()
	}
	switch {
	case err != nil:
	case e.ended && !e.timed && !m.to.options.Columns.Service.wanted():
		var wait time.Duration
		wait, _, err = m.wait.first()
		e.service, e.timed = max(e.total-wait, 0), true
	case e.timed && !e.ended && !m.bothEnds:
		e.total, e.ended = e.service, true
	}
	return err
}

// place gives a measured entry its stamp. It is taken for a start if nothing says
// how long before it the request began.
func (m *mapping) place(e *entry) (err error) {
	start, end := m.start(), ""
	if start == "" || m.bothEnds {
		end = m.end()
	}
	switch {
	case start == "" && end == "":
		return errors.New("there is no time on the line")
	case end != "" && (start == "" || e.ended && !m.to.options.Columns.Time.wanted()):
		e.written = m.dated(end)
		e.stamp, err = m.ends.parse(e.written)
		return err
	}
	e.written, e.ended = m.dated(start), false
	if e.stamp, err = m.starts.parse(e.written); err != nil || end == "" || e.timed {
		return err
	}
	last, err := m.ends.parse(m.dated(end))
	e.service, e.timed = last.at-e.stamp.at, true
	switch {
	case err == nil && last.shift != e.stamp.shift:
		return refusal{fmt.Errorf("%.40q could have the day or the month first; %s", end, yearFirst)}
	case err == nil && (e.service < 0 || e.service > maxService):
		return fmt.Errorf("the end %.40q is not within 24 hours after the start", end)
	}
	return err
}

// dated takes a time out of its brackets, and gives it the line's date if it has none.
func (m *mapping) dated(written string) string {
	written = unbracket(written)
	if date := m.date(); (date != "" || m.needsDate) && date != written {
		if own, clock := cutClock(written); own == "" && clock != "" {
			return cmp.Or(date, "?") + " " + clock
		}
	}
	return written
}

func unbracket(cell string) string {
	if len(cell) > 2 && cell[0] == '[' && cell[len(cell)-1] == ']' {
		return cell[1 : len(cell)-1]
	}
	return cell
}

// durations are the columns that may say how long something took.
type durations []duration

type duration struct {
	Column
	value  field
	number func(string) (float64, error)
}

func findDurations(line fields, columns []Column, number func(string) (float64, error)) (found durations) {
	for _, c := range columns {
		if value := line.find(c); value != nil {
			found = append(found, duration{c, value, number})
		}
	}
	return found
}

// read knows the marks that servers write for a step that was never reached.
func (d *duration) read() (took time.Duration, found bool, err error) {
	text := d.value()
	if text == "" || text[0] == '-' && (text == "-1" || strings.Trim(text, "-,: ") == "") {
		return 0, false, nil
	}
	took, err = sumOfTries(d.Column, text, d.number)
	return took, true, err
}

func (ds durations) first() (took time.Duration, found bool, err error) {
	for i := 0; i < len(ds) && !found; i++ {
		took, found, err = ds[i].read()
	}
	return took, found, err
}

// sum finds nothing unless the line has all of them.
func (ds durations) sum() (sum time.Duration, found bool, err error) {
	for i := range ds {
		took, found, err := ds[i].read()
		if !found || err != nil {
			return 0, false, err
		}
		sum += took
	}
	return sum, true, nil
}

// siftByColumns leaves out the lines that have none of the user's columns beside
// the time: a program's own log tells of more than requests.
func siftByColumns(c Columns) func(fields) sifter {
	marks := []Column{c.Path, c.Method, c.Service, c.Total}
	marks = slices.DeleteFunc(marks, func(c Column) bool { return !c.wanted() })
	if len(marks) == 0 {
		return nil
	}
	return func(line fields) sifter {
		marked := firstFilled(line, marks)
		return func(*tally) lineKind {
			if marked() == "" {
				return otherLine
			}
			return servedLine
		}
	}
}
