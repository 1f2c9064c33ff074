package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/ui/widgets"
)

// move does one thing that a user could do now, mostly within the tab in front.
func (m *monkey) move() {
	dialog := m.window.Canvas().Overlays().Top()
	switch {
	case dialog != nil && m.oneIn(3): // or it would spend half its time in dialogs
		m.say("escape")
		widgets.DismissDialog()
	case dialog != nil:
		m.useOne(visible(nil, dialog))
	case m.staged():
		m.workTheStage()
	case m.oneIn(20):
		m.tabOn()
	case m.oneIn(400):
		m.takeLesson()
	case m.lesson != nil && m.oneIn(15):
		m.useOne(visible(nil, m.lesson.Bar()))
	case m.oneIn(100):
		m.choose(m.menus.viewMenu().Items[:len(m.own.slots)])
	case m.oneIn(300):
		m.choose(oneOf(m, m.window.MainMenu().Items...).Items)
	case m.oneIn(30):
		m.choose(oneOf(m, m.window.MainMenu().Items[:2]...).Items) // File and Edit
	case m.oneIn(25):
		m.say("primary")
		m.front().current().tab.Primary()
	case m.oneIn(90):
		m.useOne(visible(nil, m.window.Content()))
	default:
		m.useOne(visible(nil, m.front().current().holder))
	}
}

// tabOn presses Tab a few times, and then a key wherever that has led.
func (m *monkey) tabOn() {
	for range 1 + m.random.IntN(8) {
		m.window.Canvas().FocusNext()
	}
	focused, ok := m.window.Canvas().Focused().(fyne.CanvasObject)
	if _, entry := focused.(widgets.Typable); ok && !entry {
		m.key(focused)
	}
}

func (m *monkey) workTheStage() {
	if m.oneIn(2) {
		m.useOne(visible(nil, m.lesson.Screen()))
		return
	}
	key := oneOf[fyne.KeyName](m, fyne.KeySpace, fyne.KeyPageDown, fyne.KeyRight,
		fyne.KeyLeft, fyne.KeyReturn, "1", "3", "P", "H", "S", "E")
	m.say("key %s", key)
	m.lesson.TypedKey(key)
}

func (m *monkey) takeLesson() {
	name := oneOf(m, m.scenarios...).Name
	m.say("lesson %s", name)
	m.lessons.open(name)
	m.settle()
}

func (m *monkey) choose(items []*fyne.MenuItem) {
	switch item := oneOf(m, items...); {
	case item.ChildMenu != nil:
		m.choose(item.ChildMenu.Items)
	case item.Action != nil && !item.Disabled && !item.IsQuit:
		m.say("menu %q", item.Label)
		item.Action()
	}
}

// useOne picks a control. Half the time it picks a kind first, or else a table's
// cells would crowd out the one drawing beside them.
func (m *monkey) useOne(objects []fyne.CanvasObject) {
	controls := slices.DeleteFunc(objects, func(o fyne.CanvasObject) bool { return len(m.gestures(o)) == 0 })
	if m.oneIn(2) {
		var kinds []string
		for _, o := range controls {
			kinds = append(kinds, kindOf(o))
		}
		slices.Sort(kinds)
		kind := oneOf(m, slices.Compact(kinds)...)
		controls = slices.DeleteFunc(controls, func(o fyne.CanvasObject) bool { return kindOf(o) != kind })
	}
	o := oneOf(m, controls...)
	gestures := m.gestures(o)
	oneOf(m, gestures...)(o)
	if _, drawing := o.(*widgets.Canvas); drawing { // drawing takes several strokes
		for m.window.Canvas().Overlays().Top() == nil && !m.oneIn(4) {
			oneOf(m, gestures...)(o)
		}
	}
}

// gestures lists what can be done to an object.
func (m *monkey) gestures(o fyne.CanvasObject) (gestures []func(fyne.CanvasObject)) {
	if control, ok := o.(fyne.Disableable); ok && control.Disabled() {
		return nil
	}
	if _, ok := o.(widgets.Typable); ok {
		return append(gestures, m.retype)
	}
	if _, ok := o.(fyne.Tappable); ok {
		gestures = append(gestures, m.tap, m.tap, m.tap)
	}
	if _, ok := o.(fyne.Draggable); ok {
		gestures = append(gestures, m.drag)
	}
	if _, ok := o.(fyne.Scrollable); ok {
		gestures = append(gestures, m.wheel)
	}
	if _, ok := o.(fyne.Focusable); ok {
		gestures = append(gestures, m.key)
	}
	return gestures
}

