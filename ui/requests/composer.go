package requests

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/gateway/bank"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

const (
	methodPref = "requests.method"
	pathPref   = "requests.path"
	bodyPref   = "requests.body"
	keyPref    = "requests.key"

	// longestEditable is the most text that an entry holds without freezing.
	longestEditable = 16 << 10
)

type example struct {
	title, method, path, body string
}

func examples() []example {
	return []example{
		{lang.L("Move 10 to savings"), http.MethodPost, "/transfer", bank.ExampleTransfer},
		{lang.L("Move 10 back"), http.MethodPost, "/transfer", `{"from": "savings", "to": "checking", "amount": 10}`},
		{lang.L("Read the accounts"), http.MethodGet, "/accounts", ""},
		{lang.L("Read the statement"), http.MethodGet, "/statement", ""},
		{lang.L("Ping"), http.MethodGet, "/ping", ""},
	}
}

// composer is the form in which a request is written.
type composer struct {
	desk     *desk.Desk
	content  fyne.CanvasObject
	examples *widget.Select

	method, key  *widget.Select
	url, headers *widgets.Field
	body         *widget.Entry
	longBody     string // stands in for an empty entry, when a body is too long to edit
	keyFile      string // a lesson's key set, where it names one
}

func newComposer(d *desk.Desk, changed, submit func()) *composer {
	c := &composer{desk: d, key: widget.NewSelect(nil, nil), body: widget.NewEntry()}
	c.method = widget.NewSelect([]string{
		http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodHead, http.MethodOptions,
	}, nil)
	c.method.PlaceHolder, c.key.PlaceHolder = http.MethodOptions, lang.L("(no key yet)") // they set the widths
	c.url = widgets.NewField("/", httpcmd.CheckURL)
	c.url.Entry.PlaceHolder = lang.L("/transfer for the demo bank, or https://your.service/path")
	c.url.Entry.OnSubmitted = func(string) { submit() }
	c.headers = widgets.NewField("", func(text string) error {
		_, err := httpcmd.ParseHeaders(strings.Split(text, "\n"))
		return err
	})
	c.headers.Entry.PlaceHolder = lang.L("Name: value")
	c.url.OnChanged, c.headers.OnChanged = changed, changed
	for _, entry := range []*widget.Entry{c.headers.Entry, c.body} {
		entry.MultiLine, entry.TextStyle.Monospace, entry.Wrapping = true, true, fyne.TextWrapBreak
		entry.SetMinRowsVisible(2)
	}
	c.examples = c.newExamples(changed)
	c.content = c.layOut()

	first := examples()[0]
	c.set(history.Draft{
		Method: d.Prefs.StringWithFallback(methodPref, first.method),
		URL:    d.Prefs.StringWithFallback(pathPref, first.path),
		Body:   d.Prefs.StringWithFallback(bodyPref, first.body),
		KeyID:  d.Prefs.String(keyPref),
	})
	return c
}

func (c *composer) layOut() fyne.CanvasObject {
	newKey := widgets.NewButton(func(text string) { c.desk.Status(text) }, "", theme.ContentAddIcon(), lang.L("Make a new key."), c.askForKey)
	signing := container.NewHBox(widget.NewLabel(lang.L("Key")), c.key, newKey)
	target := container.NewBorder(nil, nil, container.NewVBox(c.method), container.NewVBox(signing), c.url)
	labelled := func(label string, field fyne.CanvasObject) fyne.CanvasObject {
		return container.NewBorder(nil, nil, widget.NewLabel(label), nil, field)
	}
	parts := container.NewHSplit(labelled(lang.L("Body"), container.NewVBox(c.body)), labelled(lang.L("Headers"), c.headers))
	parts.Offset = 0.58
	return container.NewPadded(container.NewVBox(target, parts))
}

func (c *composer) newExamples(changed func()) *widget.Select {
	menu := &widget.Select{PlaceHolder: lang.L("Example requests")}
	for _, e := range examples() {
		menu.Options = append(menu.Options, e.title)
	}
	menu.OnChanged = func(title string) {
		if title != "" {
			e := examples()[menu.SelectedIndex()]
			c.set(history.Draft{Method: e.method, URL: e.path, Body: e.body, KeyFile: c.keyFile, KeyID: c.key.Selected})
			menu.ClearSelected()
			changed()
		}
	}
	return menu
}

