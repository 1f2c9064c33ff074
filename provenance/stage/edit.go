package stage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
)

// An edit is one step in close-up: the two texts if they are known, and the kinds of change that add up to its digit.
type edit struct {
	heading string
	rows    []row  // nil if the texts are not known
	why     string // stands in place of the rows
	panes   [2]string

	digit    change.Digit
	outcome  string // what the digit is; empty if there is none
	whole    string // names a digit that is no sum of hunks
	footnote string
	withheld int // how many of the last kinds, with their sum, are yet to be shown
}

const (
	editHead, editFoot = 30, 26
	paneHead           = 26
	rowHeight, gutter  = 21, 20
	pillPitch          = 32
	sumWidth, paneGap  = 250, 10
	leastPaneHeight    = 3*pillPitch + 8
)

// edit describes the chosen step, with as many lines of text as fit in a height.
func (c Chain) edit(height float64) edit {
	room := max(7, int((height-editHead-editFoot-paneHead)/rowHeight))
	if c.Step == OnDisk {
		return c.editOnDisk(room)
	}
	return editOf(c.Versions[c.Step], c.Texts, room)
}

// editOf describes the step that made a version, in so many rows.
func editOf(v provenance.Numbered, texts Texts, room int) edit {
	e := edit{
		digit: v.ContentDigit, outcome: "the new digit", panes: [2]string{"before", "after"},
		why: whyNoText(v.Version, texts), footnote: metadataNote(v),
	}
	number := Tail(v.CVersion, cardDigits)
	after, known := texts[v.Hash]
	known = known && v.Kind == provenance.File && v.Event != provenance.Removed
	if len(v.Parents) == 0 {
		e.heading, e.outcome, e.whole = "Version 0 of "+nameOf(v.Version), "the first digit", "create"
		if known {
			e.compare(nil, after, room)
		}
		return e
	}

	parent := v.Parents[0]
	e.heading = "From " + Tail(v.CVersion[:len(v.CVersion)-1], cardDigits) + " to " + number
	if parent.Name != v.Name {
		e.panes = [2]string{"before, " + nameOf(parent), "after, " + nameOf(v.Version)}
	}
	switch {
	case v.Event == provenance.Merged:
		e.whole = "merge"
	case v.Event == provenance.Duplicated:
		e.whole = "duplicate"
	case v.ContentDigit == change.Unchanged:
		e.whole = "unchanged"
	}
	if before, knownBefore := texts[parent.Hash]; known && knownBefore {
		if sum := e.compare(before, after, room); e.whole == "" && sum != v.ContentDigit {
			e.rows, e.why = nil, "Its digit was not taken from a comparison of lines."
		}
	}
	return e
}

func (c Chain) editOnDisk(room int) edit {
	latest := c.Versions[c.Latest]
	e := edit{
		heading: "From " + Tail(latest.CVersion, cardDigits) + " to what is on disk", why: c.Disk.Detail,
		panes: [2]string{"signed", "on disk"}, footnote: "No signed version follows, so the chain ends here.",
	}
	if before, known := c.Texts[latest.Hash]; known && c.Disk.Hash != nil {
		if after, known := c.Texts[*c.Disk.Hash]; known {
			if e.digit = e.compare(before, after, room); e.rows != nil {
				e.outcome = "if it were signed"
			}
		}
	}
	return e
}

// compare sets the rows, unless a content is no text, and returns the digit of the diff.
func (e *edit) compare(before, after []byte, room int) change.Digit {
	hunks, isText := change.Hunks(before, after)
	if isText {
		e.rows = rowsOf(before, after, hunks, room)
	}
	return change.Sum(hunks)
}

func whyNoText(v *provenance.Version, texts Texts) string {
	switch {
	case v.Event == provenance.Removed:
		return "It was removed, and this version has no content."
	case v.Kind == provenance.Folder:
		return "A folder's content is the list of what it holds. " +
			"A new name is an insert, a lost one a delete, and other content under an old name a replace."
	case v.JudgedWhole:
		return "It was judged whole and not line by line, as happens to content that is no text or is very large."
	case texts != nil:
		return "The text of this step was not kept, so only the kinds of change are shown."
	}
	return "The text of your own files is not kept, only a fingerprint of each line. " +
		"So only the kinds of change are shown."
}

// metadataNote says what the step did to the metadata, which has a number of its own.
func metadataNote(v provenance.Numbered) string {
	var changed []string
	if len(v.Parents) == 1 {
		before, after := v.Parents[0].Metadata.Fields(), v.Metadata.Fields()
		for _, field := range slices.Concat(before, after) {
			if slices.Contains(before, field) != slices.Contains(after, field) && !slices.Contains(changed, field.Name) {
				changed = append(changed, field.Name)
			}
		}
	}
	what := v.MetadataDigit.String()
	if len(changed) > 0 {
		what += ": " + strings.Join(changed, ", ")
	}
	return fmt.Sprintf("The metadata gets a %d (%s), and its number is %s. Recorded on %s.",
		v.MetadataDigit, what, Tail(v.MVersion, cardDigits), v.Time.Local().Format("2 Jan 2006 at 15:04"))
}

func (e edit) paneHeight() float64 {
	return max(leastPaneHeight, paneHead+float64(len(e.rows))*rowHeight+6)
}

func (e edit) height() float64 { return editHead + e.paneHeight() + editFoot }

func (e edit) draw(p painter, r scene.Rect) {
	const widestPanes = 720
	width := r.Max.X - r.Min.X
	p.write(e.heading, r.Min.Add(scene.Pt(0, editHead/2-2)), p.heading(), width)
	p.write(e.footnote, scene.Pt(r.Min.X, r.Max.Y-editFoot/2+2), p.small(), width)

	panes := scene.Rt(r.Min.X, r.Min.Y+editHead, min(width-sumWidth, widestPanes), e.paneHeight())
	if e.outcome == "" {
		panes.Max.X += sumWidth
	}
	e.drawPanes(p, panes)
	if e.outcome != "" {
		e.drawSum(p, panes)
	}
}

