package view

import (
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// Still is the film of a result that has no mechanism to show: a title, and then its first table.
func Still(title string, v View) film.Film {
	const length, margin, mostRows = 300 * time.Millisecond, 24, 9
	var rows [][]string
	if len(v.Tables) > 0 {
		table := v.Tables[0]
		if table.Headed() {
			rows = append(rows, table.Header())
		}
		for i := range min(table.Len, mostRows) {
			rows = append(rows, table.Shown(i))
		}
		if more := table.Len + table.Omitted - mostRows; more > 0 {
			rows = append(rows, []string{"and " + Figure(more) + " more"})
		}
	}
	return film.Film{Length: length, Frame: func(at time.Duration, look film.Look) film.Frame {
		draw := func(c *scene.Canvas) {
			heading := scene.Text{
				String: title, At: look.Room.Mul(0.5), Align: scene.Centre, MaxWidth: look.Room.X - 2*margin,
				Font: scene.Font{Size: 22, Style: scene.Bold}, Colour: look.Palette.Text,
			}
			if at > 0 && len(rows) > 0 {
				heading.At.Y = margin
				area := scene.Between(scene.Pt(margin, 2.5*margin), look.Room.Sub(scene.Pt(margin, 0)))
				writeRows(c, rows, area, look.Palette)
			}
			c.Write(heading)
		}
		return film.Frame{Scene: scene.Scene{Size: look.Room, Background: look.Palette.Background, Draw: draw}}
	}}
}

// writeRows writes columns that are as wide as their text, or narrower if they would not fit.
func writeRows(c *scene.Canvas, rows [][]string, area scene.Rect, palette scene.Palette) {
	const gap = 24
	font, room := scene.Font{Size: 17}, area.Max.X-area.Min.X
	widths, total := make([]float64, len(rows[0])), 0.0
	for column := range widths {
		for _, row := range rows {
			if column < len(row) {
				widths[column] = max(widths[column], min(c.Width(row[column], font), room/2)+gap)
			}
		}
		total += widths[column]
	}
	shrink := min(1, room/total)
	font.Size *= max(shrink, 0.7)
	for i, row := range rows {
		at := scene.Pt(area.Middle().X-shrink*total/2, area.Min.Y+1.1*float64(i)*font.LineHeight())
		for column, text := range row[:min(len(row), len(widths))] {
			width := shrink * (widths[column] - gap/2)
			c.Write(scene.Text{String: text, At: at, Font: font, Colour: palette.Text, MaxWidth: width})
			at.X += shrink * widths[column]
		}
	}
}
