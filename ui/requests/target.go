package requests

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
)

// target is the request that a page makes many times over, with the key that signs it.
type target struct {
	*editor
	key     *keyChooser
	content fyne.CanvasObject
}

// newTarget opens on a draft, and gives the page a button that takes the console's instead.
func newTarget(p *page, first history.Draft, composed func() history.Draft) *target {
	t := &target{editor: newEditor(2, checkDraftHeaders, p.enable), key: newKeyChooser(p.desk)}
	t.url.Entry.OnSubmitted = func(string) { p.primary.Press() }
	t.content = t.rows(nil)
	t.set(first)
	p.toolbar.Add(newButton(p.desk, "Use the console's request", theme.ContentPasteIcon(),
		"Copy the request from the console, such as one that you imported.", func() {
			t.set(composed())
			p.enable()
		}))
	return t
}

func (t *target) set(draft history.Draft) {
	t.editor.set(draft)
	t.key.choose(draft.KeyFile, draft.KeyID)
}

// setFlags shows the request that a command's flags describe.
func (t *target) setFlags(url, key string, flags httpcmd.RequestFlags) {
	draft := flags.Draft(url)
	draft.KeyID = key
	t.set(draft)
}

// command starts a command line on the request.
func (t *target) command(name string) line {
	draft := t.draft()
	return line{"http", name, draft.URL}.withRequest(draft)
}
