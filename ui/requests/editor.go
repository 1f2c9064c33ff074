package requests

import (
	"net/http"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// requestFields are a request's method, URL, headers and body, in a form.
type requestFields struct {
	content            fyne.CanvasObject
	parts              *container.Split // the body and the headers
	method             string
	methods            *form.Field
	url, headers, body *textField
	partial            *string // an imported part of a body, which may not be sent as the whole
}

// newRequestFields makes the body and the headers at least so many rows high.
func newRequestFields(f *form.Form, rows int, checkHeaders func(lines []string) error) *requestFields {
	const methodWidth = 8
	r := &requestFields{method: http.MethodGet}
	r.methods = form.ChoiceOf(f, "Method", &r.method, including(&r.method, http.MethodGet, http.MethodPost,
		http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodHead, http.MethodOptions), itself).Unlabelled()
	r.url = newTextField(f, "URL", "/transfer for the demo bank, or https://your.service/path", 0, httpcmd.CheckURL)
	r.body = newTextField(f, "Body", "No body", rows, func(body string) error {
		if r.partial != nil && body == *r.partial {
			return httpcmd.ErrIncomplete
		}
		return nil
	})
	r.headers = newTextField(f, "Headers", "Headers, each as Name: value", rows, func(text string) error {
		return checkHeaders(strings.Split(text, "\n"))
	})
	r.parts = container.NewHSplit(r.body.Row, r.headers.Row)
	r.parts.Offset = 0.6
	r.content = container.NewVBox(widgets.Columns([]float32{methodWidth, 0}, r.methods.Row, r.url.Row), r.parts)
	return r
}

func (r *requestFields) set(draft history.Draft) {
	r.method, r.partial = draft.Method, nil
	if draft.Incomplete {
		r.partial = &draft.Body
	}
	r.methods.Show()
	r.url.set(draft.URL)
	r.headers.set(strings.Join(draft.Headers, "\n"))
	r.body.set(draft.Body)
	r.content.Refresh() // a field may have grown
}

func (r *requestFields) draft() history.Draft {
	draft := history.Draft{Method: r.method, URL: strings.TrimSpace(r.url.text()), Body: r.body.text()}
	draft.Incomplete = r.partial != nil && draft.Body == *r.partial
	for header := range strings.Lines(r.headers.text()) {
		if header = strings.TrimSpace(header); header != "" {
			draft.Headers = append(draft.Headers, header)
		}
	}
	return draft
}

// An editor is a page's request, with the key that signs it and the certificates to trust for it.
type editor struct {
	page      *page
	fields    *requestFields
	keys      *keyChooser
	caCert    string
	trust     *form.Field
	onChanged func()
}

func newEditor(p *page, first history.Draft) *editor {
	e := &editor{page: p, onChanged: func() {}}
	e.fields = newRequestFields(p.form, 2, func(lines []string) error {
		_, err := httpcmd.ParseHeaders(lines)
		return err
	})
	e.keys = newKeyChooser(p.desk, p.form)
	e.trust = form.Path(p.form, "Certificates", &e.caCert, form.Text().Like("The system's"), func(chosen func(string)) {
		p.desk.ChooseFile([]string{".pem", ".crt"}, chosen)
	}).Hint("Whom to trust for HTTPS, as a PEM file.")
	p.form.OnChanged = e.changed
	e.set(first)
	return e
}

func (e *editor) changed() {
	e.page.enable()
	e.onChanged()
}

// set shows a draft. One that names no key, as an imported one, keeps the one that is chosen.
func (e *editor) set(draft history.Draft) {
	e.fields.set(draft)
	e.keys.choose(draft.KeyFile, draft.KeyID)
	e.changed()
}

// setFlags shows the request of an action.
func (e *editor) setFlags(url, key string, flags httpcmd.RequestFlags) {
	draft := flags.Draft(url)
	draft.KeyID, e.caCert = key, flags.CACert
	e.trust.Show()
	e.set(draft)
}

func (e *editor) draft() history.Draft {
	draft := e.fields.draft()
	draft.KeyFile, draft.KeyID = e.keys.file, e.keys.id
	return draft
}

// flags returns the request as an action takes it.
func (e *editor) flags() (url, key string, flags httpcmd.RequestFlags) {
	draft := e.draft()
	flags = httpcmd.FlagsFor(draft)
	flags.CACert = strings.TrimSpace(e.caCert)
	return draft.URL, draft.KeyID, flags
}

// more returns a page's folded settings: how its request is signed, then the server's.
func (e *editor) more() fyne.CanvasObject {
	rows := []fyne.CanvasObject{e.keys.field.Row, e.keys.create, e.trust.Row}
	return frame.NewMore(append(rows, e.page.server.more...)...).Content
}

// consoleButton returns the button with which another page takes over the console's request.
func consoleButton(d *desk.Desk, take func()) *widgets.Button {
	return newButton(d, "Use the console's request",
		"Copy the request from the console, such as one that you imported.", take)
}
