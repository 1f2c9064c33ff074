package trace

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/scheduling/rules"
)

// The places of a log's fields after the request, whose own place is 5.
const (
	statusField = iota
	sizeField
	refererField
	agentField
)

var errNotLog = errors.New("is not in common or combined log format")

// logLine is a line of an access log, cut into its fields:
//
//	client ident user [time] "request" status size "referer" "agent" more...
type logLine struct {
	before  []string // client, ident and user; Apache's vhost_combined puts host:port first
	time    string
	request string
	after   []string

	sawCombined, sawTraefik bool // on any line so far
}

// logFormat returns the format of a [logLine], whose fields have names that no
// key=value field can have. [logLine.timing] says whether its time is a start or an end.
func logFormat() format {
	return format{
		name: Common, end: named("=time"), request: named("=request"),
		client: named("=client"), destination: named("=destination"),
	}
}

// logFormatOf returns the fullest format of the lines that have been read.
func logFormatOf(readers []*lineReader) Format {
	var combined, traefik bool
	for _, r := range readers {
		if line, isLog := r.line.(*logLine); isLog {
			combined, traefik = combined || line.sawCombined, traefik || line.sawTraefik
		}
	}
	switch {
	case traefik:
		return Traefik
	case combined:
		return Combined
	}
	return Common
}

func (l *logLine) cut(text string) error {
	if !l.split(text) {
		return fmt.Errorf("%.60q %w", text, errNotLog)
	}
	l.sawCombined, l.sawTraefik = l.sawCombined || l.combined(), l.sawTraefik || l.traefikTime() != ""
	return nil
}

// split fills l from text, and reports whether that is a line of a log.
func (l *logLine) split(text string) bool {
	head, rest, found := strings.Cut(text, `] "`)
	open := strings.LastIndexByte(head, '[')
	if !found || open < 0 {
		return false
	}
	l.before, l.time = appendFields(l.before[:0], head[:open]), head[open+1:]
	if l.request, rest, found = cutRequest(rest); !found {
		return false
	}
	l.after = appendFields(l.after[:0], rest)
	return len(l.before) > 0 && len(l.after) > sizeField
}

// cutRequest ends the request at the quote before the status, since old servers
// did not escape the quotes within it.
func cutRequest(text string) (request, rest string, found bool) {
	for end := closingQuote(text, 0); end < len(text); end = closingQuote(text, end+1) {
		rest = strings.TrimLeft(text[end+1:], " \t")
		if len(rest) > 3 && isDigit(rest[0]) && isDigit(rest[1]) && isDigit(rest[2]) && isSpace(rest[3]) {
			return text[:end], rest, true
		}
	}
	return "", "", false
}

// closingQuote returns the place of the next quote that is not escaped, or len(text).
func closingQuote(text string, from int) int {
	for {
		n := strings.IndexByte(text[from:], '"')
		if n < 0 {
			return len(text)
		}
		if escapes := n - len(strings.TrimRight(text[from:from+n], `\`)); escapes%2 == 0 {
			return from + n
		}
		from += n + 1
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

// appendFields splits text at the spaces that are outside quotes.
func appendFields(fields []string, text string) []string {
	for i := 0; i < len(text); i++ {
		start := i
		for ; i < len(text) && !isSpace(text[i]); i++ {
			if text[i] == '"' {
				i = closingQuote(text, i+1)
			}
		}
		if i > start {
			fields = append(fields, text[start:min(i, len(text))])
		}
	}
	return fields
}

func unquote(field string) string { return strings.TrimSuffix(strings.TrimPrefix(field, `"`), `"`) }

func (l *logLine) combined() bool {
	return len(l.after) > agentField && l.after[refererField][0] == '"' && l.after[agentField][0] == '"'
}

// numbered returns field n, counted from 1.
func (l *logLine) numbered(n int) string {
	switch i := n - 1 - len(l.before); {
	case i < 0:
		return l.before[n-1]
	case i == 0:
		return l.time
	case i == 1:
		return l.request
	case i-2 < len(l.after):
		return unquote(l.after[i-2])
	}
	return ""
}

// find finds a field by its usual name, its number, or its key.
func (l *logLine) find(c Column) field {
	if n := numberOf(c); n > 0 {
		return func() string { return unescape(l.numbered(n)) }
	}
	header := func(place int) field {
		return func() string {
			if l.combined() {
				return unescape(unquote(l.after[place]))
			}
			return l.keyed(c.Name)
		}
	}
	switch foldName(c.Name) {
	case "=time":
		return func() string { return l.time }
	case "=request":
		return func() string { return unescape(l.request) }
	case "=client":
		return func() string { client, _ := l.addresses(); return client }
	case "=destination":
		return func() string { _, destination := l.addresses(); return destination }
	case "status":
		return func() string { return l.after[statusField] }
	case "size", "bytes":
		return func() string { return l.after[sizeField] }
	case "user":
		return func() string { return unescape(l.before[len(l.before)-1]) }
	case "referer":
		return header(refererField)
	case "user_agent":
		return header(agentField)
	case "x_forwarded_for":
		return func() string { return cmp.Or(l.keyed(c.Name), l.forwarded()) }
	}
	return func() string { return l.keyed(c.Name) }
}

// keyed returns the value of a key=value field.
func (l *logLine) keyed(key string) string {
	for _, field := range l.after[sizeField+1:] {
		if len(field) > len(key) && field[len(key)] == '=' && strings.EqualFold(field[:len(key)], key) {
			return unescape(unquote(field[len(key)+1:]))
		}
	}
	return ""
}

// extras returns the fields that follow the standard ones.
func (l *logLine) extras() []string {
	if l.combined() {
		return l.after[agentField+1:]
	}
	return l.after[sizeField+1:]
}

// forwarded returns the addresses in quotes after the user agent, where the format
// "main" of nginx's own configuration has X-Forwarded-For. One with a port is an upstream's.
func (l *logLine) forwarded() string {
	extras := l.extras()
	if !l.combined() || len(extras) == 0 || extras[0][0] != '"' {
		return ""
	}
	hops := unquote(extras[0])
	last := strings.TrimSpace(hops[strings.LastIndexByte(hops, ',')+1:])
	if last == "-" || strings.Count(last, ":") == 1 || !rules.ParseAddress(last).IsValid() {
		return ""
	}
	return hops
}

// addresses looks past what stands before the client: a virtual host, or the
// prefix of a container or of syslog.
func (l *logLine) addresses() (client, destination string) {
	prefix := len(l.before) - 3
	if prefix <= 0 {
		return l.before[0], ""
	}
	client = l.before[prefix]
	if host := l.before[prefix-1]; strings.Count(host, ":") == 1 && !strings.HasSuffix(host, ":") {
		return client, host
	}
	if rules.ParseAddress(l.before[0]).IsValid() { // the user's name has spaces
		return l.before[0], ""
	}
	return client, ""
}
