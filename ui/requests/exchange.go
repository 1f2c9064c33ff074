package requests

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/internal/rawurl"
	"github.com/trustbench/trustbench/security/stage"
)

// exchange is one copy of a request, with its answer.
type exchange struct {
	action   action.Action // that sent it
	delivery *httpcmd.Delivery
	copy     int
}

func (e exchange) response() httpcmd.Response { return e.delivery.Responses[e.copy] }

// story returns what led up to the exchange, and how many of its events to show as done.
// The last copy of several is played with those before it.
func (e exchange) story() (story stage.Story, done int) {
	if e.copy == len(e.delivery.Responses)-1 {
		return e.delivery.Story()
	}
	return e.delivery.Only(e.copy).Story()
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

// longestShown is the longest body that can be masked without holding up the window.
const longestShown = 128 << 10

// requestText writes out a request as it goes on the wire.
func requestText(entry history.Entry, revealed bool) string {
	var note string
	if size := len(entry.Signed.Body); size > longestShown {
		note = fmt.Sprintf("(A body of %s, too long to show here.)", view.Count(size, "byte"))
		short := *entry.Signed
		short.Body, entry.Signed = nil, &short
	}
	wire := entry.Shown(revealed)
	target, err := rawurl.Parse(wire.URL)
	if err != nil {
		return mask.Message(err.Error())
	}
	lines := []string{wire.Method + " " + target.RequestURI(), "Host: " + cmp.Or(wire.Host, target.Host)}
	lines = append(lines, history.HeaderLines(wire.Header)...)
	return strings.Join(lines, "\n") + "\n\n" + string(wire.Body) + note
}
