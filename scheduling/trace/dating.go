package trace

import (
	"cmp"
	"errors"
	"fmt"
)

const yearFirst = "write dates with the year first, as in 2024-02-01"

// order is the order of day and month in dates such as 01/02/2024.
type order int

const (
	unshown order = iota
	dayFirst
	monthFirst
)

// dating collects records, and lets one date that shows the order of day and
// month settle it for the whole trace.
type dating struct {
	file  string // the name of the one being read
	order order
	doubt error // the first date with two readings
	// sorters[unshown] has the records with one reading. The others are in both
	// of the other sorters, each with its own.
	sorters [3]sorter
}

// add keeps a record, whose time is the first reading of its stamp.
func (d *dating) add(r record, s stamp, line int, text string) error {
	if s.order != unshown {
		if d.order != unshown && d.order != s.order {
			return fmt.Errorf("%.40q has day and month in another order than the dates above; %s", text, yearFirst)
		}
		d.order = s.order
	}
	if s.shift == 0 {
		d.sorters[unshown].add(r)
		return nil
	}
	if d.doubt == nil {
		err := fmt.Errorf("%.40q could have the day or the month first; %s", text, yearFirst)
		d.doubt = inFile(d.file, &LineError{Line: line, Err: err})
	}
	d.sorters[dayFirst].add(r)
	r.at += s.shift
	d.sorters[monthFirst].add(r)
	return nil
}

// settleDates returns the records of all collectors, or an error if some still have two readings.
func settleDates(collectors []*collector) (runs []run, doubt error) {
	shown := unshown
	for _, c := range collectors {
		if shown = cmp.Or(shown, c.dating.order); c.dating.order != unshown && c.dating.order != shown {
			return nil, errors.New("some dates have the day first, and some the month; " + yearFirst)
		}
		runs, doubt = append(runs, c.dating.sorters[unshown].pack()...), cmp.Or(doubt, c.dating.doubt)
	}
	if shown == unshown {
		return runs, doubt
	}
	for _, c := range collectors {
		runs = append(runs, c.dating.sorters[shown].pack()...)
	}
	return runs, nil
}
