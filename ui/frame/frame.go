// Package frame is the one layout of a tab. A toolbar holds the source, the pages and the
// primary button. Under it each page has a headline, a stage, a transport bar, a drawer and
// an inspector. Start at [New].
package frame

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The widths of the frame's parts, in units of the text's size.
const (
	sourceWidth    = 17
	inspectorWidth = 22
)

// A Page is one question that a tab answers. Pages may share any of their parts.
type Page struct {
	Name     string
	Buttons  []fyne.CanvasObject // a few, beside the primary one
	Primary  *widgets.Button
	Headline *Headline
	Stage    fyne.CanvasObject

	// These may be nil.
	Transport *Transport
	Drawer    *Drawer
	Inspector fyne.CanvasObject // see [Inspector]
	OnFront   func()            // the page has come to the front
}

// A Frame lays out a tab's pages. A tab embeds one, for most of [desk.Tab].
type Frame struct {
	window fyne.Window
	pages  []*Page
	front  *Page

	content                                       *fyne.Container
	names                                         *widgets.Pills
	fold                                          *widgets.Button
	buttons, headline, middle, inspector, sidebar *fyne.Container
	folded                                        bool
}

// New returns a frame with its first page in front. source chooses what the pages work on.
func New(d *desk.Desk, source fyne.CanvasObject, pages ...*Page) *Frame {
	f := &Frame{
		window: d.Window, pages: pages,
		buttons: container.NewHBox(), headline: container.NewStack(), middle: container.NewStack(),
		inspector: container.NewStack(),
	}
	f.names = widgets.NewPills(func(i int) {
		d.Status("") // which spoke of the page that is left
		f.TurnTo(pages[i])
	})
	const foldHint = "Fold the settings away, or bring them back."
	f.fold = widgets.NewButton(func(text string) { d.Status(text) }, "", theme.SettingsIcon(), foldHint, func() {
		f.folded = !f.folded
		f.arrange()
	})
	f.fold.Importance = widget.LowImportance

	// The source and the pages scroll, so that the primary button is in sight at any width.
	left := container.NewHScroll(container.NewHBox(widgets.Columns([]float32{sourceWidth}, source), f.names))
	toolbar := container.New(layout.NewBorderLayout(nil, nil, nil, f.buttons), left, f.buttons)
	settings := container.NewVScroll(padded(f.inspector))
	f.sidebar = container.NewStack(widgets.NewTint(),
		container.NewBorder(nil, nil, widget.NewSeparator(), nil, settings))
	top := container.New(layout.NewCustomPaddedVBoxLayout(0),
		padded(toolbar), widget.NewSeparator(), f.headline, widget.NewSeparator())
	f.content = widgets.Flush(top, widgets.Columns([]float32{0, inspectorWidth}, f.middle, f.sidebar), nil)
	for _, p := range pages {
		// Fyne forgets to lay a container out anew if a later part of it changes its size in the same frame.
		p.Headline.onMisfit = func() {
			if size := f.content.Size(); f.front.Headline == p.Headline && !size.IsZero() {
				f.content.Layout.Layout(f.content.Objects, size)
			}
		}
	}
	f.front = pages[0]
	f.arrange()
	return f
}

func padded(o fyne.CanvasObject) *fyne.Container {
	gap := theme.InnerPadding()
	return container.New(layout.NewCustomPaddedLayout(gap/2, gap/2, 1.5*gap, 1.5*gap), o)
}

// Content implements [desk.Tab].
func (f *Frame) Content() fyne.CanvasObject { return f.content }

// Primary implements [desk.Tab].
func (f *Frame) Primary() { f.front.Primary.Press() }

// Turn implements [desk.Tab].
func (f *Frame) Turn(by int) { f.names.Turn(by) }

// Outcome implements [desk.Tab].
func (f *Frame) Outcome() command.Outcome { return f.front.Headline.Outcome() }

// Front returns the page that is in front.
func (f *Frame) Front() *Page { return f.front }

// TurnTo brings a page to the front.
func (f *Frame) TurnTo(p *Page) {
	if p == f.front {
		return
	}
	if f.window.Canvas().Focused() != fyne.Focusable(f.names) {
		f.window.Canvas().Unfocus() // or typing would go on in a field that is out of sight
	}
	f.front = p
	f.arrange()
	if p.OnFront != nil {
		p.OnFront()
	}
}

// Unfold shows the inspector, for a page that has something to say there.
func (f *Frame) Unfold() {
	if f.folded {
		f.fold.Press()
	}
}

func (f *Frame) arrange() {
	const primaryWidth = 7
	p := f.front
	var names []string
	for _, page := range f.pages {
		names = append(names, page.Name)
	}
	f.names.Set(names, slices.Index(f.pages, p))
	primary := container.NewStack(widgets.Columns([]float32{primaryWidth}, layout.NewSpacer()), p.Primary.AsPrimary())
	f.buttons.Objects = append(slices.Clone(p.Buttons), primary, f.fold)
	f.headline.Objects = []fyne.CanvasObject{p.Headline.content}

	stage := p.Stage
	if p.Transport != nil {
		stage = widgets.Flush(nil, stage, p.Transport.content)
	}
	if p.Drawer != nil {
		stage = p.Drawer.under(stage)
	}
	f.middle.Objects = []fyne.CanvasObject{stage}

	f.inspector.Objects = nil
	f.fold.DisableBecause("This page has no settings.")
	if p.Inspector != nil {
		f.inspector.Objects = []fyne.CanvasObject{p.Inspector}
		f.fold.DisableBecause("")
	}
	f.sidebar.Hidden = f.folded || p.Inspector == nil
	f.content.Refresh()
}
