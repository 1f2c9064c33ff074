package picture

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/property"
)

// Colouring gives each node a colour for its value of a property.
type Colouring struct {
	Legend Legend
	keyOf  []uint8 // by node, a place in Legend.Keys
}

// ColourBy gives numbers a shade each, in classes of about as many nodes, and the commonest words a colour each.
func ColourBy(v *property.Values) *Colouring {
	if v.Numbers != nil {
		return shadesOf(v)
	}
	return coloursOf(v)
}

// Paint colours a scene of the nodes that the values are of. An attacker keeps its own colour.
func (c *Colouring) Paint(s *draw.Scene) {
	for i, key := range c.keyOf {
		if n := &s.Nodes[i]; n.Marks&draw.Alarm == 0 {
			n.Colour, n.Shade = c.Legend.Keys[key].Colour, c.Legend.Keys[key].Shade
		}
	}
}

const noValue = "no value"

func shadesOf(v *property.Values) *Colouring {
	c := &Colouring{Legend: Legend{Title: v.Title}, keyOf: make([]uint8, len(v.Numbers))}
	sorted := known(v.Numbers)
	classes := classesOf(sorted)
	for k, class := range classes {
		key := draw.Node{Shade: draw.Shades, Label: figures(class.least)}
		if len(classes) > 1 {
			key.Shade = draw.Shade(1 + k*(draw.Shades-1)/(len(classes)-1))
		}
		if most := figures(class.most); most != key.Label {
			key.Label += " to " + most
		}
		c.Legend.Keys = append(c.Legend.Keys, key)
	}
	if len(sorted) < len(v.Numbers) {
		c.Legend.Keys = append(c.Legend.Keys, draw.Node{Label: noValue})
	}
	for i, number := range v.Numbers {
		k := 0
		for k < len(classes) && !(number <= classes[k].most) { // NaN passes them all
			k++
		}
		c.keyOf[i] = uint8(k)
	}
	return c
}

type class struct{ least, most float64 }

// classesOf cuts sorted numbers into at most [draw.Shades] classes of about the same count. It never parts
// numbers that read the same, and gives each its own class if there are enough.
func classesOf(sorted []float64) (classes []class) {
	few := len(slices.Compact(slices.Clone(sorted))) <= draw.Shades
	for left := draw.Shades; len(sorted) > 0; left-- {
		end := (len(sorted) + left - 1) / left
		if few {
			end = 1
		}
		for last := figures(sorted[end-1]); end < len(sorted); end++ {
			if sorted[end] != sorted[end-1] && figures(sorted[end]) != last {
				break
			}
		}
		classes, sorted = append(classes, class{sorted[0], sorted[end-1]}), sorted[end:]
	}
	return classes
}

// known returns the numbers that are not NaN, in order.
func known(numbers []float64) []float64 {
	sorted := slices.DeleteFunc(slices.Clone(numbers), math.IsNaN)
	slices.Sort(sorted)
	return sorted
}

// figures writes a number in full if it is large, and otherwise to four figures.
func figures(number float64) string {
	if size := math.Abs(number); size >= 1000 && size < 1e12 {
		return strconv.FormatFloat(number, 'f', 0, 64)
	}
	return strconv.FormatFloat(number, 'g', 4, 64)
}

func coloursOf(v *property.Values) *Colouring {
	c := &Colouring{Legend: Legend{Title: v.Title}, keyOf: make([]uint8, len(v.Words))}
	counts := map[string]int{}
	for _, word := range v.Words {
		counts[word]++
	}
	lacking := counts[""] > 0
	delete(counts, "")
	common := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	common = common[:min(len(common), draw.SeriesLength)]
	for k, name := range shorten(slices.Clone(common), draw.LongestLabel) {
		c.Legend.Keys = append(c.Legend.Keys, draw.Node{Colour: draw.Series(k), Label: name})
	}
	switch others := len(counts) - len(common); {
	case others > 0 && lacking:
		c.Legend.Keys = append(c.Legend.Keys, draw.Node{Label: strconv.Itoa(others) + " more, or " + noValue})
	case others > 0:
		c.Legend.Keys = append(c.Legend.Keys, draw.Node{Label: strconv.Itoa(others) + " more"})
	case lacking:
		c.Legend.Keys = append(c.Legend.Keys, draw.Node{Label: noValue})
	}
	for i, word := range v.Words {
		k := slices.Index(common, word)
		if k < 0 {
			k = len(common)
		}
		c.keyOf[i] = uint8(k)
	}
	return c
}

// Sizing gives each node a size for its value of a property.
type Sizing struct {
	Legend Legend
	sizes  []draw.Size
}

// SizeBy makes a node's area grow evenly from the least number to the greatest.
// A node with no number is as small as the least.
func SizeBy(v *property.Values) *Sizing {
	s := &Sizing{Legend: Legend{Title: v.Title}, sizes: make([]draw.Size, len(v.Numbers))}
	sorted := known(v.Numbers)
	if len(sorted) == 0 {
		return s
	}
	least, most := sorted[0], sorted[len(sorted)-1]
	sizeOf := func(number float64) draw.Size {
		if !(number > least) {
			return 1
		}
		share := (number/2 - least/2) / (most/2 - least/2) // halved, so that no difference overflows
		if !(share <= 1) {
			share = 1
		}
		return draw.Size(1 + math.Round(share*(draw.Sizes-1)))
	}
	for i, number := range v.Numbers {
		s.sizes[i] = sizeOf(number)
	}
	middle, _ := slices.BinarySearch(sorted, 0.6*least+0.4*most)
	for _, number := range slices.Compact([]float64{least, sorted[min(middle, len(sorted)-1)], most}) {
		s.Legend.Keys = append(s.Legend.Keys, draw.Node{Size: sizeOf(number), Label: figures(number)})
	}
	if len(sorted) < len(v.Numbers) {
		s.Legend.Keys[0].Label += ", or " + noValue
	}
	return s
}

// Paint sizes a scene of the nodes that the values are of.
func (s *Sizing) Paint(scene *draw.Scene) {
	for i, size := range s.sizes {
		scene.Nodes[i].Size = size
	}
}
