package requests

import (
	"cmp"
	"net/http"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

const (
	methodPref = "requests.method"
	pathPref   = "requests.path"
	bodyPref   = "requests.body"
	keyPref    = "requests.key"
)

type example struct {
	title, method, path, body string
}

func examples() []example {
	return []example{
		{"Move 10 to savings", http.MethodPost, "/transfer", bank.ExampleTransfer},
		{"Move 10 back", http.MethodPost, "/transfer", `{"from": "savings", "to": "checking", "amount": 10}`},
		{"Read the accounts", http.MethodGet, "/accounts", ""},
		{"Read the statement", http.MethodGet, "/statement", ""},
		{"Ping", http.MethodGet, "/ping", ""},
	}
}

// composer is the form in which a request is written, with how it is signed.
type composer struct {
	*editor
	desk     *desk.Desk
	content  fyne.CanvasObject
	examples *widgets.Select

	scheme *widgets.Select
	key    *keyChooser
	skew   *skewSlider
}

func newComposer(d *desk.Desk, changed, submit func()) *composer {
	c := &composer{desk: d, scheme: newSchemeSelect(), skew: newSkewSlider(), key: newKeyChooser(d)}
	c.editor = newEditor(2, checkDraftHeaders, changed)
	c.url.Entry.OnSubmitted = func(string) { submit() }
	c.examples = c.newExamples(changed)
	c.content = c.layOut()

	first := examples()[0]
	c.set(consoleDraft.recall(d.Prefs, history.Draft{Method: first.method, URL: first.path, Body: first.body}))
	return c
}

func (c *composer) layOut() fyne.CanvasObject {
	newKey := newButton(c.desk, "", theme.ContentAddIcon(), "Make a new key.", c.key.askForKey)
	signing := container.NewHBox(labelled("Scheme", c.scheme), labelled("Key", c.key), newKey)
	return container.NewPadded(container.NewVBox(c.rows(container.NewVBox(c.examples)), across(signing, c.skew.content, nil)))
}

func (c *composer) newExamples(changed func()) *widgets.Select {
	menu := newMenu("Example requests")
	for _, e := range examples() {
		menu.Options = append(menu.Options, e.title)
	}
	menu.OnChanged = func(title string) {
		if title != "" {
			e := examples()[menu.SelectedIndex()]
			c.editor.set(history.Draft{Method: e.method, URL: e.path, Body: e.body})
			menu.ClearSelected()
			changed()
		}
	}
	return menu
}

func (c *composer) draft() history.Draft {
	draft := c.editor.draft()
	draft.KeyFile, draft.KeyID, draft.Scheme = c.key.file, c.key.Selected, c.scheme.Selected
	return draft
}

// set shows a draft. One that names no key or scheme, as an imported one, keeps those that are chosen.
func (c *composer) set(draft history.Draft) {
	c.editor.set(draft)
	c.key.choose(draft.KeyFile, draft.KeyID)
	choose(c.scheme, cmp.Or(draft.Scheme, c.scheme.Selected))
}

func (c *composer) remember() { consoleDraft.remember(c.desk.Prefs, c.draft()) }
