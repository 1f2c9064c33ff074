package ui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

const (
	control = fyne.KeyModifierShortcutDefault
	shift   = fyne.KeyModifierShift
	alt     = fyne.KeyModifierAlt
)

// item returns a menu item, which is disabled if it has nothing to do.
func item(label string, do func()) *fyne.MenuItem {
	if do == nil {
		return &fyne.MenuItem{Label: label, Action: func() {}, Disabled: true}
	}
	return fyne.NewMenuItem(label, do)
}

// keyed gives an item a shortcut. On a menu item it works even while an entry has the focus.
func keyed(item *fyne.MenuItem, modifier fyne.KeyModifier, key fyne.KeyName) *fyne.MenuItem {
	item.Shortcut = &desktop.CustomShortcut{KeyName: key, Modifier: modifier}
	return item
}

func (s *Shell) showMenus() {
	menus := s.menus()
	for _, menu := range menus.Items {
		widgets.SpellKeys(menu)
	}
	s.window.SetMainMenu(menus)
}

func (s *Shell) menus() *fyne.MainMenu {
	tab := s.front().current().tab
	menus := fyne.NewMainMenu(s.fileMenu(tab), s.editMenu(tab), s.viewMenu(), s.lessonMenu(),
		s.helpMenu())
	for _, menu := range menus.Items {
		for _, item := range menu.Items {
			s.yieldToDialogs(item)
		}
	}
	return menus
}

// yieldToDialogs keeps an item's shortcut from acting behind a dialog. There
// Ctrl+W closes the dialog instead, and the keys that move the focus act within it.
func (s *Shell) yieldToDialogs(item *fyne.MenuItem) {
	shortcut, ok := item.Shortcut.(*desktop.CustomShortcut)
	if !ok || item.IsQuit || slices.Contains([]fyne.KeyName{fyne.KeyTab, fyne.KeyPageDown, fyne.KeyPageUp}, shortcut.KeyName) {
		return
	}
	do := item.Action
	item.Action = func() {
		if !s.inDialog() {
			do()
		} else if shortcut.KeyName == fyne.KeyW {
			widgets.DismissDialog()
		}
	}
}

func (s *Shell) inDialog() bool { return s.window.Canvas().Overlays().Top() != nil }

func (s *Shell) fileMenu(tab desk.Tab) *fyne.Menu {
	var blank, save, saveAs func()
	if editor, ok := tab.(desk.Editor); ok {
		blank, save, saveAs = editor.New, func() { editor.Save(func() {}) }, func() { editor.SaveAs(func() {}) }
	}
	recent := item("Open recent", nil)
	if paths := s.prefs.StringList(recentKey); len(paths) > 0 {
		recent = &fyne.MenuItem{Label: recent.Label, ChildMenu: fyne.NewMenu("")}
		for _, path := range paths {
			recent.ChildMenu.Items = append(recent.ChildMenu.Items, item(view.Printable(path), func() { s.open(path) }))
		}
	}
	quit := keyed(item("Quit", s.quit), control, fyne.KeyQ)
	quit.IsQuit = true
	menu := fyne.NewMenu("File",
		keyed(item("New", blank), control, fyne.KeyN),
		keyed(item("Open…", tab.Browse), control, fyne.KeyO),
		recent,
		keyed(item("Save", save), control, fyne.KeyS),
		keyed(item("Save as…", saveAs), control|shift, fyne.KeyS),
		fyne.NewMenuItemSeparator(),
		item("Save what you have done as a scenario…", s.saveRecording),
	)
	menu.Items = append(append(menu.Items, s.exportItems()...), fyne.NewMenuItemSeparator(), quit)
	return menu
}

