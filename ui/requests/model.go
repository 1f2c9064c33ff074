package requests

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
)

// exchange is one copy of a request, with its answer.
type exchange struct {
	delivery *httpcmd.Delivery
	copy     int
}

func (e exchange) sent() history.Entry        { return e.delivery.Sent }
func (e exchange) response() httpcmd.Response { return e.delivery.Responses[e.copy] }

// model is the exchanges that the tab has seen, oldest first, and the one on show.
type model struct {
	exchanges []exchange
	at        int
}

// current returns the exchange on show, which is also the one that Replay repeats.
func (m *model) current() (exchange, bool) {
	if len(m.exchanges) == 0 {
		return exchange{}, false
	}
	return m.exchanges[m.at], true
}

// show puts a delivery's last exchange on show. One that was shown before, as
// by a lesson's Back, is not listed again.
func (m *model) show(delivery *httpcmd.Delivery) {
	last := exchange{delivery, len(delivery.Responses) - 1}
	if m.at = slices.Index(m.exchanges, last); m.at >= 0 {
		return
	}
	for i := range delivery.Responses {
		m.exchanges = append(m.exchanges, exchange{delivery, i})
	}
	m.at = len(m.exchanges) - 1
}

// sendLine returns the command that signs and sends a draft.
func sendLine(draft history.Draft) []string {
	line := []string{"http", "send", draft.URL, "--method=" + draft.Method}
	flag := func(name, value string) {
		if value != "" {
			line = append(line, "--"+name+"="+value)
		}
	}
	for _, header := range draft.Headers {
		flag("header", strings.TrimSpace(header))
	}
	flag("data", draft.Body)
	flag("keys", draft.KeyFile)
	flag("key", draft.KeyID)
	return line
}

// requestText writes out what was signed and sent.
func (e exchange) requestText() string {
	signed := e.sent().Signed
	target, err := url.Parse(signed.URL)
	if err != nil {
		return err.Error()
	}
	start := signed.Method + " " + target.RequestURI() + "\nHost: " + cmp.Or(signed.Host, target.Host) + "\n"
	return start + headerText(signed.Header) + "\n" + string(signed.Body)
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

// headerText lists headers by name. Credentials are hidden, since the window
// may be on a projector.
func headerText(header http.Header) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			switch name {
			case "Authorization", "Proxy-Authorization", "Cookie", "Set-Cookie", "X-Api-Key":
				value = "(hidden)"
			}
			text.WriteString(name + ": " + value + "\n")
		}
	}
	return text.String()
}
