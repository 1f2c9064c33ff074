package widgets

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/view"
)

// ShowView shows all of a result in a dialog.
func ShowView(window fyne.Window, v view.View) {
	box := NewDialog(window, "Details", "Close", details(v))
	size := window.Canvas().Size()
	box.Resize(fyne.NewSize(size.Width*0.8, size.Height*0.85))
	ShowDialog(window, box)
}

// details lays out all of a result: its words, then a page for each table and chart.
func details(v view.View) fyne.CanvasObject {
	var names []string
	var pages []fyne.CanvasObject
	add := func(name string, page fyne.CanvasObject) {
		names, pages = append(names, Excerpt(name, 40)), append(pages, page)
	}
	if advice := v.Advice(view.Window); len(advice) > 0 {
		notes := container.NewVBox()
		for _, note := range advice {
			notes.Add(Paragraph(view.Printable(note)))
		}
		add("Reasons", container.NewVScroll(notes))
	}
	for _, data := range v.Tables {
		if data.Len > 0 {
			table := NewTable()
			table.Set(data)
			add(cmp.Or(data.Title, "Table"), table)
		}
	}
	for _, data := range v.Charts {
		add(cmp.Or(data.Title, "Chart"), NewChart(data))
	}

	sentence := Paragraph(view.Printable(v.Sentence))
	sentence.TextStyle.Bold = true
	head := container.NewVBox(sentence)
	if grounds := v.Grounds(); grounds != "" {
		head.Add(Aside(view.Printable(grounds)))
	}
	if len(pages) == 0 {
		return head
	}
	row, shown := NewPages(names, pages)
	head.Add(row)
	return Between(head, shown, nil)
}
