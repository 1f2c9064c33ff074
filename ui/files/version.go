package files

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A versionView shows one version: in brief for an inspector, and in full and with its working for a drawer.
type versionView struct {
	x     *explorer
	shown provenance.Numbered // zero if there is none

	content, metadata, dna *widget.Label
	brief                  *fyne.Container
	facts, working         *fyne.Container
	panels                 []frame.Panel
}

const workingPanel = "How it is computed"

func newVersionView(x *explorer) *versionView {
	v := &versionView{x: x, facts: container.New(layout.NewFormLayout()), working: container.New(layout.NewFormLayout())}
	var content, metadata, dna fyne.CanvasObject
	content, v.content = frame.Fact("Content version", "")
	metadata, v.metadata = frame.Fact("Metadata version", "")
	dna, v.dna = frame.Fact("DNA", "")
	copyDNA := widgets.NewButton(func(text string) { x.desk.Status(text) }, "", theme.ContentCopyIcon(),
		"Copy all of this version's DNA, the fingerprint of its content and its past.", func() {
			fyne.CurrentApp().Clipboard().SetContent(v.shown.DNA())
			x.desk.Status("Copied the DNA.")
		})
	copyDNA.Importance = widget.LowImportance
	v.brief = tight(content, metadata, container.NewBorder(nil, nil, nil, copyDNA, dna))
	v.panels = []frame.Panel{
		{Name: "This version", Content: scrollable(v.facts)},
		{Name: workingPanel, Content: scrollable(v.working)},
	}
	return v
}

// show takes a zero Numbered for no version.
func (v *versionView) show(version provenance.Numbered) {
	v.shown = version
	widgets.SetVisible(v.brief, version.Version != nil)
	if version.Version != nil {
		v.content.SetText(dnacmd.Brief(version.CVersion))
		v.metadata.SetText(dnacmd.Brief(version.MVersion))
		v.dna.SetText(version.DNA()[:12] + "…")
	}
	v.fill()
}

// fill lays out the two panels.
func (v *versionView) fill() {
	v.facts.Objects, v.working.Objects = nil, nil
	if v.shown.Version == nil {
		for _, rows := range []*fyne.Container{v.facts, v.working} {
			rows.Objects = []fyne.CanvasObject{layout.NewSpacer(), hint("Select a recorded file.")}
		}
	} else {
		for _, fact := range factsOf(v.shown, v.x.signers) {
			v.facts.Objects = append(v.facts.Objects, widget.NewLabel(fact.Name), valueLabel(fact.Value.String()))
		}
		for i, step := range v.shown.Workings() {
			v.working.Objects = append(v.working.Objects, stepTitle(i, step), valueLabel(fitted(step.Value)))
		}
	}
	for _, panel := range v.panels {
		panel.Content.Refresh()
	}
}

func factsOf(v provenance.Numbered, known signers) (facts []view.Fact) {
	add := func(name, value string) {
		facts = append(facts, view.Fact{Name: name, Value: view.Text(widgets.Excerpt(value, 2000))})
	}
	content := spell(v.ContentDigit, v.Event)
	if v.JudgedWhole {
		content += ", judged whole"
	}
	if v.Inferred {
		content += ", parent inferred"
	}
	add("Content version", lastDigits(v.CVersion)+" ("+content+")")
	add("Metadata version", lastDigits(v.MVersion)+" ("+spell(v.MetadataDigit, provenance.Edited)+")")
	add("DNA ("+string(v.Scheme())+")", v.DNA())
	add("SHA-256 of "+humanize.IBytes(uint64(v.Size)), v.Hash.String())
	add("Time, as the signer claims", v.Time.Local().Format("2 Jan 2006, 15:04:05 MST"))
	add("Signer", known.nameOf(v.Signer)+", "+v.Signer.String())
	if v.Name != "." { // the tracked folder itself has no name within it
		add("Recorded as", v.Name)
	}
	for _, field := range v.Metadata.Fields() {
		add(capitalised(field.Name), field.Value)
	}
	return facts
}

func stepTitle(i int, step provenance.Working) fyne.CanvasObject {
	bold := widget.RichTextStyle{TextStyle: fyne.TextStyle{Bold: true}}
	grey := widget.RichTextStyle{ColorName: theme.ColorNamePlaceHolder, SizeName: theme.SizeNameCaptionText}
	return widget.NewRichText(
		&widget.TextSegment{Text: fmt.Sprintf("%d. %s", i+1, step.Name), Style: bold},
		&widget.TextSegment{Text: view.Printable(step.How), Style: grey},
	)
}

func valueLabel(text string) fyne.CanvasObject {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Monospace: true}, Wrapping: fyne.TextWrapBreak, Selectable: true}
}

// fitted keeps each line of a value short enough to draw.
func fitted(value string) string {
	lines := strings.Split(strings.TrimSuffix(value, "\n"), "\n")
	for i, line := range lines {
		lines[i] = lastDigits(line)
	}
	return strings.Join(lines, "\n")
}

// lastDigits keeps the number of a very long chain to a few lines.
func lastDigits(number string) string {
	const most = 96
	if len(number) > most {
		return "…" + number[len(number)-most:]
	}
	return number
}
