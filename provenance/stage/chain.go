package stage

import (
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
)

// OnDisk is the step from a file's latest version to what is on the disk.
// Any other step is an index of a graph's Versions.
const OnDisk = -1

// A Chain is a graph of versions as linked cards, above the edit that made one of them.
type Chain struct {
	*Graph
	Signers Signers
	Texts   Texts // may be nil
	Disk    *Disk // nil unless the file differs from its latest version
	Step    int   // the one that is chosen, which is always in sight
	NoEdit  bool  // draw the cards alone
}

// A Disk is what is known of a file that does not match its latest version.
type Disk struct {
	Problem provenance.ProblemKind // empty if no check has judged it yet
	Detail  string
	Hash    *provenance.Hash // of its content; nil if that is not known
}

func (d *Disk) card() card {
	c := card{
		title: "on disk", step: string(d.Problem), outline: scene.Red, unsigned: true,
		strips: []strip{{name: "content"}}, seal: seal{scene.Red, "never signed"},
	}
	if d.Hash != nil {
		c.strips[0].hash = d.Hash[:]
	}
	switch d.Problem {
	case "":
		c.step = "other content"
	case provenance.Missing, provenance.Moved:
		c.strips, c.seal.words = nil, "not there"
	case provenance.Unreadable:
		c.outline, c.seal = scene.Orange, seal{scene.Orange, "not checked"}
	case provenance.Conflict:
		c.seal.words = "not signed here"
	}
	return c
}

// A window is the part of a chain that is in sight.
type window struct {
	first, columns int
	top            float64
	rows           map[int]int // each lane's place from the top
	places         map[int]scene.Rect
	note           string // says what is out of sight
}

const lanePitch = chipHeight + 8

// lanesIn returns how many lanes, with the own line, leave room for the edit under them.
func (c Chain) lanesIn(height float64) int {
	const least, most, cardsAndEdit = 3, 6, 370
	if c.NoEdit {
		return most
	}
	return max(least, min(1+int((height-cardsAndEdit)/lanePitch), most))
}

// rank orders the steps by their claim to be in sight.
func (c Chain) rank(step int) int {
	switch {
	case c.cell(step).lane == 0, step == c.Step:
		return 0
	case c.way[step] > 0:
		return 1
	}
	return 2
}

// Width returns the width at which so many columns are in sight.
func Width(columns int) float64 { return 2*margin + float64(columns)*cardPitch - cardGap }

func columnsIn(width float64) int { return max(2, int((width-2*margin+cardGap)/cardPitch)) }

func (c Chain) cell(step int) cell {
	if step == OnDisk {
		return cell{column: c.cells[c.Latest].column + 1}
	}
	return c.cells[step]
}

// window slides along the chain to keep the chosen step in sight, with its parent and if there is room its child.
func (c Chain) window(size scene.Point) window {
	w := window{columns: columnsIn(size.X), top: margin, rows: map[int]int{}, places: map[int]scene.Rect{}}
	first, end := 0, c.Columns()
	if c.Disk != nil {
		first, end = OnDisk, max(end, c.cell(OnDisk).column+1)
	}
	w.first = max(0, min(c.cell(c.Step).column+min(2, w.columns-1), end)-w.columns)

	within := slices.Concat(c.inColumn[min(w.first, c.Columns()):min(w.first+w.columns, c.Columns())]...)
	if at := c.cell(OnDisk).column; c.Disk != nil && at >= w.first && at < w.first+w.columns {
		within = append(within, OnDisk)
	}
	slices.Sort(within)
	slices.SortStableFunc(within, func(a, b int) int { return c.rank(a) - c.rank(b) })
	shown := []int{0}
	for _, step := range within {
		if lane := c.cell(step).lane; len(shown) < c.lanesIn(size.Y) && !slices.Contains(shown, lane) {
			shown = append(shown, lane)
		}
	}
	slices.Sort(shown)
	for row, lane := range shown {
		w.rows[lane] = row
	}
	within = slices.DeleteFunc(within, func(step int) bool { return !slices.Contains(shown, c.cell(step).lane) })
	if hidden := len(c.Versions) - first - len(within); hidden > 0 {
		w.note, w.top = fmt.Sprintf("%d of %d cards are in sight", len(within), len(within)+hidden), margin+10
	}
	for _, step := range within {
		w.places[step] = w.place(c.cell(step))
	}
	return w
}

