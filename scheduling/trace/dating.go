package trace

import (
	"fmt"
	"time"
)

// order is the order of day and month in dates such as 01/02/2024.
type order int

const (
	unshown order = iota
	dayFirst
	monthFirst
)

// dating lets one date that shows the order settle it for the whole trace.
type dating struct {
	order order
	doubt error   // the first date with two readings
	open  []shift // the records with such a date, while the order is unshown
}

type shift struct {
	record *record
	by     time.Duration
}

// note takes in the stamp of a record, and corrects what it can.
func (d *dating) note(r *record, s stamp, line int, text string) error {
	const fix = "write dates with the year first, as in 2024-02-01"
	switch {
	case s.shift != 0:
		d.open = append(d.open, shift{r, s.shift})
		if d.doubt == nil {
			d.doubt = &LineError{Line: line, Err: fmt.Errorf("%.40q could have the day or the month first; %s", text, fix)}
		}
	case s.order != unshown && d.order != unshown && s.order != d.order:
		return fmt.Errorf("%.40q has day and month in another order than the dates above; %s", text, fix)
	case s.order != unshown:
		d.order = s.order
	}
	if d.order == monthFirst {
		for _, open := range d.open {
			open.record.at += open.by
		}
	}
	if d.order != unshown {
		d.open = d.open[:0]
	}
	return nil
}
