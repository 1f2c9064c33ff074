package trace

import "time"

// totals are what some records add up to. Each run has its own, taken as it is
// packed, so that a trace need not unpack them all to know itself.
type totals struct {
	count       int
	first, last time.Duration
	hasTenants  bool
	classes     []work // up to the last class that has any
	rounding    rounding
}

// totalsOf takes records that are in order.
func totalsOf(records []record) *totals {
	t := &totals{count: len(records), first: records[0].at, last: records[len(records)-1].at}
	for _, r := range records {
		t.hasTenants = t.hasTenants || r.tenant != noTenant
		if r.micros == untimed {
			continue
		}
		for len(t.classes) <= int(r.class) {
			t.classes = append(t.classes, work{})
		}
		service := fromMicros(r.micros)
		t.classes[r.class].add(service)
		t.rounding.add(service)
	}
	return t
}

// merge adds the totals of other records. t must have room for their classes.
func (t *totals) merge(more *totals) {
	t.count, t.first, t.last = t.count+more.count, min(t.first, more.first), max(t.last, more.last)
	t.hasTenants = t.hasTenants || more.hasTenants
	t.rounding.merge(more.rounding)
	for class, w := range more.classes {
		t.classes[class].merge(w)
	}
}

// work is a sum of service times. It is exact, and so the same in any order, and
// holds more than a [time.Duration] could.
type work struct {
	count     int
	high, low time.Duration
}

const lowBits = 24

func (w *work) add(service time.Duration) {
	w.merge(work{1, service >> lowBits, service & (1<<lowBits - 1)})
}

func (w *work) merge(more work) {
	w.count, w.high, w.low = w.count+more.count, w.high+more.high, w.low+more.low
}

func (w *work) mean() time.Duration {
	return time.Duration((float64(w.high)*(1<<lowBits)+float64(w.low))/float64(max(w.count, 1)) + 0.5)
}

// rounding is what service times show of how they were rounded.
type rounding struct {
	zeros          int
	millis, micros bool // some have a fraction of a second, and of a millisecond
}

func (r *rounding) add(service time.Duration) {
	if service == 0 {
		r.zeros++
	} else if !r.micros && service < exactService {
		r.millis, r.micros = r.millis || service%time.Second != 0, service%time.Millisecond != 0
	}
}

func (r *rounding) merge(more rounding) {
	r.zeros, r.millis, r.micros = r.zeros+more.zeros, r.millis || more.millis, r.micros || more.micros
}

// unit returns the longest time that a 0 may stand for.
func (r *rounding) unit() time.Duration {
	switch {
	case r.micros:
		return time.Microsecond
	case r.millis:
		return time.Millisecond
	}
	return time.Second
}
