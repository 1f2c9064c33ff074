package ruleeditor

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// samplePane shows what the rules make of a request that the user describes.
type samplePane struct {
	content        *fyne.Container
	form           *form.Form
	class, reasons *widget.Label
	rules          *rules.Rules // nil while they are wrong

	method, target, key string
	client, destination netip.AddrPort
	headers, columns    []pair
	waited              time.Duration
}

func newSamplePane() *samplePane {
	p := &samplePane{
		form: form.New(nil, ""), class: widgets.Heading(""), reasons: widgets.Paragraph(""),
		method: http.MethodPost, target: "/transfer",
		client: netip.MustParseAddrPort("198.18.0.7:0"), waited: 10 * time.Millisecond,
	}
	f := p.form
	main := []fyne.CanvasObject{
		form.Entry(f, "Method", &p.method, form.Text()).Row,
		form.Entry(f, "URL", &p.target, form.Text()).Row,
		form.Entry(f, "Client", &p.client, addressKind()).Row,
		form.Entry(f, "Verified key", &p.key, form.Text().Like("none")).Row,
	}
	more := frame.NewMore(
		form.Entry(f, "Destination", &p.destination, addressKind().Like("198.18.1.1:443")).Row,
		form.Entry(f, "Headers", &p.headers, pairsKind(":", "Cookie: sid=7 | X-Plugin: shop")).Row,
		form.Entry(f, "Columns", &p.columns, pairsKind("=", "plan=gold | region=north")).Row,
		form.Entry(f, "Waited", &p.waited, form.Span(0)).Row,
	)
	f.OnChanged = p.show
	// The answer changes its height at a keystroke, so above the form it would move the fields.
	p.content = container.NewVBox(append(main, more.Content, widget.NewSeparator(), p.class, p.reasons)...)
	return p
}

func (p *samplePane) setRules(r *rules.Rules) {
	p.rules = r
	p.show()
}

func (p *samplePane) show() {
	class, reasons := "No class", cmp.Or(p.form.Problem(), "Correct the rules first.")
	if p.rules != nil && p.form.Problem() == "" {
		class, reasons = explain(p.rules, p.request(), p.waited)
	}
	p.class.SetText(class)
	p.reasons.SetText(reasons)
	p.content.Refresh()
}

func (p *samplePane) request() *rules.Request {
	header := http.Header{}
	for _, h := range p.headers {
		header.Add(h.name, h.value)
	}
	request := &rules.Request{
		Client: p.client.Addr(), Destination: p.destination, Header: header, Host: header.Get("Host"),
		Method: strings.ToUpper(strings.TrimSpace(p.method)),
		Target: strings.TrimSpace(p.target), Key: strings.TrimSpace(p.key),
	}
	if full, err := url.Parse(request.Target); err == nil && full.Scheme != "" {
		request.Host = full.Host
	}
	for _, column := range p.columns {
		request.Columns, request.Values = append(request.Columns, column.name), append(request.Values, column.value)
	}
	return request
}

// explain says which class a request is in, and gives the rules and the sum behind that.
func explain(r *rules.Rules, request *rules.Request, waited time.Duration) (heading, reasons string) {
	class, weights := r.Classes()[r.Classify(request)], r.Weights()
	content, session := r.Matching(request)
	return fmt.Sprintf("Class %s", view.Printable(class.Name)), strings.Join([]string{
		"Content: " + describe(content),
		"Session: " + describe(session),
		fmt.Sprintf("Priority: %g × %g + %g × %g + %g × %g ms = %.3f", weights.Content, class.Content,
			weights.Session, class.Session, weights.Wait,
			scheduling.Milliseconds(waited), weights.Priority(class, waited).Total()),
	}, "\n")
}

func describe(matching []rules.Rule) string {
	if len(matching) == 0 {
		return "no rule matches, so level 0."
	}
	text := fmt.Sprintf("%q matches, so level %g.", matching[0].Name, matching[0].Level)
	if reserve := matching[0].Reserve; reserve > 0 {
		text += " It reserves " + view.Count(reserve, "worker") + "."
	}
	for _, later := range matching[1:min(len(matching), 4)] {
		text += fmt.Sprintf(" %q matches too, but comes later.", later.Name)
	}
	return text
}

// addressKind is an address with or without a port, or nothing.
func addressKind() form.Kind[netip.AddrPort] {
	return form.Optional(form.Kind[netip.AddrPort]{
		Parse: func(text string) (netip.AddrPort, error) {
			text = strings.TrimSpace(text)
			if withPort, err := netip.ParseAddrPort(text); err == nil {
				return withPort, nil
			}
			if address, err := netip.ParseAddr(text); err == nil {
				return netip.AddrPortFrom(address, 0), nil
			}
			return netip.AddrPort{}, errors.New("give an IP address")
		},
		Format: func(a netip.AddrPort) string {
			if a.Port() == 0 {
				return a.Addr().String()
			}
			return a.String()
		},
	})
}