func (m *monkey) pointIn(o fyne.CanvasObject) fyne.PointEvent {
	at := fyne.NewPos(m.random.Float32()*o.Size().Width, m.random.Float32()*o.Size().Height)
	return fyne.PointEvent{Position: at, AbsolutePosition: at}
}

// holding does something between the press and the release of the mouse's button.
func holding(o fyne.CanvasObject, at fyne.PointEvent, do func()) {
	event := &desktop.MouseEvent{PointEvent: at, Button: desktop.MouseButtonPrimary}
	if hovered, ok := o.(desktop.Hoverable); ok {
		hovered.MouseIn(event)
		defer hovered.MouseOut()
	}
	if pressed, ok := o.(desktop.Mouseable); ok {
		pressed.MouseDown(event)
		defer pressed.MouseUp(event)
	}
	do()
}

func (m *monkey) tap(o fyne.CanvasObject) {
	at := m.pointIn(o)
	m.say("tap %T %.40q at %v", o, textOf(o), at.Position)
	holding(o, at, func() { test.TapAt(o.(fyne.Tappable), at.Position) })
}

func (m *monkey) drag(o fyne.CanvasObject) {
	from, to := m.pointIn(o), m.pointIn(o)
	m.say("drag %T from %v to %v", o, from.Position, to.Position)
	holding(o, from, func() {
		if m.window.Canvas().Overlays().Top() == nil && !slices.Contains(visible(nil, m.window.Content()), o) {
			return // a scroll bar that is no longer needed goes as the pointer arrives
		}
		by := to.Position.Subtract(from.Position)
		o.(fyne.Draggable).Dragged(&fyne.DragEvent{PointEvent: to, Dragged: fyne.NewDelta(by.X, by.Y)})
		o.(fyne.Draggable).DragEnd()
	})
}

func (m *monkey) wheel(o fyne.CanvasObject) {
	by := oneOf[float32](m, -400, -40, 40, 400)
	m.say("wheel %v over %T", by, o)
	o.(fyne.Scrollable).Scrolled(&fyne.ScrollEvent{PointEvent: m.pointIn(o), Scrolled: fyne.NewDelta(0, by)})
}

func (m *monkey) key(o fyne.CanvasObject) {
	key := oneOf(m, fyne.KeySpace, fyne.KeyReturn, fyne.KeyEscape, fyne.KeyDelete, fyne.KeyHome, fyne.KeyEnd,
		fyne.KeyLeft, fyne.KeyRight, fyne.KeyUp, fyne.KeyDown, "+", "-", "0", "N", "L")
	m.say("key %s on %T %.40q", key, o, textOf(o))
	focused := o.(fyne.Focusable)
	m.window.Canvas().Focus(focused)
	focused.TypedKey(&fyne.KeyEvent{Name: key})
	if len(key) == 1 {
		test.Type(focused, strings.ToLower(string(key)))
	}
}

// retype replaces all of an entry's text, since a half-edited path could lead
// anywhere. No value is a host, or a path that leaves the working folder.
func (m *monkey) retype(o fyne.CanvasObject) {
	value := oneOf(m, "1", "2", "3", "7", "20", "0.5", "10ms", "1s", "r1", "links.csv", "out")
	if m.oneIn(3) {
		value = oneOf(m, "", " ", "0", "-1", "1,5", "NaN", "1e999", "99999999999999999999",
			"-5s", "--json", "é\u202e字", "'\"<&%s", "a=[")
	}
	m.say("type %q over %T %.40q", value, o, textOf(o))
	entry := o.(widgets.Typable)
	m.window.Canvas().Focus(entry)
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	before := test.NewClipboard()
	before.SetContent(entry.SelectedText())
	entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
	for _, r := range value {
		entry.TypedRune(r)
	}
	switch {
	case m.oneIn(6):
		entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	case !m.oneIn(6) && m.window.Canvas().Overlays().Top() == nil: // or soon no form would be fit to run
		entry.TypedShortcut(&fyne.ShortcutSelectAll{})
		entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
		entry.TypedShortcut(&fyne.ShortcutPaste{Clipboard: before})
	}
}

// visible appends an object and all that can be seen within it.
func visible(objects []fyne.CanvasObject, o fyne.CanvasObject) []fyne.CanvasObject {
	if o == nil || !o.Visible() {
		return objects
	}
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	objects = append(objects, o)
	for _, child := range children {
		objects = visible(objects, child)
	}
	return objects
}

func kindOf(o fyne.CanvasObject) string { return fmt.Sprintf("%T", o) }

func textOf(o fyne.CanvasObject) string {
	var words []string
	for _, part := range visible(nil, o) {
		if text, ok := part.(*canvas.Text); ok {
			words = append(words, text.Text)
		}
	}
	return strings.TrimSpace(strings.Join(words, " "))
}
