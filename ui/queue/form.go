package queue

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/ui/widgets"
)

// form has a field for each of the model's settings.
type form struct {
	content   *fyne.Container
	model     *model
	fields    []*widgets.Field
	headStart *widget.Label
}

func newForm(m *model, restore fyne.CanvasObject, onEdit, onSubmit func()) *form {
	f := &form{model: m, headStart: widgets.Paragraph("")}
	f.headStart.SizeName = theme.SizeNameCaptionText
	rows := container.New(layout.NewFormLayout())
	for i, s := range m.settings {
		field := widgets.NewField(s.text, func(text string) error { return m.settings.judge(i, text) })
		field.OnChanged = func() {
			m.edit(i, field.Text())
			f.fill(field) // one setting can put another in the wrong
			onEdit()
		}
		field.Entry.OnSubmitted = func(string) { onSubmit() }
		f.fields = append(f.fields, field)
		rows.Add(container.NewVBox(widget.NewLabel(lang.L(s.label))))
		rows.Add(field)
	}
	heading := container.NewBorder(nil, nil, nil, restore, widgets.Heading(lang.L("Settings")))
	f.content = container.NewVBox(heading, rows, f.headStart)
	f.fill(nil)
	return f
}

// fill shows the model's settings, except in the field that is being typed in.
func (f *form) fill(typing *widgets.Field) {
	for i, field := range f.fields {
		if field != typing {
			field.SetText(f.model.settings[i].text)
		}
	}
	f.headStart.Hidden = !f.model.valid
	f.headStart.SetText(queuecmd.HeadStart(f.model.setup))
	f.content.Refresh()
}