func halves(panes scene.Rect) (left, right scene.Rect) {
	half := (panes.Max.X - panes.Min.X - paneGap) / 2
	left, right = panes, panes
	left.Max.X, right.Min.X = panes.Min.X+half, panes.Max.X-half
	return left, right
}

func (e edit) drawPanes(p painter, panes scene.Rect) {
	if e.rows == nil {
		p.Frame(panes, 8, p.Background, p.edge())
		p.paragraph(e.why, panes.Min.Add(scene.Pt(12, 22)), p.body(), panes.Max.X-panes.Min.X-24)
	} else {
		left, right := halves(panes)
		e.drawPane(p, left, e.panes[0], func(r row) *string { return r.before })
		e.drawPane(p, right, e.panes[1], func(r row) *string { return r.after })
	}
}

func (e edit) firstRow(kind change.Digit) int {
	return slices.IndexFunc(e.rows, func(r row) bool { return r.kind == kind && !r.folded && e.whole == "" })
}

// kinds returns the kinds of change from the top down, and how many of them are shown.
func (e edit) kinds() (kinds []change.Digit, shown int) {
	kinds = e.digit.Kinds()
	slices.SortStableFunc(kinds, func(a, b change.Digit) int { return e.firstRow(a) - e.firstRow(b) })
	return kinds, min(len(kinds), len(kinds)+1-e.withheld)
}

func rowMiddle(pane scene.Rect, i int) float64 {
	return pane.Min.Y + paneHead + (float64(i)+0.5)*rowHeight
}

// looksOf returns the colour of a kind of change, and the sign that goes with it.
func looksOf(kind change.Digit) (scene.Colour, string) {
	switch kind {
	case change.Insert:
		return scene.Green, "+"
	case change.Delete:
		return scene.Pink, "−"
	case change.Replace:
		return scene.Orange, "~"
	}
	return scene.Blue, ""
}

func (e edit) drawPane(p painter, pane scene.Rect, title string, side func(row) *string) {
	width := pane.Max.X - pane.Min.X
	kinds, shown := e.kinds()
	p.write(title, pane.Min.Add(scene.Pt(10, 15)), p.small(), width-20)
	for i, r := range e.rows {
		y, line := rowMiddle(pane, i), side(r)
		colour, sign := looksOf(r.kind)
		switch {
		case r.folded:
			p.write("…", scene.Pt(pane.Min.X+gutter, y-3), p.body(), width)
		case line == nil:
		case r.kind != change.Unchanged && e.whole == "" && !slices.Contains(kinds[shown:], r.kind):
			p.Fill(scene.Box{Rect: scene.Rt(pane.Min.X, y-rowHeight/2, width, rowHeight)}, p.Wash(colour))
			p.write(sign, scene.Pt(pane.Min.X+7, y), p.mono(bodySize), gutter)
			fallthrough
		default:
			p.write(*line, scene.Pt(pane.Min.X+gutter, y), p.mono(bodySize), width-gutter-6)
		}
	}
	p.Stroke(scene.Box{Rect: pane, Radius: 8}, p.edge())
}

// drawSum draws a pill for each kind of change, wired to its first row, and adds them up.
// It returns where the sum stands, once that is shown.
func (e edit) drawSum(p painter, panes scene.Rect) (at scene.Point) {
	const pillWidth, pillHeight, reach = 98, 24, 20
	kinds, shown := e.kinds()
	left := panes.Max.X + reach
	brace := left + pillWidth + reach/2
	var heights []float64
	for i, kind := range kinds[:shown] {
		colour, _ := looksOf(kind)
		pen := scene.Pen{Colour: p.Inks[colour], Width: 1.5}
		y := panes.Middle().Y + (float64(i)-float64(len(kinds)-1)/2)*pillPitch
		if row := e.firstRow(kind); row >= 0 {
			y = min(rowMiddle(panes, row), panes.Max.Y-pillHeight/2-float64(len(kinds)-1-i)*pillPitch)
			if i > 0 {
				y = max(y, heights[i-1]+pillPitch)
			}
			p.Stroke(scene.Polyline{{X: panes.Max.X, Y: rowMiddle(panes, row)}, {X: left, Y: y}}, pen)
		}
		heights = append(heights, y)
		pill := scene.Rt(left, y-pillHeight/2, pillWidth, pillHeight)
		p.Stroke(scene.Polyline{{X: pill.Max.X, Y: y}, {X: brace, Y: y}}, p.wire())
		p.pill(pill, fmt.Sprintf("%d  %s", kind, cmp.Or(e.whole, kind.String())), colour)
	}
	if e.withheld > 0 {
		return at
	}
	top, bottom := scene.Pt(brace, heights[0]), scene.Pt(brace, heights[len(heights)-1])
	centre := top.Toward(bottom, 0.5)
	if top != bottom {
		p.Stroke(scene.Polyline{top, bottom}, p.wire())
	}
	p.Stroke(scene.Polyline{centre, centre.Add(scene.Pt(reach/2, 0))}, p.wire())
	at = centre.Add(scene.Pt(reach, 0))
	p.write(fmt.Sprintf("= %d", e.digit), at, style{size: 23, face: scene.Bold, colour: p.Ink(scene.Blue)}, pillWidth)
	label := at.Add(scene.Pt(0, 23))
	if label.Y > panes.Max.Y+2 {
		label.Y = at.Y - 23
	}
	p.write(e.outcome, label, p.small(), pillWidth+margin/2)
	return at
}
