package editor

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/property"
	"github.com/trustbench/trustbench/netsim/topology"
)

// sheet is the nodes or the links of one graph, as rows that can be edited.
type sheet interface {
	// noun is what a row is.
	noun() string
	table() view.Table
	// editable names the columns that can be set.
	editable() []string
	// selected returns the rows that are in a selection, in order.
	selected(Selection) []int
	// selection is the inverse of selected, as far as a selection can hold the rows.
	selection(rows []int) Selection
	// set returns the edit that gives rows a value in a column, which may be a new attribute.
	set(rows []int, column, value string) (edit, error)
}

// mostAttrColumns keeps a table quick where a file has an attribute of its own for each node.
const mostAttrColumns = 200

// attrColumns are the columns of a sheet that hold the file's own attributes.
type attrColumns []property.Property

func newAttrColumns(found []property.Property) attrColumns {
	return found[:min(len(found), mostAttrColumns)]
}

func (c attrColumns) headings() (columns []view.Column) {
	for _, p := range c {
		columns = append(columns, view.Column{Name: p.Name, Number: p.Numeric})
	}
	return columns
}

func (c attrColumns) names() (names []string) {
	for _, p := range c {
		names = append(names, p.Name)
	}
	return names
}

// appendCells shows each value as the file spells it.
func (c attrColumns) appendCells(cells []view.Cell, attrs []topology.Attr) []view.Cell {
	for _, p := range c {
		attr := p.In(attrs)
		cell := view.Text(attr.Value)
		if p.Numeric && attr.Value != "" {
			number, _ := attr.Number()
			cell = view.Number(number, attr.Value)
		}
		cells = append(cells, cell)
	}
	return cells
}

// checkNew refuses a new attribute that a saved file could not tell from another column, or from a reserved name.
func (c attrColumns) checkNew(name string, reserved ...string) error {
	if name == "" {
		return errors.New("name the attribute")
	}
	if slices.Contains(c.names(), name) {
		return nil
	}
	for _, taken := range append(c.names(), reserved...) {
		if strings.EqualFold(taken, name) {
			return fmt.Errorf("the name %q is taken", taken)
		}
	}
	return nil
}

// withAttr returns attrs with one set to a value, or without it if the value is empty. An attribute
// of text stays one, so that a postcode of 01234 does not become a number.
func withAttr(attrs []topology.Attr, name, value string) []topology.Attr {
	attrs = slices.Clone(attrs)
	i := slices.IndexFunc(attrs, func(a topology.Attr) bool { return a.Name == name })
	switch {
	case value == "" && i < 0:
	case value == "":
		attrs = slices.Delete(attrs, i, i+1)
	case i < 0:
		attrs = append(attrs, topology.Attr{Name: name, Value: value, Kind: kindOf(value)})
	case attrs[i].Kind == topology.Text:
		attrs[i].Value = value
	default:
		attrs[i].Value, attrs[i].Kind = value, kindOf(value)
	}
	return attrs
}

// kindOf takes for a number only what JSON would, since every format can write that.
func kindOf(value string) topology.Kind {
	if value == "true" || value == "false" {
		return topology.Boolean
	}
	if _, isNumber := (topology.Attr{Value: value}).Number(); !isNumber || !json.Valid([]byte(value)) {
		return topology.Text
	}
	if _, err := strconv.ParseInt(value, 10, 64); err == nil {
		return topology.Integer
	}
	return topology.Real
}

func exactly(number float64) view.Cell {
	return view.Number(number, strconv.FormatFloat(number, 'f', -1, 64))
}
