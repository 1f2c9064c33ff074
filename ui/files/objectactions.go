package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/widgets"
)

// objectButtons act on the selected object.
type objectButtons struct {
	edit, rot, describe, copyDNA, accept *widgets.Button
	content                              *fyne.Container
}

func (t *Tab) newObjectButtons() objectButtons {
	b := objectButtons{
		edit:     t.button("Edit sample", theme.DocumentCreateIcon(), "Change a few lines of this sample file, as an editor would.", t.editSample),
		rot:      t.button("Rot sample", theme.BrokenImageIcon(), "Change one byte of this sample file and keep its time, as a failing disk would.", t.rotSample),
		describe: t.button("Metadata…", theme.InfoIcon(), "State the copyright, and what, when, where, who, how and why.", t.describe),
		copyDNA: t.button("Copy DNA", theme.ContentCopyIcon(), "Copy the DNA of the version that is shown.", func() {
			fyne.CurrentApp().Clipboard().SetContent(t.inspector.dna)
			t.desk.Status(lang.L("Copied the DNA."))
		}),
		accept: t.button("Accept…", theme.ConfirmIcon(), "Sign what has happened to this file as meant.", t.askToAccept),
	}
	b.content = container.NewGridWithColumns(2, b.edit, b.rot, b.describe, b.copyDNA, b.accept)
	return b
}

func (t *Tab) updateObjectButtons(busy string) {
	o, b := t.model.selected, t.buttons
	versioned := o != nil && o.version != nil
	gone := versioned && (o.state == state(provenance.Missing) || o.state == movedAway)
	practice := versioned && !gone && o.version.Kind == provenance.File && t.sample.holds(o.path)
	for button, shown := range map[*widgets.Button]bool{
		b.edit: practice, b.rot: practice, b.describe: versioned && !gone, b.copyDNA: versioned,
		b.accept: versioned && (o.state == state(provenance.Missing) || o.state == state(provenance.Corrupt)),
	} {
		button.Hidden = !shown
		button.DisableBecause(busy)
	}
	b.content.Refresh()
}

func (t *Tab) editSample() {
	t.mishap(edit(len(t.chain.graph.versions)-1), lang.L("was edited. Press Record to sign the change, or Verify to catch it."))
}

func (t *Tab) rotSample() {
	t.mishap(rot(), lang.L("has a bad byte, under the same size and time. Press Verify."))
}

func (t *Tab) mishap(m mishap, told string) {
	o := t.model.selected
	if err := t.sample.suffer(t.desk.Env.Files, o.path, m); err != nil {
		t.desk.Fail(err)
		return
	}
	t.headline.Say(o.name() + " " + told)
	t.model.findings = t.model.findings.with(finding{scope: []string{o.path}, rest: unchecked})
	t.load(o.path, nil)
}

func (t *Tab) askToAccept() {
	o := t.model.selected
	question := lang.L("is gone. Sign its removal?")
	if o.state == state(provenance.Corrupt) {
		question = lang.L("looks damaged. Sign its present content as an edit? If you have a good copy, restore that instead.")
	}
	t.desk.Ask(o.name()+" "+question, lang.L("Accept"), func(yes bool) {
		if yes {
			t.run(t.model.command("record", []string{o.path}, "--accept"))
		}
	})
}

// describe asks for the selected object's metadata, and records what was changed.
func (t *Tab) describe() {
	o, stated := t.model.selected, map[string]string{}
	for _, field := range o.version.Metadata.Fields() {
		stated[field.Name] = field.Value
	}
	names := []string{"what", "when", "where", "who", "how", "why", "copyright"}
	var items []*widget.FormItem
	var entries []*widget.Entry
	for _, name := range names {
		entry := widget.NewEntry()
		entry.SetText(stated[name])
		entries, items = append(entries, entry), append(items, widget.NewFormItem(lang.L(capitalised(name)), entry))
	}
	title := lang.L("Metadata of") + " " + action.Printable(o.name())
	if o.isFolder() {
		title += " " + lang.L("and all in it")
	}
	form := dialog.NewForm(title, lang.L("Record"), lang.L("Cancel"), items, func(ok bool) {
		var flags []string
		for i, name := range names {
			switch text := entries[i].Text; text {
			case stated[name]:
			case "":
				flags = append(flags, "--clear="+name)
			default:
				flags = append(flags, "--"+name+"="+text)
			}
		}
		if ok && len(flags) > 0 {
			t.run(t.model.command("record", []string{o.path}, flags...))
		}
	}, t.desk.Window)
	form.Resize(fyne.NewSize(40*theme.TextSize(), 0))
	form.Show()
	t.desk.Window.Canvas().Focus(entries[0])
}
