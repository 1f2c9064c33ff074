package stage

import (
	"slices"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
)

// A File is what is known of a file on a disk.
type File struct {
	Path   string
	Absent bool
	Hash   *provenance.Hash // nil if it was not read
	Text   []byte           // nil if it is not to be shown
	Before []byte           // what it held a moment ago, if it has just been written
	Rotted bool             // that write kept its time
}

// A sheet is a file as a page of text, on which the lines that were just written stand out.
type sheet struct {
	File
	rows []row
}

func sheetOf(f File, room int) sheet {
	s, before := sheet{File: f}, f.Before
	if before == nil {
		before = f.Text
	}
	switch hunks, isText := change.Hunks(before, f.Text); {
	case isText && len(hunks) == 0:
		lines := splitLines(f.Text)
		for i := range min(len(lines), room) {
			goesOn := i == room-1 && len(lines) > room
			s.rows = append(s.rows, row{kind: change.Unchanged, after: &lines[i], folded: goesOn})
		}
	case isText:
		deleted := func(r row) bool { return r.after == nil && !r.folded }
		s.rows = slices.DeleteFunc(rowsOf(before, f.Text, hunks, room), deleted)
	}
	s.rows = within(s.rows, room)
	return s
}

// within cuts rows down to a number, and drops the marks of what is folded before any line.
func within(rows []row, room int) []row {
	if len(rows) > room {
		rows = slices.DeleteFunc(rows, func(r row) bool { return r.folded })
	}
	return rows[:min(len(rows), room)]
}

// linesIn returns how many lines a sheet of a height has room for.
func linesIn(height float64) int { return int((height - paneHead) / rowHeight) }

func (p painter) sheet(r scene.Rect, s sheet, outline scene.Colour) {
	width := r.Max.X - r.Min.X
	p.write(s.Path, r.Min.Add(scene.Pt(10, 15)), p.heading(), width-20)
	switch {
	case s.Absent:
		p.write("not there", scene.Pt(r.Min.X+10, rowMiddle(r, 0)), p.body(), width-20)
	case len(s.rows) == 0 && (s.Text == nil || len(s.Text) > 0):
		p.write("its content is not shown", scene.Pt(r.Min.X+10, rowMiddle(r, 0)), p.body(), width-20)
	}
	for i, row := range s.rows {
		y, line := rowMiddle(r, i), "…"
		if !row.folded {
			line = *row.after
		}
		if row.kind != change.Unchanged {
			p.Fill(scene.Box{Rect: scene.Rt(r.Min.X, y-rowHeight/2, width, rowHeight)}, p.Wash(scene.Orange))
			was, note := "new", rightAligned(p.small())
			if row.before != nil {
				was = "was " + *row.before
			}
			if room := width - 28 - p.Width(line, p.mono(bodySize).font()); room > p.Width(was, note.font()) {
				p.write(was, scene.Pt(r.Max.X-8, y), note, room)
			}
		}
		p.write(line, scene.Pt(r.Min.X+10, y), p.mono(bodySize), width-18)
	}
	pen := p.edge()
	if outline != scene.Neutral {
		pen = scene.Pen{Colour: p.Inks[outline], Width: 2.6}
	}
	p.Stroke(scene.Box{Rect: r, Radius: 8}, pen)
}

// scan passes a bar down a sheet, as it is read.
func (s shot) scan(second, length float64, r scene.Rect) {
	s.during(second, length, func(share float64) {
		y := r.Min.Y + paneHead + share*(r.Max.Y-r.Min.Y-paneHead-4)
		done := scene.Between(r.Min.Add(scene.Pt(0, paneHead)), scene.Pt(r.Max.X, y))
		s.Tint(scene.Box{Rect: done}, s.Inks[scene.Blue], 0.1)
		s.Line(scene.Pt(r.Min.X, y), scene.Pt(r.Max.X, y), scene.Pen{Colour: s.Inks[scene.Blue], Width: 2.4})
	})
}
