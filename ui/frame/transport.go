package frame

import (
	"cmp"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Controls are what a transport bar does. A button whose function is nil is left out.
type Controls struct {
	Toggle           func() // play, pause or play again
	Back, Step, Skip func() // one step either way, and to the end
	// Seek follows a drag along the timeline, and is told when it ends. Without it the timeline only shows.
	Seek func(to float64, ended bool)
	// Speeds are those on offer, if not the usual ones. SpeedChosen, if set, is told of the user's choice.
	Speeds      []float64
	SpeedChosen func(speed float64)
}

// A Position is where a playback stands, in a unit of the page's own.
type Position struct {
	At, End float64
	Words   string  // such as "tick 51 of 124"
	Events  []Event // marked on the timeline
	Playing bool
	WhyNot  string // why nothing can be played, if that is so
}

// An Event is a place on the timeline that is worth finding again.
type Event struct {
	At   float64
	Kind EventKind
}

// An EventKind chooses an event's mark. They differ in form as well as in colour.
type EventKind uint8

// The kinds of event.
const (
	Milestone EventKind = iota // the mechanism takes a step
	Attack
	Fault // something is lost, by nobody's design
	Gap   // a stretch of time is left out
)

func (k EventKind) mark() fyne.Resource {
	switch k {
	case Attack:
		return theme.NewErrorThemedResource(theme.WarningIcon())
	case Fault:
		return theme.CancelIcon()
	case Gap:
		return theme.MediaFastForwardIcon()
	}
	return theme.NewPrimaryThemedResource(theme.MenuDropDownIcon())
}

// A Transport is the bar under a stage that moves it through time.
type Transport struct {
	Toggle, Back, Step, Skip *widgets.Button
	Timeline                 *widgets.Slider

	content *fyne.Container
	words   *widget.Label
	events  *fyne.Container
	speeds  *widgets.Select
	factors []float64 // of the speeds
	canSeek bool
	shown   Position
}

// NewTransport returns a bar with nothing to play yet.
func NewTransport(d *desk.Desk, c Controls) *Transport {
	const wordsWidth, speedWidth = 9.5, 6.2
	button := func(icon fyne.Resource, hint string, tapped func()) *widgets.Button {
		b := widgets.NewButton(func(text string) { d.Status(text) }, "", icon, hint, tapped)
		b.Importance, b.Hidden = widget.LowImportance, tapped == nil
		return b
	}
	t := &Transport{
		Toggle:   button(theme.MediaPlayIcon(), "Play, pause or play again.", c.Toggle),
		Back:     button(theme.NavigateBackIcon(), "Go one step back.", c.Back),
		Step:     button(theme.NavigateNextIcon(), "Go one step on.", c.Step),
		Skip:     button(theme.MediaSkipNextIcon(), "Skip to the end.", c.Skip),
		Timeline: widgets.NewSlider(1), words: widget.NewLabel(""), canSeek: c.Seek != nil,
		speeds: widgets.NewSelect(nil, nil), factors: c.Speeds,
	}
	if t.factors == nil {
		t.factors = []float64{0.25, 0.5, 1, 2, 4, 8}
	}
	for _, factor := range t.factors {
		t.speeds.Options = append(t.speeds.Options, strconv.FormatFloat(factor, 'f', -1, 64)+"×")
	}
	t.SetSpeed(1)
	if c.SpeedChosen != nil {
		t.speeds.OnChanged = func(string) { c.SpeedChosen(t.Speed()) }
	}
	t.speeds.Hidden = c.Toggle == nil
	t.words.Importance, t.words.Truncation = widget.LowImportance, fyne.TextTruncateEllipsis
	if t.canSeek {
		t.Timeline.OnChanged = func(to float64) { c.Seek(to, false) }
		t.Timeline.OnChangeEnded = func(to float64) { c.Seek(to, true) }
	}
	t.events = container.New(eventLayout{t})
	moves := container.NewHBox(t.Toggle, t.Back, t.Step, t.Skip)
	line := widgets.Columns([]float32{0, wordsWidth, speedWidth},
		container.NewStack(t.events, t.Timeline), t.words, t.speeds)
	row := container.New(layout.NewBorderLayout(nil, nil, moves, nil), moves, line) // in the order that Tab visits them
	t.content = container.New(layout.NewCustomPaddedVBoxLayout(0), widget.NewSeparator(), padded(row))
	t.Show(Position{WhyNot: "There is nothing to play yet."})
	return t
}

// Content returns the bar, for a stage that is in no [Frame].
func (t *Transport) Content() fyne.CanvasObject { return t.content }

// Speed returns how many times as fast as usual the user wants the playback.
func (t *Transport) Speed() float64 { return t.factors[t.speeds.SelectedIndex()] }

// SetSpeed shows one of the speeds on offer, and tells nobody. With 0 it hides the choice.
func (t *Transport) SetSpeed(speed float64) {
	t.speeds.Selected, t.speeds.Hidden = t.speeds.Options[max(0, slices.Index(t.factors, speed))], speed == 0
	t.speeds.Refresh()
}

// Show moves the bar to a position, and tells nobody. It is cheap enough for every frame.
func (t *Transport) Show(p Position) {
	was := t.shown
	t.shown = p
	setText(t.words, p.Words)
	t.Timeline.Value, t.Timeline.Max = p.At, max(p.End, 1)
	t.Timeline.Refresh()
	if p.End != was.End || !slices.Equal(p.Events, was.Events) {
		t.events.Objects = nil
		for _, e := range p.Events {
			t.events.Objects = append(t.events.Objects, widget.NewIcon(e.Kind.mark()))
		}
		t.events.Refresh()
	}
	if p.Playing != was.Playing || p.WhyNot != was.WhyNot || p.over() != was.over() || (p.At == 0) != (was.At == 0) {
		t.showButtons(p)
	}
}

func (p Position) over() bool { return p.End > 0 && p.At >= p.End }

func (t *Transport) showButtons(p Position) {
	icon, atEnd, atStart := theme.MediaPlayIcon(), "", ""
	switch {
	case p.over():
		icon, atEnd = theme.MediaReplayIcon(), "It is at its end."
	case p.Playing:
		icon = theme.MediaPauseIcon()
	}
	if p.At == 0 {
		atStart = "It is at its start."
	}
	t.Toggle.SetIcon(icon)
	t.Toggle.DisableBecause(p.WhyNot)
	t.Back.DisableBecause(cmp.Or(p.WhyNot, atStart))
	t.Step.DisableBecause(cmp.Or(p.WhyNot, atEnd))
	t.Skip.DisableBecause(cmp.Or(p.WhyNot, atEnd))
	widgets.SetEnabled(t.Timeline, t.canSeek && p.WhyNot == "")
}

// eventLayout puts a mark over each event's place on the timeline.
type eventLayout struct{ *Transport }

func (eventLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l eventLayout) Layout(marks []fyne.CanvasObject, size fyne.Size) {
	inset := theme.IconInlineSize()/2 + theme.InnerPadding() // where Fyne's slider begins its track
	for i, mark := range marks {
		event, side := l.shown.Events[i], 0.7*theme.IconInlineSize()
		if event.Kind == Milestone { // its icon has a wide margin
			side *= 2
		}
		share := float32(event.At / max(l.shown.End, 1))
		mark.Resize(fyne.NewSquareSize(side))
		mark.Move(fyne.NewPos(inset+share*(size.Width-2*inset)-side/2, theme.Padding()-side/2))
	}
}
