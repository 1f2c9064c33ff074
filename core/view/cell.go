package view

import (
	"cmp"
	"strconv"
	"strings"
)

// A Cell is one value of a table. It keeps the exact value beside the words that
// show it, so that nothing has to read those words back. The zero cell is empty.
type Cell struct {
	shown   string
	whole   string // the text, if shown is only a part of it
	missing bool

	// Measure is nil unless the cell is a number.
	Measure *Measure
}

// A Measure is a number at full precision, with what is known of its spread.
type Measure struct {
	Value     float64
	Share     bool        // it is a part of 1, and so are its interval and deviation
	Interval  *[2]float64 // its lowest and highest likely value
	Deviation *float64
}

// Text returns a cell of words.
func Text(text string) Cell { return Cell{shown: text} }

// Abridged returns a cell that shows a part of a text, and exports all of it.
func Abridged(shown, whole string) Cell { return Cell{shown: shown, whole: whole} }

// Missing returns a dash, which is exported as nothing.
func Missing() Cell { return Cell{shown: "-", missing: true} }

// Number returns a value that is shown in the given words, such as "4.2 ms".
func Number(value float64, shown string) Cell {
	return Cell{shown: shown, Measure: &Measure{Value: value}}
}

// Int returns a count, shown with its thousands marked.
func Int[N Integer](n N) Cell { return Number(float64(n), Figure(n)) }

// Real returns a value that is shown with so many decimals.
func Real(value float64, decimals int) Cell {
	return Number(value, strconv.FormatFloat(value, 'f', decimals, 64))
}

// Share returns a part of 1, shown as [Percent] does.
func Share(share float64) Cell {
	return Cell{shown: Percent(share), Measure: &Measure{Value: share, Share: true}}
}

// Within adds the ends of an interval to a number. One too narrow to show is only exported.
func (c Cell) Within(low, high Cell) Cell {
	measure := *c.Measure
	measure.Interval = &[2]float64{low.Measure.Value, high.Measure.Value}
	if low.shown != high.shown {
		c.shown += " (" + low.shown + " to " + high.shown + ")"
	}
	c.Measure = &measure
	return c
}

// PlusMinus adds a standard deviation to a number.
func (c Cell) PlusMinus(deviation Cell) Cell {
	measure := *c.Measure
	measure.Deviation = &deviation.Measure.Value
	return Cell{shown: c.shown + " ± " + deviation.shown, Measure: &measure}
}

// String returns the words that show the cell.
func (c Cell) String() string { return c.shown }

// Whole returns the text of a cell without any abridgement.
func (c Cell) Whole() string {
	if c.missing {
		return ""
	}
	return cmp.Or(c.whole, c.shown)
}

// Compare orders numbers by value, and after them words by the alphabet.
func (c Cell) Compare(d Cell) int {
	switch {
	case c.Measure != nil && d.Measure != nil:
		return cmp.Compare(c.Measure.Value, d.Measure.Value)
	case c.Measure != nil:
		return -1
	case d.Measure != nil:
		return 1
	}
	return strings.Compare(c.Whole(), d.Whole())
}
