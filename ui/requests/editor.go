package requests

import (
	"cmp"
	"net/http"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/widgets"
)

// longestEditable is the most text that an entry holds without freezing.
const longestEditable = 16 << 10

// mostRows is how far a field grows for a text of many lines, such as a browser's headers.
const mostRows = 6

// veiledField is a field that shows the text it is given with the credentials
// hidden, and gives it back whole.
type veiledField struct {
	*widgets.Field
	hide        func(string) string
	placeholder string
	rows        int // the fewest that it shows; 0 for a single line
	veil        veil
}

func newVeiledField(placeholder string, hide func(string) string, check func(string) error) *veiledField {
	f := &veiledField{hide: hide, placeholder: placeholder}
	f.Field = widgets.NewField("", func(text string) error {
		plain, err := f.veil.lift(text)
		if err != nil {
			return err
		}
		return check(plain)
	})
	return f
}

func (f *veiledField) multiLine(rows int) *veiledField {
	f.Entry.MultiLine, f.Entry.TextStyle.Monospace, f.Entry.Wrapping = true, true, fyne.TextWrapWord
	f.rows = rows
	f.Entry.SetMinRowsVisible(rows)
	return f
}

func (f *veiledField) set(plain string) {
	f.veil, f.Entry.PlaceHolder = veil{plain: plain}, lang.L("Too long to edit here, or not text; it is sent as it was.")
	if len(plain) <= longestEditable && utf8.ValidString(plain) {
		f.veil, f.Entry.PlaceHolder = newVeil(plain, f.hide), f.placeholder
	}
	if f.rows > 0 {
		f.Entry.SetMinRowsVisible(max(f.rows, min(strings.Count(f.veil.shown, "\n")+1, mostRows)))
	}
	f.SetText(f.veil.shown)
}

// plain returns the text to send. It is empty while the field has an error.
func (f *veiledField) plain() string {
	plain, _ := f.veil.lift(f.Text())
	return plain
}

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
		url: newTextField(lang.L("/transfer for the demo bank, or https://your.service/path"), httpcmd.CheckURL),
		headers: newTextField(lang.L("Name: value"), func(text string) error {
			return checkHeaders(strings.Split(text, "\n"))
		}).multiLine(rows),
	}
	e.body = newTextField(lang.L("None"), func(string) error {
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
	parts := container.NewHSplit(labelled(lang.L("Body"), e.body), labelled(lang.L("Headers"), e.headers))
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
