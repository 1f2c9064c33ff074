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
	rules   *rules.Rules
	request rules.Request
	filled  []bool // for each of the rules' columns, whether it has had a value
}

// newClassifier returns nil if there is only one class to choose.
func newClassifier(r *rules.Rules) *classifier {
	if r == nil || len(r.Classes()) == 1 {
		return nil
	}
	columns := r.Columns()
	header := http.Header{"User-Agent": {""}, "Referer": {""}, "Cookie": {""}, "X-Forwarded-For": {""}}
	shown := rules.Request{Header: header, Columns: columns, Values: make([]string, len(columns))}
	return &classifier{rules: r, request: shown, filled: make([]bool, len(columns))}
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
	for _, name := range [...]string{"User-Agent", "Referer", "Cookie"} {
		r.Header[name][0] = l.column(name)
	}
	if hops := l.column("X-Forwarded-For"); hops == "" {
		r.Header["X-Forwarded-For"] = r.Header["X-Forwarded-For"][:0]
	} else {
		r.Header["X-Forwarded-For"] = append(r.Header["X-Forwarded-For"][:0], hops)
	}
	for i, name := range r.Columns {
		r.Values[i] = l.column(name)
		c.filled[i] = c.filled[i] || r.Values[i] != ""
	}
	return c.rules.Classify(r)
}

func (c *classifier) emptyColumns() (names []string) {
	for i, name := range c.request.Columns {
		if !c.filled[i] {
			names = append(names, name)
		}
	}
	return names
}