func (c *composer) draft() history.Draft {
	return history.Draft{
		Method: c.method.Selected, URL: strings.TrimSpace(c.url.Text()), Headers: strings.Split(c.headers.Text(), "\n"),
		Body: cmp.Or(c.body.Text, c.longBody), KeyFile: c.keyFile, KeyID: c.key.Selected,
	}
}

func (c *composer) set(draft history.Draft) {
	if !slices.Contains(c.method.Options, draft.Method) {
		c.method.SetOptions(append(c.method.Options, draft.Method))
	}
	c.method.SetSelected(draft.Method)
	c.url.SetText(draft.URL)
	c.headers.SetText(strings.Join(draft.Headers, "\n"))
	c.longBody, c.body.PlaceHolder = "", lang.L("None")
	if len(draft.Body) > longestEditable {
		c.longBody, c.body.PlaceHolder = draft.Body, lang.L("Too long to edit here; it is sent as it was.")
		draft.Body = ""
	}
	c.body.SetText(draft.Body)
	c.chooseKey(draft.KeyFile, draft.KeyID)
}

// err says why the draft cannot be sent, if it cannot.
func (c *composer) err() error { return cmp.Or(c.url.Err(), c.headers.Err()) }

// remember keeps a request to the demo bank for the next start. Headers, and
// requests to other servers, may hold credentials, and preferences are not private.
func (c *composer) remember() {
	draft := c.draft()
	c.desk.Prefs.SetString(keyPref, draft.KeyID)
	if draft.ForEmbedded() {
		c.desk.Prefs.SetString(methodPref, draft.Method)
		c.desk.Prefs.SetString(pathPref, draft.URL)
		c.desk.Prefs.SetString(bodyPref, draft.Body)
	}
}

// listKeys reads the key set again, since a command may have added to it.
func (c *composer) listKeys() { c.chooseKey(c.keyFile, c.key.Selected) }

// chooseKey selects a key of a set, or the set's first if it has no such key.
func (c *composer) chooseKey(file, id string) {
	ids, err := httpcmd.SigningKeys(c.desk.Env, file)
	if err != nil {
		c.desk.Status(err.Error())
	}
	c.keyFile, c.key.Options, c.key.Selected = file, ids, ""
	if len(ids) > 0 {
		c.key.Selected = ids[max(slices.Index(ids, id), 0)]
	}
	c.key.Refresh()
}

func (c *composer) askForKey() {
	name := widget.NewEntry()
	name.Validator = func(id string) error {
		if strings.TrimSpace(id) == "" {
			return errors.New(lang.L("give the key a name"))
		}
		return nil
	}
	algorithm := widget.NewSelect([]string{string(security.HMACSHA256), string(security.Ed25519), string(security.ECDSAP256)}, nil)
	algorithm.SetSelectedIndex(0)
	box := dialog.NewForm(lang.L("New key"), lang.L("Make"), lang.L("Cancel"), []*widget.FormItem{
		widget.NewFormItem(lang.L("Name"), name),
		widget.NewFormItem(lang.L("Algorithm"), algorithm),
	}, func(confirmed bool) {
		if confirmed {
			c.makeKey(strings.TrimSpace(name.Text), algorithm.Selected)
		}
	}, c.desk.Window)
	name.OnSubmitted = func(string) { box.Submit() }
	box.Resize(fyne.NewSize(420, 0))
	box.Show()
	c.desk.Window.Canvas().Focus(name)
}

func (c *composer) makeKey(id, algorithm string) {
	line := []string{"http", "keygen", "--alg=" + algorithm}
	if c.keyFile != "" {
		line = append(line, "--keys="+c.keyFile)
	}
	c.desk.Run(append(line, "--", id), func(outcome command.Outcome) {
		if outcome.Err == nil {
			c.chooseKey(c.keyFile, id)
			c.desk.Status(outcome.Result.View().Sentence)
		}
	})
}
