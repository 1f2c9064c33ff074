package ui

import (
	"path/filepath"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/marking"
	"github.com/trustbench/trustbench/ui/recording"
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

// menuBar builds the window's menus, whose items depend on the tab in front.
type menuBar struct {
	desk    *desk.Desk // the user's
	tabs    *tabArea
	lessons *lessonRunner
	export  *exporter
	look    appearance
	open    func(path string)
	quit    func()

	recording *recording.Dialog
	marking   *marking.Dialogs

	barless []fyne.Shortcut // that the canvas has while there is no bar
}

// refresh brings the menus up to date with the tab in front, and clears the status line.
func (m *menuBar) refresh() {
	m.show()
	m.desk.Status("")
}

func (m *menuBar) show() {
	menus, window := m.build(), m.desk.Window
	canvas, hadBar := window.Canvas(), window.MainMenu() != nil
	for _, shortcut := range m.barless {
		canvas.RemoveShortcut(shortcut)
	}
	m.barless = nil
	if !m.tabs.staged() {
		for _, menu := range menus.Items {
			widgets.SpellKeys(menu)
		}
		window.SetMainMenu(menus)
	} else {
		window.SetMainMenu(nil) // a stage has the window to itself
		m.keepKeys(menus)
	}
	if hadBar == m.tabs.staged() {
		window.SetContent(window.Content()) // Fyne does not move it when the bar comes or goes
	}
}

// keepKeys makes the shortcuts of menus work without their bar.
func (m *menuBar) keepKeys(menus *fyne.MainMenu) {
	for _, menu := range menus.Items {
		for _, item := range menu.Items {
			if item.Shortcut != nil {
				m.desk.Window.Canvas().AddShortcut(item.Shortcut, func(fyne.Shortcut) { item.Action() })
				m.barless = append(m.barless, item.Shortcut)
			}
		}
	}
}

// addRecent puts a path at the head of the recent files.
func (m *menuBar) addRecent(path string) {
	const kept = 8
	if path, err := filepath.Abs(path); err == nil {
		others := slices.Clone(m.desk.Prefs.StringList(recentKey))
		others = slices.DeleteFunc(others, func(other string) bool { return other == path })
		m.desk.Prefs.SetStringList(recentKey, append([]string{path}, others[:min(len(others), kept-1)]...))
		m.show()
	}
}

func (m *menuBar) build() *fyne.MainMenu {
	menus := fyne.NewMainMenu(m.stageMenu(), m.lessonMenu(), m.helpMenu())
	if tab := m.tabs.front().current().tab; !m.tabs.staged() {
		menus = fyne.NewMainMenu(m.fileMenu(tab), m.editMenu(tab), m.viewMenu(), m.lessonMenu(), m.helpMenu())
	}
	for _, menu := range menus.Items {
		for _, item := range menu.Items {
			m.yieldToDialogs(item)
		}
	}
	return menus
}

// yieldToDialogs keeps an item's shortcut from acting behind a dialog. There
// Ctrl+W closes the dialog instead, and the keys that move the focus act within it.
func (m *menuBar) yieldToDialogs(item *fyne.MenuItem) {
	shortcut, ok := item.Shortcut.(*desktop.CustomShortcut)
	focusKeys := []fyne.KeyName{fyne.KeyTab, fyne.KeyPageDown, fyne.KeyPageUp}
	if !ok || item.IsQuit || slices.Contains(focusKeys, shortcut.KeyName) {
		return
	}
	do := item.Action
	item.Action = func() {
		if !m.inDialog() {
			do()
		} else if shortcut.KeyName == fyne.KeyW {
			widgets.DismissDialog()
		}
	}
}

func (m *menuBar) inDialog() bool { return m.desk.Window.Canvas().Overlays().Top() != nil }

// stageMenu has the keys that need no tab.
func (m *menuBar) stageMenu() *fyne.Menu {
	return fyne.NewMenu("Stage",
		keyed(item("Export a report of this result…", m.export.reportResult), control, fyne.KeyE),
		keyed(item("Copy as command", m.export.copyCommand), control|shift, fyne.KeyC),
		m.fullScreenItem(), m.quitItem(),
	)
}

func (m *menuBar) quitItem() *fyne.MenuItem {
	quit := keyed(item("Quit", m.quit), control, fyne.KeyQ)
	quit.IsQuit = true
	return quit
}

func (m *menuBar) fullScreenItem() *fyne.MenuItem {
	window := m.desk.Window
	return keyed(item("Full screen", func() { window.SetFullScreen(!window.FullScreen()) }), control|shift, fyne.KeyF)
}

func (m *menuBar) fileMenu(tab desk.Tab) *fyne.Menu {
	var blank, save, saveAs func()
	if editor, ok := tab.(desk.Editor); ok {
		blank, save, saveAs = editor.New, func() { editor.Save(func() {}) }, func() { editor.SaveAs(func() {}) }
	}
	recent := item("Open recent", nil)
	if paths := m.desk.Prefs.StringList(recentKey); len(paths) > 0 {
		recent = &fyne.MenuItem{Label: recent.Label, ChildMenu: fyne.NewMenu("")}
		for _, path := range paths {
			recent.ChildMenu.Items = append(recent.ChildMenu.Items, item(view.Printable(path), func() { m.open(path) }))
		}
	}
	whole := item("Export a report of what you have done…", m.export.reportRecording)
	if m.tabs.lesson != nil {
		whole = item("Export a report of this lesson…", m.export.reportLesson)
	}
	return fyne.NewMenu("File",
		keyed(item("New", blank), control, fyne.KeyN),
		keyed(item("Open…", tab.Browse), control, fyne.KeyO),
		recent,
		keyed(item("Save", save), control, fyne.KeyS),
		keyed(item("Save as…", saveAs), control|shift, fyne.KeyS),
		fyne.NewMenuItemSeparator(),
		item("Save what you have done as a scenario…", m.recording.Show),
		item("Export a picture…", m.export.picture),
		item("Export a table as CSV…", m.export.table),
		keyed(item("Export a report of this result…", m.export.reportResult), control, fyne.KeyE),
		whole,
		fyne.NewMenuItemSeparator(),
		m.quitItem(),
	)
}

func (m *menuBar) editMenu(tab desk.Tab) *fyne.Menu {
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
		m.yieldToTyping(item)
	}
	return fyne.NewMenu("Edit", append(items,
		fyne.NewMenuItemSeparator(),
		keyed(item("Run", tab.Primary), control, fyne.KeyReturn),
		keyed(item("Copy as command", m.export.copyCommand), control|shift, fyne.KeyC),
	)...)
}

