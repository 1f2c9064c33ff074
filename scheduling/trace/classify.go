package trace

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
)

const forwardedFor = "X-Forwarded-For"

// An origin is whose a request is, and what the rules make of it.
type origin struct {
	class  int32
	tenant scheduling.Tenant
	path   uint16 // a hash, for the file's [traffic]; 0 if there is none
}

// A classifier shows the current line to the rules, through one request that it fills anew.
type classifier struct {
	to       *collector
	request  rules.Request
	names    []string // of the headers that the rules look at
	headers  []field  // for each of those
	columns  []field  // for each that the rules look at
	hasRules bool     // whether there is more than one class

	line, method, path      field
	client, forwarded, key  field
	host, destination, port field
}

func newClassifier(to *collector, f *format, line fields) *classifier {
	r := to.options.Rules
	orNamed := func(columns []Column, name string) field {
		return firstFilled(line, append(columns[:len(columns):len(columns)], Column{Name: name}))
	}
	header := func(name string) []Column {
		return named(strings.Replace(cmp.Or(f.header, "*"), "*", name, 1), name)
	}
	if f.forwarded == nil {
		f.forwarded = header(forwardedFor)
	}
	c := &classifier{
		to: to, names: r.Headers(), hasRules: to.classes > 1,
		request: rules.Request{Header: http.Header{}, Columns: r.Columns(), Values: make([]string, len(r.Columns()))},
		line:    firstFilled(line, f.request), method: firstFilled(line, f.method), path: firstFilled(line, f.path),
		client: firstFilled(line, f.client), forwarded: firstFilled(line, f.forwarded), key: orNamed(f.key, "key"),
		host: orNamed(f.host, "host"), destination: firstFilled(line, f.destination), port: firstFilled(line, f.port),
	}
	for _, name := range c.names {
		columns := header(name)
		if name == forwardedFor {
			columns = f.forwarded
		}
		c.headers = append(c.headers, firstWritten(line, columns))
	}
	for _, name := range c.request.Columns {
		columns := named(name)
		if strings.EqualFold(name, "status") {
			columns = append(columns, f.status...)
		}
		c.columns = append(c.columns, firstWritten(line, columns))
	}
	return c
}

// firstWritten is [firstFilled], but gives a "-" if the line has no more, since a rule may ask for one.
func firstWritten(line fields, columns []Column) field {
	filled, first := firstFilled(line, columns), line.find(columns[0])
	if first == nil {
		return filled
	}
	return func() string {
		if value := filled(); value != "" {
			return value
		}
		return first()
	}
}

func (c *classifier) classify() (o origin) {
	r, ruleSet := &c.request, c.to.options.Rules
	// Envoy's text has only the list of hops, and Traefik puts it in the client's place.
	client := c.client()
	if client == "" {
		client = c.forwarded()
	}
	hops := client
	if comma := strings.LastIndexByte(hops, ','); comma >= 0 {
		client = strings.TrimSpace(hops[comma+1:])
	}
	r.Client, r.Key = rules.ParseAddress(client), c.key()
	for i, name := range c.names {
		values := r.Header[name][:0]
		if value := c.headers[i](); value != "" {
			values = append(values, value)
		} else if name == forwardedFor && hops != client {
			values = append(values, hops)
		}
		r.Header[name] = values
	}
	switch {
	case r.Key != "":
		o.tenant = c.to.tenants.named(r.Key)
	case r.Client.IsValid():
		o.tenant = c.to.tenants.at(cmp.Or(ruleSet.Origin(r), r.Client))
	case client != "":
		o.tenant = c.to.tenants.named(client)
	}
	if c.hasRules || c.to.traffic != nil {
		c.describe()
	}
	if path, _, _ := strings.Cut(r.Target, "?"); path != "" && c.to.traffic != nil {
		o.path = uint16(xxhash.Sum64String(path))
	}
	if c.hasRules {
		c.to.coverage.Add(r)
		o.class = int32(ruleSet.Classify(r))
	}
	return o
}

// describe fills in the rest of the request. One such as "-", from a client that
// sent nothing, still arrived; it has no method or target.
func (c *classifier) describe() {
	r := &c.request
	r.Method, r.Target = c.method(), c.path()
	line := c.line()
	if !strings.HasPrefix(r.Target, "/") && strings.Contains(r.Target, " HTTP/") {
		line, r.Target = r.Target, "" // the column of the path has the whole request line
	}
	if method, target, found := strings.Cut(line, " "); found {
		if version := strings.LastIndex(target, " HTTP/"); version >= 0 {
			target = target[:version]
		}
		r.Method, r.Target = cmp.Or(r.Method, method), cmp.Or(r.Target, target)
	}
	r.Destination, r.Host = netip.AddrPort{}, c.host()
	if destination, ownPort := c.destination(), c.port(); destination != "" || ownPort != "" {
		host, port, err := net.SplitHostPort(destination)
		if err != nil {
			host, port = destination, ownPort
		}
		number, _ := strconv.ParseUint(port, 10, 16)
		r.Destination, r.Host = netip.AddrPortFrom(rules.ParseAddress(host), uint16(number)), cmp.Or(r.Host, host)
	}
	for i, column := range c.columns {
		r.Values[i] = column()
	}
}