func (s *Shell) editMenu(tab desk.Tab) *fyne.Menu {
	var undo, redo func()
	if editor, ok := tab.(desk.Editor); ok {
		undo, redo = editor.Undo, editor.Redo
	}
	items := []*fyne.MenuItem{
		{Label: "Undo", Shortcut: &fyne.ShortcutUndo{}, Action: undo},
		{Label: "Redo", Shortcut: &fyne.ShortcutRedo{}, Action: redo},
	}
	if extender, ok := tab.(desk.Extender); ok {
		items = append(items, extender.EditItems()...)
	}
	for _, item := range items {
		s.yieldToTyping(item)
	}
	return fyne.NewMenu("Edit", append(items,
		fyne.NewMenuItemSeparator(),
		keyed(item("Run", tab.Primary), control, fyne.KeyReturn),
		keyed(item("Copy as command", s.copyCommand), control|shift, fyne.KeyC),
	)...)
}

// yieldToTyping sends a shortcut that entries know, such as Undo, to the text
// that is being typed, if any, and else to the document.
func (s *Shell) yieldToTyping(item *fyne.MenuItem) {
	if _, custom := item.Shortcut.(*desktop.CustomShortcut); custom || item.Shortcut == nil {
		return
	}
	do, shortcut := item.Action, item.Shortcut
	item.Action = func() {
		if entry, ok := s.window.Canvas().Focused().(widgets.Typable); ok {
			entry.TypedShortcut(shortcut)
		} else if do != nil && !s.inDialog() {
			do()
		}
	}
}

func (s *Shell) viewMenu() *fyne.Menu {
	menu, b := fyne.NewMenu("View"), s.front()
	for i, p := range b.slots {
		menu.Items = append(menu.Items, keyed(item(p.title, func() { b.bringUp(p) }), control, fyne.KeyName(strconv.Itoa(i+1))))
	}
	turn := func(by int) func() {
		return func() { widgets.TurnPages(s.window.Canvas(), b.current().tab.Turn, by) }
	}
	menu.Items = append(menu.Items, fyne.NewMenuItemSeparator(),
		keyed(item("Next page", turn(1)), control, fyne.KeyPageDown),
		keyed(item("Previous page", turn(-1)), control, fyne.KeyPageUp),
		// A field of several lines keeps Tab for itself.
		keyed(item("Next control", s.window.Canvas().FocusNext), fyne.KeyModifierControl, fyne.KeyTab),
		keyed(item("Previous control", s.window.Canvas().FocusPrevious), fyne.KeyModifierControl|shift, fyne.KeyTab),
	)
	option := func(label string, checked bool, set func()) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: checked, Action: func() { set(); s.applyTheme(); s.refresh() }}
	}
	shade := func(label string, shade desk.Shade) *fyne.MenuItem {
		return option(label, s.shade() == shade, func() { s.prefs.SetString(shadeKey, string(shade)) })
	}
	large := s.prefs.Bool(presentationKey)
	menu.Items = append(menu.Items, fyne.NewMenuItemSeparator(),
		shade("System theme", desk.System), shade("Light theme", desk.Light), shade("Dark theme", desk.Dark),
		fyne.NewMenuItemSeparator(),
		keyed(option("Presentation mode", large, func() { s.prefs.SetBool(presentationKey, !large) }), control|shift, fyne.KeyP),
	)
	return menu
}

func (s *Shell) lessonMenu() *fyne.Menu {
	var next, back, leave func()
	if s.lesson != nil {
		next, back, leave = s.lesson.next, s.lesson.back, s.closeLesson
	}
	return fyne.NewMenu("Lessons",
		keyed(item("Choose a lesson…", s.chooseLesson), control, fyne.KeyL),
		item("Open a scenario…", func() { s.own.desk.ChooseFile([]string{".toml"}, s.openLesson) }),
		fyne.NewMenuItemSeparator(),
		keyed(item("Next step", next), alt, fyne.KeyRight),
		keyed(item("Previous step", back), alt, fyne.KeyLeft),
		keyed(item("Close the lesson", leave), control, fyne.KeyW),
	)
}

func (s *Shell) copyCommand() {
	if last, ok := s.lastResult(); ok {
		s.copy(last)
	}
}

func (s *Shell) copy(last command.Outcome) {
	line := last.Masked().String()
	s.app.Clipboard().SetContent(line)
	s.status.say("Copied: " + line)
}