// yieldToTyping sends a shortcut that entries know, such as Undo, to the text
// that is being typed, if any, and else to the document.
func (m *menuBar) yieldToTyping(item *fyne.MenuItem) {
	if _, custom := item.Shortcut.(*desktop.CustomShortcut); custom || item.Shortcut == nil {
		return
	}
	do, shortcut := item.Action, item.Shortcut
	item.Action = func() {
		if entry, ok := m.desk.Window.Canvas().Focused().(widgets.Typable); ok {
			entry.TypedShortcut(shortcut)
		} else if do != nil && !m.inDialog() {
			do()
		}
	}
}

func (m *menuBar) viewMenu() *fyne.Menu {
	menu, tabs, canvas := fyne.NewMenu("View"), m.tabs.front(), m.desk.Window.Canvas()
	for i, p := range tabs.slots {
		key := fyne.KeyName(strconv.Itoa(i + 1))
		menu.Items = append(menu.Items, keyed(item(p.title, func() { tabs.bringUp(p) }), control, key))
	}
	turn := func(by int) func() {
		return func() { widgets.TurnPages(canvas, tabs.current().tab.Turn, by) }
	}
	menu.Items = append(menu.Items, fyne.NewMenuItemSeparator(),
		keyed(item("Next page", turn(1)), control, fyne.KeyPageDown),
		keyed(item("Previous page", turn(-1)), control, fyne.KeyPageUp),
		// A field of several lines keeps Tab for itself.
		keyed(item("Next control", canvas.FocusNext), fyne.KeyModifierControl, fyne.KeyTab),
		keyed(item("Previous control", canvas.FocusPrevious), fyne.KeyModifierControl|shift, fyne.KeyTab),
	)
	option := func(label string, checked bool, shade desk.Shade, presenting bool) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: checked, Action: func() {
			m.look.set(shade, presenting)
			m.refresh()
		}}
	}
	shade, presenting := m.look.shade(), m.look.presenting()
	menu.Items = append(menu.Items, fyne.NewMenuItemSeparator(),
		option("System theme", shade == desk.System, desk.System, presenting),
		option("Light theme", shade == desk.Light, desk.Light, presenting),
		option("Dark theme", shade == desk.Dark, desk.Dark, presenting),
		fyne.NewMenuItemSeparator(),
		keyed(option("Presentation mode", presenting, shade, !presenting), control|shift, fyne.KeyP),
		m.fullScreenItem(),
	)
	return menu
}

func (m *menuBar) lessonMenu() *fyne.Menu {
	var next, back, explore, handIn, again, leave func()
	if l := m.tabs.lesson; l != nil {
		next, back, explore = l.Next, l.Back, l.ToggleExplore
		handIn, again, leave = l.HandIn, l.StartAgain, m.lessons.close
	}
	return fyne.NewMenu("Lessons",
		keyed(item("Choose a lesson…", m.lessons.choose), control, fyne.KeyL),
		item("Open a scenario or homework…", func() { m.desk.ChooseFile([]string{".toml"}, m.lessons.open) }),
		fyne.NewMenuItemSeparator(),
		keyed(item("Next step", next), alt, fyne.KeyRight),
		keyed(item("Previous step", back), alt, fyne.KeyLeft),
		keyed(item("Explore, or back to the stage", explore), control|shift, fyne.KeyE),
		item("Hand in…", handIn),
		item("Start again", again),
		keyed(item("Close the lesson", leave), control, fyne.KeyW),
		fyne.NewMenuItemSeparator(),
		item("Make a lesson of what you have done…", m.recording.Show),
		item("Save a handout…", m.onOpenLesson(m.marking.Handout)),
		item("Make a students' copy…", m.onOpenLesson(m.marking.Pack)),
		item("Mark hand-ins…", m.onOpenLesson(m.marking.Mark)),
	)
}

// onOpenLesson has a dialog propose the lesson that is open, unless that is a students' copy.
func (m *menuBar) onOpenLesson(show func()) func() {
	return func() {
		if l := m.tabs.lesson; l != nil && !l.Packed {
			m.marking.Propose(l.Name)
		}
		show()
	}
}

func (m *menuBar) helpMenu() *fyne.Menu {
	return fyne.NewMenu("Help",
		keyed(item("Keyboard shortcuts", func() { showKeys(m.desk.Window, m.build()) }), control, fyne.KeyK),
		item("About Trustbench", func() { showAbout(m.desk) }),
	)
}
