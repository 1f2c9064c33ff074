package files

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/widgets"
)

// inspector shows the selected object's state, and one version of it.
type inspector struct {
	name    *widget.Label
	state   *widget.Label
	facts   *widget.RichText
	dna     string
	content fyne.CanvasObject
}

func newInspector(buttons fyne.CanvasObject) *inspector {
	in := &inspector{name: widgets.Heading(""), state: widgets.Paragraph(""), facts: &widget.RichText{Wrapping: fyne.TextWrapWord, Scroll: fyne.ScrollNone}}
	in.content = scrollable(container.NewVBox(in.name, in.state, container.NewPadded(buttons), widget.NewSeparator(), in.facts))
	return in
}

// showObject shows o, which may be nil, without a version.
func (in *inspector) showObject(o *object) {
	in.facts.Segments, in.state.Importance, in.dna = nil, widget.MediumImportance, ""
	in.facts.Refresh()
	if o == nil {
		in.name.SetText("Nothing is selected")
		in.state.SetText("Click a file or folder in the tree.")
		return
	}
	if o.problems > 0 {
		in.state.Importance = widget.DangerImportance
	}
	in.name.SetText(view.Printable(o.name()))
	in.state.SetText(view.Printable(explain(o)))
}

func explain(o *object) string {
	switch o.state {
	case "":
		if o.problems > 0 {
			return view.Count(o.files, "file") + ", " + view.Count(o.problems, "problem") + "."
		}
		return view.Count(o.files, "file") + "."
	case unrecorded:
		return "It has no version yet. Record signs the first."
	case unchecked:
		return "Verify checks it against its latest version."
	case recorded:
		return "A new version was just recorded."
	case unchanged:
		return "Record saw no change. Verify reads every byte."
	case intact:
		return "Every byte matches its latest signed version."
	case intactLately:
		return "It was found intact within the time that you gave, and has kept its size and time."
	case proved:
		return "It matches its sidecar, whose signers you trust."
	case agrees:
		return "The partner's list or bag shows nothing wrong with it."
	case consistent:
		return "It agrees with the paper's DNA, which anyone can forge."
	case state(provenance.UnknownSigner):
		if o.version != nil && o.version.Scheme() == provenance.Paper {
			return "Nobody vouches for the paper's DNA, which anyone can forge. Tick Paper's DNA, and Verify checks that it is consistent."
		}
	}
	if o.state.isHeld() {
		return capitalised(string(o.state)) + ": " + o.reason + ". " + "Restore it from a good copy, or press Accept if the change was meant."
	}
	return capitalised(string(o.state)) + ": " + o.detail + "."
}

func capitalised(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}

func (in *inspector) showVersion(v provenance.Numbered, known signers) {
	in.facts.Segments, in.dna = nil, v.DNA()
	content := spell(v.ContentDigit, v.Event)
	if v.JudgedWhole {
		content += ", " + "judged whole"
	}
	if v.Inferred {
		content += ", " + "parent inferred"
	}
	in.add("Content version", lastDigits(v.CVersion)+"  ("+content+")", false)
	in.add("Metadata version", lastDigits(v.MVersion)+"  ("+spell(v.MetadataDigit, provenance.Edited)+")", false)
	in.add("DNA"+" ("+string(v.Scheme())+")", grouped(v.DNA()), true)
	in.add("SHA-256 of"+" "+humanize.IBytes(uint64(v.Size)), grouped(v.Hash.String()), true)
	in.add("Time, as the signer claims", v.Time.Local().Format("2 Jan 2006, 15:04:05 MST"), false)
	in.add("Signer"+": "+known.nameOf(v.Signer), grouped(v.Signer.String()), true)
	if v.Name != "." { // the tracked folder itself has no name within it
		in.add("Recorded as", view.Printable(v.Name), false)
	}
	for _, field := range v.Metadata.Fields() {
		in.add(capitalised(field.Name), view.Printable(field.Value), false)
	}
	in.facts.Refresh()
}

func (in *inspector) add(name, value string, hex bool) {
	in.facts.Segments = append(in.facts.Segments,
		&widget.TextSegment{Text: name, Style: widget.RichTextStyle{ColorName: theme.ColorNamePlaceHolder, SizeName: theme.SizeNameCaptionText}},
		&widget.TextSegment{Text: value, Style: widget.RichTextStyle{TextStyle: fyne.TextStyle{Monospace: hex}}},
	)
}

// lastDigits keeps the number of a very long chain to a few lines.
func lastDigits(number string) string {
	const most = 96
	if len(number) > most {
		return "…" + number[len(number)-most:]
	}
	return number
}

// grouped spaces out a hash, so that it wraps into even lines at any width.
func grouped(hex string) string {
	return string(bytes.Join(slices.Collect(slices.Chunk([]byte(hex), 16)), []byte(" ")))
}
