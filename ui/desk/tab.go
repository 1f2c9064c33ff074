package desk

import (
	"image"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/command"
)

// Tab is one lab's part of the window. It is made when it is first shown. All
// its methods are called on the window's goroutine.
//
// On a lesson's desk ([Desk.InLesson]) a tab starts quietly: it runs nothing by
// itself, and reaches files only through the desk's Env, which changes with each step.
type Tab interface {
	Opener

	Content() fyne.CanvasObject

	// Show presents a result that was made elsewhere, such as by a lesson's
	// step, and sets the controls to match its action. It runs no command.
	Show(command.Outcome)

	// SetShown says whether the user can see the tab. A hidden one draws nothing.
	SetShown(bool)

	// Primary presses the tab's primary button.
	Primary()

	// Turn goes on by one page, or with -1 back.
	Turn(by int)

	// Outcome returns the result of the page in front, which may be none.
	Outcome() command.Outcome

	// Close stops whatever the tab has running.
	Close()
}

// Opener opens files or folders.
type Opener interface {
	// Browse asks the user what to open.
	Browse()
	// Open shows a dropped, recent or named path, and reports any failure to the user.
	Open(path string)
}

// Editor is a tab with a document that the user changes and saves.
type Editor interface {
	New()
	Undo()
	Redo()
	Document
}

// Document is the part of an [Editor] that saves.
type Document interface {
	Unsaved() bool
	// DocumentName names the document within a sentence.
	DocumentName() string
	// Save and SaveAs call saved once the document is on disk, and not at all otherwise.
	Save(saved func())
	SaveAs(saved func())
	// Discard is told that the user has given up the unsaved changes, so that
	// they need not outlive the program.
	Discard()
}

// Extender is a tab with items of its own for the Edit menu, where their
// shortcuts work whatever has the focus.
type Extender interface {
	EditItems() []*fyne.MenuItem
}

// Pictured is a tab whose main view can be exported.
type Pictured interface {
	// Picture returns nil on a page that has none, which is then exported as it looks.
	Picture() image.Image
}
