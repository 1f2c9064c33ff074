package format

import (
	"errors"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// maxDefaults stops a small file, with many defaults and many nodes, from filling memory.
const maxDefaults = topology.MaxLinks

var errTooManyDefaults = errors.New("the defaults of attributes are over the limit of 20,000,000 values")

// postponed holds back the nodes and links that take defaults until the whole
// file has been counted, so that one past the limit is refused before it costs anything.
type postponed struct {
	values int
	steps  []func() error
}

// count adds values that the file gives once and that will be held many times.
func (p *postponed) count(values int) error {
	if p.values += values; p.values > maxDefaults {
		return errTooManyDefaults
	}
	return nil
}

// add postpones a step that will fill in so many values.
func (p *postponed) add(values int, step func() error) error {
	p.steps = append(p.steps, step)
	return p.count(values)
}

func (p *postponed) run() error {
	for _, step := range p.steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// defaults are the declared values that one kind of element has unless it gives its own.
type defaults struct {
	values attrs
	places map[string][]int // by name in lower case
}

func (d *defaults) add(a topology.Attr) {
	if d.places == nil {
		d.places = map[string][]int{}
	}
	name := strings.ToLower(a.Name)
	d.places[name], d.values = append(d.places[name], len(d.values)), append(d.values, a)
}

// missingFrom is how many defaults an element with these attributes lacks at least.
func (d *defaults) missingFrom(as attrs) int { return max(0, len(d.values)-len(as)) }

// fill adds the default of each attribute that as lacks.
func (d *defaults) fill(as attrs) attrs {
	given := make([]bool, len(d.values))
	for _, a := range as {
		for _, place := range d.places[strings.ToLower(a.Name)] {
			given[place] = true
		}
	}
	as = slices.Grow(as, d.missingFrom(as))
	for place, a := range d.values {
		if !given[place] {
			as = append(as, a)
		}
	}
	return as
}