// place puts a cell that is out of sight just beyond the edge, for its links to lead there.
func (w window) place(at cell) scene.Rect {
	x := margin + float64(max(-2, min(at.column-w.first, w.columns+1)))*cardPitch
	row, shown := w.rows[at.lane]
	switch {
	case at.lane == 0:
		return scene.Rt(x, w.top, cardWidth, cardHeight)
	case !shown:
		row = max(1, len(w.rows)-1)
	}
	return scene.Rt(x, w.top+cardHeight+10+float64(row-1)*lanePitch, cardWidth, chipHeight)
}

func (w window) bottom() float64 { return w.top + cardHeight + 2 + float64(len(w.rows)-1)*lanePitch }

// Picture draws the chain.
func (c Chain) Picture(look Look) Picture {
	size := scene.Pt(max(look.Size.X, Width(3)), look.Size.Y)
	w := c.window(size)
	size.Y = w.bottom() + margin
	var e edit
	top := max(w.bottom(), w.top+cardHeight+lanePitch/2) + 8
	if !c.NoEdit {
		e = c.edit(look.Size.Y - top - margin)
		size.Y = top + e.height() + margin/2
	}
	return Picture{places: w.places, Scene: look.scene(size, func(p painter) {
		if w.note != "" {
			p.write(w.note, scene.Pt(margin, 13), p.small(), size.X)
		}
		c.drawLinks(p, w)
		for _, step := range slices.Sorted(maps.Keys(w.places)) {
			c.drawCard(p, w.places[step], step)
		}
		if !c.NoEdit {
			e.draw(p, scene.Rt(margin, top, size.X-2*margin, e.height()))
		}
	})}
}

func (c Chain) drawCard(p painter, place scene.Rect, step int) {
	if step == OnDisk {
		disk := c.Disk.card()
		disk.chosen = c.Step == OnDisk
		p.card(place, disk)
		return
	}
	v := c.Versions[step]
	drawn := cardOf(v, c.Signers)
	drawn.chosen = step == c.Step
	if c.way[step] > 0 {
		drawn.outline = scene.Blue
	}
	if step > c.Latest {
		drawn.title, drawn.name = Tail(v.CVersion, chipDigits), nameOf(v.Version)
		p.chip(place, drawn)
		return
	}
	if c.way != nil || v.Name != c.Versions[c.Latest].Name {
		drawn.title, drawn.name = Tail(v.CVersion, chipDigits), nameOf(v.Version)
	}
	if v.Event != provenance.Removed {
		drawn.strips = append(drawn.strips, strip{"content", v.Hash[:]})
	}
	p.card(place, drawn)
}

// linkedInto returns the versions that a link in sight may lead to, so that a long chain costs no
// more than a short one.
func (c Chain) linkedInto(w window) []int {
	entering := sort.Search(c.Latest, func(step int) bool { return c.cells[step].column >= w.first })
	steps := []int{entering}
	for step := range w.places {
		if step != OnDisk {
			steps = append(append(steps, step), c.children[step]...)
		}
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// drawLinks keeps every upright run in a gap between columns, where it crosses no card.
func (c Chain) drawLinks(p painter, w window) {
	const head, sidePort = 7, 14
	left, right, children := 0.0, Width(w.columns), c.linkedInto(w)
	for _, onWay := range []bool{false, true} { // the way lies over the other links
		for _, child := range children {
			for i, parent := range c.parents(child) {
				_, fromShown := w.places[parent]
				_, toShown := w.places[child]
				ownLine := child <= c.Latest && i == 0
				passes := ownLine && c.cells[parent].column < w.first && c.cells[child].column >= w.first
				if !fromShown && !toShown && !passes || c.isOnWay(parent, child) != onWay {
					continue
				}
				from, to := w.place(c.cells[parent]), w.place(c.cells[child])
				a, b := scene.Pt(max(from.Max.X, left), from.Middle().Y), scene.Pt(min(to.Min.X, right), to.Middle().Y)
				turn := min(a.X+cardGap*0.3, b.X)
				if c.cells[child].lane < c.cells[parent].lane {
					turn = max(b.X-cardGap*0.45, a.X)
				}
				if !ownLine && parent <= c.Latest {
					a.Y = from.Max.Y - sidePort
				}
				if i > 0 && child <= c.Latest {
					b.Y = to.Max.Y - 2*sidePort
				}
				pen := p.wire()
				if onWay {
					pen = scene.Pen{Colour: p.Inks[scene.Blue], Width: 2.6}
				}
				if c.Versions[child].Inferred {
					pen.Dash = 3
				}
				p.Arrow(elbow(a, turn, b), pen, head)
			}
		}
	}
	if _, shown := w.places[OnDisk]; shown {
		p.snappedLink(w.place(c.cells[c.Latest]), p.Inks[c.Disk.card().outline])
	}
}
