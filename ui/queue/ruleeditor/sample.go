package ruleeditor

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/ui/widgets"
)

// samplePane shows what the rules make of a request that the user describes.
type samplePane struct {
	content        fyne.CanvasObject
	class, reasons *widget.Label
	rules          *rules.Rules // nil while they are wrong

	method, target, client, key, destination, headers, columns, waited *widgets.Field
}

func newSamplePane() *samplePane {
	p := &samplePane{class: widgets.Heading(""), reasons: widgets.Paragraph("")}
	form := container.New(layout.NewFormLayout())
	field := func(label, text, hint string, check func(string) error) *widgets.Field {
		f := widgets.NewField(text, check)
		f.Entry.PlaceHolder, f.OnChanged = hint, p.show
		form.Objects = append(form.Objects, widget.NewLabel(label), f)
		return f
	}
	p.method = field("Method", http.MethodPost, "", anyText)
	p.target = field("URL", "/transfer", "", anyText)
	p.client = field("Client", "198.18.0.7", "", errorOf(parseAddress))
	p.key = field("Verified key", "", "none", anyText)
	p.destination = field("Destination", "", "198.18.1.1:443", errorOf(parseAddress))
	p.headers = field("Headers", "", "Cookie: sid=7 | X-Plugin: shop", errorOf(parseHeaders))
	p.columns = field("Columns", "", "plan=gold | region=north", errorOf(parseColumns))
	p.waited = field("Waited", "10ms", "", errorOf(parseWait))
	// The answer changes its height at a keystroke, so above the form it would move the fields.
	p.content = container.NewBorder(nil, container.NewVBox(widget.NewSeparator(), p.class, p.reasons), nil, nil, container.NewVScroll(form))
	return p
}

func anyText(string) error { return nil }

func errorOf[T any](parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		_, err := parse(text)
		return err
	}
}

func (p *samplePane) setRules(r *rules.Rules) {
	p.rules = r
	p.show()
}

func (p *samplePane) show() {
	class, reasons := "No class", "Correct the rules first."
	if request, waited, err := p.request(); err != nil {
		reasons = "Correct the marked field first."
	} else if p.rules != nil {
		class, reasons = explain(p.rules, request, waited)
	}
	p.class.SetText(class)
	p.reasons.SetText(reasons)
	p.content.Refresh()
}

func (p *samplePane) request() (*rules.Request, time.Duration, error) {
	client, badClient := parseAddress(p.client.Text())
	destination, badDestination := parseAddress(p.destination.Text())
	header, badHeader := parseHeaders(p.headers.Text())
	columns, badColumns := parseColumns(p.columns.Text())
	waited, badWait := parseWait(p.waited.Text())
	request := &rules.Request{
		Client: client.Addr(), Destination: destination, Header: header, Host: header.Get("Host"),
		Method: strings.ToUpper(strings.TrimSpace(p.method.Text())),
		Target: strings.TrimSpace(p.target.Text()), Key: strings.TrimSpace(p.key.Text()),
	}
	if full, err := url.Parse(request.Target); err == nil && full.Scheme != "" {
		request.Host = full.Host
	}
	for _, column := range columns {
		request.Columns, request.Values = append(request.Columns, column.name), append(request.Values, column.value)
	}
	return request, waited, errors.Join(badClient, badDestination, badHeader, badColumns, badWait)
}

// explain says which class a request is in, and gives the rules and the sum behind that.
func explain(r *rules.Rules, request *rules.Request, waited time.Duration) (heading, reasons string) {
	class, weights := r.Classes()[r.Classify(request)], r.Weights()
	content, session := r.Matching(request)
	return fmt.Sprintf("Class %s", view.Printable(class.Name)), strings.Join([]string{
		"Content:" + " " + describe(content),
		"Session:" + " " + describe(session),
		fmt.Sprintf("Priority: %g × %g + %g × %g + %g × %g ms = %.3f", weights.Content, class.Content,
			weights.Session, class.Session, weights.Wait, scheduling.Milliseconds(waited), weights.Priority(class, waited).Total()),
	}, "\n")
}

func describe(matching []rules.Rule) string {
	if len(matching) == 0 {
		return "no rule matches, so level 0."
	}
	text := fmt.Sprintf("%q matches, so level %g.", matching[0].Name, matching[0].Level)
	for _, later := range matching[1:min(len(matching), 4)] {
		text += " " + fmt.Sprintf("%q matches too, but comes later.", later.Name)
	}
	return text
}

// parseAddress reads an address with or without a port, or nothing.
func parseAddress(text string) (netip.AddrPort, error) {
	text = strings.TrimSpace(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil || text == "" {
		return withPort, nil
	}
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.AddrPortFrom(address, 0), nil
	}
	return netip.AddrPort{}, errors.New("Not an IP address.")
}

func parseWait(text string) (time.Duration, error) {
	waited, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || waited < 0 {
		return 0, errors.New("Write a time such as 10ms.")
	}
	return waited, nil
}

func parseHeaders(text string) (http.Header, error) {
	pairs, err := parsePairs(text, ":")
	header := http.Header{}
	for _, p := range pairs {
		header.Add(p.name, p.value)
	}
	return header, err
}

func parseColumns(text string) ([]pair, error) { return parsePairs(text, "=") }
