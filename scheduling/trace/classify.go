package trace

import (
	"net"
	"net/http"
	"net/netip"
	"strconv"

	"github.com/trustbench/trustbench/scheduling/rules"
)

// A request is what a line of any format says about its request. What it lacks is empty.
type request struct {
	client, method, target string
	destination            string // an address or a host, with or without a port
	port                   string

	column func(name string) string
}

// A classifier shows lines to the rules, through one request that it fills anew.
type classifier struct {
	rules    *rules.Rules
	headers  []string // those that the rules look at
	request  rules.Request
	coverage *rules.Coverage
}

// newClassifier returns nil if there is only one class to choose.
func newClassifier(r *rules.Rules) *classifier {
	if r == nil || len(r.Classes()) == 1 {
		return nil
	}
	columns := r.Columns()
	shown := rules.Request{Header: http.Header{}, Columns: columns, Values: make([]string, len(columns))}
	return &classifier{rules: r, headers: r.Headers(), request: shown, coverage: r.NewCoverage()}
}

func (c *classifier) classify(l *request) int {
	r := &c.request
	r.Client, r.Method, r.Target = rules.ParseAddress(l.client), l.method, l.target
	r.Destination, r.Host, r.Key = netip.AddrPort{}, l.column("host"), l.column("key")
	if l.destination != "" || l.port != "" {
		host, port, err := net.SplitHostPort(l.destination)
		if err != nil {
			host, port = l.destination, l.port
		}
		number, _ := strconv.ParseUint(port, 10, 16)
		if r.Destination = netip.AddrPortFrom(rules.ParseAddress(host), uint16(number)); r.Host == "" {
			r.Host = host
		}
	}
	for _, name := range c.headers {
		values := r.Header[name][:0]
		if value := l.column(name); value != "" {
			values = append(values, value)
		}
		r.Header[name] = values
	}
	for i, name := range r.Columns {
		r.Values[i] = l.column(name)
	}
	c.coverage.Add(r)
	return c.rules.Classify(r)
}
