package requests

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
)

// exchange is one copy of a request, with its answer.
type exchange struct {
	delivery *httpcmd.Delivery
	copy     int
}

func (e exchange) response() httpcmd.Response { return e.delivery.Responses[e.copy] }

// alone returns the delivery as if this had been its only copy.
func (e exchange) alone() *httpcmd.Delivery {
	alone := *e.delivery
	alone.Responses = []httpcmd.Response{e.response()}
	return &alone
}

// bodyText returns the response's body, indented if it is JSON of modest size.
func (e exchange) bodyText() string {
	const indentedUpTo = 64 << 10 // deep nesting grows by its square when indented
	body := e.response().Body
	var indented bytes.Buffer
	if len(body) <= indentedUpTo && json.Indent(&indented, []byte(body), "", "  ") == nil {
		return indented.String()
	}
	return body
}

// longestShown is the longest body in which credentials can be hidden without holding up the window.
const longestShown = 128 << 10

// requestText writes out a request as it goes on the wire, with its credentials hidden.
func requestText(entry history.Entry) string {
	if size := len(entry.Signed.Body); size > longestShown {
		short := *entry.Signed
		short.Body = fmt.Appendf(nil, lang.L("(A body of %s, too long to show here.)"), action.Count(size, "byte"))
		entry.Signed = &short
	}
	signed := entry.Masked()
	target, err := url.Parse(signed.URL)
	if err != nil {
		return err.Error()
	}
	lines := []string{signed.Method + " " + target.RequestURI(), "Host: " + cmp.Or(signed.Host, target.Host)}
	return strings.Join(slices.Concat(lines, history.HeaderLines(signed.Header), []string{"", string(signed.Body)}), "\n")
}
