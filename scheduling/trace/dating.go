package trace

import "fmt"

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
		d.doubt = &LineError{Line: line, Err: fmt.Errorf("%.40q could have the day or the month first; %s", text, yearFirst)}
	}
	d.sorters[dayFirst].add(r)
	r.at += s.shift
	d.sorters[monthFirst].add(r)
	return nil
}

// runs returns every record, or an error if some still have two readings.
func (d *dating) runs() ([]run, error) {
	if d.order == unshown {
		return d.sorters[unshown].pack(), d.doubt
	}
	return append(d.sorters[unshown].pack(), d.sorters[d.order].pack()...), nil
}
