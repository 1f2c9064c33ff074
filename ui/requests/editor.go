package requests

import (
	"cmp"
	"net/http"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/widgets"
)

// editor is the fields of a request: its method, URL, headers and body.
type editor struct {
	method             *widgets.Select
	url, headers, body *textField
	incomplete         bool // the body is an imported part of one, and has not been edited since
}

// newEditor returns an editor whose headers and body are rows lines high.
func newEditor(rows int, checkHeaders func(lines []string) error, changed func()) *editor {
	e := &editor{
		method: newMenu(http.MethodOptions,
			http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodHead, http.MethodOptions),
		url: newTextField("/transfer for the demo bank, or https://your.service/path", httpcmd.CheckURL),
		headers: newTextField("Name: value", func(text string) error {
			return checkHeaders(strings.Split(text, "\n"))
		}).multiLine(rows),
	}
	e.body = newTextField("None", func(string) error {
		if e.incomplete {
			return httpcmd.ErrIncomplete
		}
		return nil
	}).multiLine(rows)
	e.method.OnChanged = func(string) { changed() }
	e.url.OnChanged, e.headers.OnChanged = changed, changed
	e.body.OnChanged = func() {
		if e.incomplete {
			e.incomplete = false
			e.body.Mark()
		}
		changed()
	}
	return e
}

// rows lays the fields out in two rows. corner, if any, ends the first.
func (e *editor) rows(corner fyne.CanvasObject) fyne.CanvasObject {
	parts := container.NewHSplit(labelled("Body", e.body), labelled("Headers", e.headers))
	parts.Offset = 0.58
	return container.NewVBox(across(container.NewVBox(e.method), e.url, corner), parts)
}

func checkDraftHeaders(lines []string) error {
	_, err := httpcmd.ParseHeaders(lines)
	return err
}

func (e *editor) set(draft history.Draft) {
	choose(e.method, draft.Method)
	e.url.set(draft.URL)
	e.headers.set(strings.Join(draft.Headers, "\n"))
	e.incomplete = draft.Incomplete
	e.body.set(draft.Body)
}

func (e *editor) draft() history.Draft {
	draft := history.Draft{
		Method: e.method.Selected, URL: strings.TrimSpace(e.url.plain()), Body: e.body.plain(), Incomplete: e.incomplete,
	}
	for header := range strings.Lines(e.headers.plain()) {
		if header = strings.TrimSpace(header); header != "" {
			draft.Headers = append(draft.Headers, header)
		}
	}
	return draft
}

// err says why the request cannot be sent, if it cannot.
func (e *editor) err() error { return cmp.Or(e.url.Err(), e.headers.Err(), e.body.Err()) }
