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
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/stage"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A versionView shows one version: in brief for an inspector, and in full and with its working for a drawer.
type versionView struct {
	x     *explorer
	shown provenance.Numbered // zero if there is none

	content, metadata, dna *widget.Label
	brief                  *fyne.Container
	facts                  *fyne.Container
	working                *widgets.Drawing
	panels                 []frame.Panel
}

const workingPanel = "How it is computed"

func newVersionView(x *explorer) *versionView {
	const idealWidth, idealHeight = 950, 180
	v := &versionView{x: x, facts: container.New(layout.NewFormLayout())}
	v.working = widgets.NewDrawing(scene.Pt(idealWidth, idealHeight), v.drawWorking)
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
		{Name: workingPanel, Content: v.working},
	}
	x.watch(v.working.Refresh)
	return v
}

// drawWorking shows a signed sample file under the paper's scheme too, while that is ticked.
func (v *versionView) drawWorking(room scene.Point, palette scene.Palette) scene.Scene {
	shown := v.shown
	if shown.Version == nil {
		return stage.Hint("Select a recorded file.", stage.Look{Size: room, Palette: palette}).Scene
	}
	if v.x.model.paper && v.x.samples.holds(shown.Path) {
		return v.x.seen.texts.PaperWorking(shown, palette).MapText(view.Printable)
	}
	return stage.Working(shown, palette).MapText(view.Printable)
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

// fill lays out the two panels. The working is given as text too, which can be copied.
func (v *versionView) fill() {
	v.facts.Objects = []fyne.CanvasObject{layout.NewSpacer(), hint("Select a recorded file.")}
	if v.shown.Version != nil {
		v.facts.Objects = nil
		for _, fact := range factsOf(v.shown, v.x.signers) {
			v.facts.Objects = append(v.facts.Objects, widget.NewLabel(fact.Name), valueLabel(fact.Value.String()))
		}
		for i, step := range v.shown.Workings() {
			v.facts.Objects = append(v.facts.Objects, stepTitle(i, step), valueLabel(fitted(step.Value)))
		}
	}
	for _, panel := range v.panels {
		panel.Content.Refresh()
	}
}

func factsOf(v provenance.Numbered, known stage.Signers) (facts []view.Fact) {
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
	add("Signer", signerName(known, v.Signer)+", "+v.Signer.String())
	if v.Name != "." { // the tracked folder itself has no name within it
		add("Recorded as", v.Name)
	}
	for _, field := range v.Metadata.Fields() {
		add(view.Capital(field.Name), field.Value)
	}
	return facts
}

func signerName(known stage.Signers, id provenance.ID) string {
	switch signer, trusted := known[id]; {
	case !trusted:
		return "an unknown signer"
	case signer.Own:
		return "you"
	default:
		return view.Printable(signer.Name)
	}
}

// spell writes a digit with its meaning. What a 2 or a 3 means depends on the event.
func spell(digit change.Digit, event provenance.Event) string {
	meaning := digit.String()
	switch {
	case digit == change.Duplicate && event == provenance.Duplicated:
		meaning = "duplicate"
	case digit == change.Duplicate && event == provenance.Received:
		meaning = "received"
	case digit == change.Delete && event == provenance.Extracted:
		meaning = "extract"
	}
	return fmt.Sprintf("%d %s", digit, meaning)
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
	return &widget.Label{
		Text: text, TextStyle: fyne.TextStyle{Monospace: true}, Wrapping: fyne.TextWrapBreak, Selectable: true,
	}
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
func lastDigits(number string) string { return stage.Tail(number, 96) }
