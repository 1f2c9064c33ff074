package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/widgets"
)

// objectButtons act on the selected object, or on the ticked ones.
type objectButtons struct {
	describe, lineage, copyDNA, accept *widgets.Button
	edit, rot, forge                   *widgets.Button
	sandbox, content                   *fyne.Container
}

func (t *Tab) newObjectButtons() objectButtons {
	b := objectButtons{
		describe: t.button("Metadata…", theme.InfoIcon(), "State the copyright, and what, when, where, who, how and why. Tick rows to edit many at once.", t.describe),
		lineage:  t.button("Lineage…", theme.SearchIcon(), "Test how two objects are related. Tick two rows to pick them.", t.testLineage),
		copyDNA: t.button("Copy DNA", theme.ContentCopyIcon(), "Copy the DNA of the version that is shown.", func() {
			fyne.CurrentApp().Clipboard().SetContent(t.inspector.dna)
			t.desk.Status("Copied the DNA.")
		}),
		accept: t.button("Accept…", theme.ConfirmIcon(), "Sign what has happened to this file as meant.", t.askToAccept),
		edit:   t.button("Edit", theme.DocumentCreateIcon(), "Change a few lines of this sample file, as an editor would.", t.editSample),
		rot:    t.button("Rot", theme.BrokenImageIcon(), "Change one byte of this sample file and keep its time, as a failing disk would.", t.rotSample),
		forge:  t.button("Forge", theme.WarningIcon(), "Invent a history for this sample file, and try it under the paper's DNA and under signed DNA.", t.forgeSample),
	}
	caption := &widget.Label{Text: "Sandbox: try it on this sample", Importance: widget.LowImportance, SizeName: theme.SizeNameCaptionText}
	b.sandbox = container.NewVBox(caption, container.NewGridWithColumns(3, b.edit, b.rot, b.forge))
	b.content = container.NewVBox(container.NewGridWithColumns(2, b.describe, b.lineage, b.copyDNA, b.accept), b.sandbox)
	return b
}

func (t *Tab) updateObjectButtons(busy string) {
	o, b := t.model.selected, t.buttons
	versioned := o != nil && o.version != nil
	present := o != nil && !o.isGone()
	practice := versioned && present && o.version.Kind == provenance.File && t.samples.holds(o.path)
	forgeable := practice || o != nil && o.state == unrecorded && t.samples.holds(o.path) // a forger needs no record
	for button, shown := range map[*widgets.Button]bool{
		b.edit: practice, b.rot: practice, b.forge: forgeable, b.describe: present, b.lineage: versioned, b.copyDNA: versioned,
		b.accept: t.acceptance(o).question != "",
	} {
		button.Hidden = !shown
		button.DisableBecause(busy)
	}
	b.describe.Text, b.lineage.Text, b.sandbox.Hidden = "Metadata…", "Lineage…", !forgeable
	if ticked := len(t.model.picked()); ticked > 1 {
		b.describe.Text = "Metadata" + " (" + view.Figure(ticked) + ")…"
		if ticked == 2 {
			b.lineage.Text = "Lineage" + " (2)"
		}
	}
	b.content.Refresh()
}

func (t *Tab) editSample() {
	told := "was edited. Press Record to sign the change, or Verify to catch it."
	if t.model.selected.state.isHeld() {
		told = "was edited, but it was damaged before. It stays held until you accept it."
	}
	t.mishap(edit(t.pages.chain.graph.latest), told)
}

func (t *Tab) rotSample() {
	t.mishap(rot(), "has a bad byte, under the same size and time. Press Verify.")
}

func (t *Tab) mishap(m mishap, told string) {
	o := t.model.selected
	if err := t.samples.suffer(t.desk.Env.Files, o.path, m); err != nil {
		t.desk.Fail(err)
		return
	}
	t.headline.Say(o.name() + " " + told)
	t.model.findings = t.model.findings.with(finding{scope: []string{o.path}, rest: unchecked})
	t.load(o.path, nil)
}
