package trace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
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
}

// cut fills l from text, and reports whether that is a line of a log.
func (l *logLine) cut(text string) bool {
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

// column returns a field by its usual name, its number, or its key.
func (l *logLine) column(name string) string {
	is := func(known string) bool { return len(name) == len(known) && strings.EqualFold(name, known) }
	switch {
	case is("status"):
		return l.after[statusField]
	case is("size") || is("bytes"):
		return l.after[sizeField]
	case is("user"):
		return l.before[len(l.before)-1]
	case is("referer") && l.combined():
		return unquote(l.after[refererField])
	case (is("user-agent") || is("user_agent")) && l.combined():
		return unquote(l.after[agentField])
	case name != "" && isDigit(name[0]):
		if n, _ := strconv.Atoi(name); n > 0 {
			return l.numbered(n)
		}
	}
	for _, field := range l.after[sizeField+1:] {
		if key, value, found := strings.Cut(field, "="); found && strings.EqualFold(key, name) {
			return unquote(value)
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

// describe fills in what a classifier may ask about. A request such as "-",
// from a client that sent nothing, still arrived; it has no method or target.
func (l *logLine) describe(r *request) {
	r.client, r.destination, r.method, r.target = l.before[0], "", "", ""
	// What stands before the client is a virtual host, or the prefix of a container or of syslog.
	if prefix := len(l.before) - 3; prefix > 0 {
		if host := l.before[prefix-1]; strings.Count(host, ":") == 1 && !strings.HasSuffix(host, ":") {
			r.destination, r.client = host, l.before[prefix]
		} else if !rules.ParseAddress(r.client).IsValid() {
			r.client = l.before[prefix]
		}
	}
	if method, target, found := strings.Cut(l.request, " "); found {
		if version := strings.LastIndex(target, " HTTP/"); version >= 0 {
			target = target[:version]
		}
		r.method, r.target = method, target
	}
}

// readLog reads an access log.
func (c *collector) readLog(text io.Reader) error {
	var line logLine
	var latest entry
	described, dates, service := request{column: line.column}, calendar{}, c.options.Service
	return c.eachLine(text, func(text string) error {
		if !line.cut(text) && !line.cut(strings.ReplaceAll(text, "\u00a0", " ")) {
			return fmt.Errorf("%.60q %w", text, errNotLog)
		}
		if line.time != latest.written || line.time == "" { // a busy log has many lines for each stamp
			stamp, err := dates.parse(line.time)
			if err != nil {
				return fmt.Errorf("%.40q %w", line.time, err)
			}
			latest = entry{stamp: stamp, written: line.time}
		}
		e := latest
		if err := line.timing(service, &e); err != nil {
			return err
		}
		if c.trace.Format = cmp.Or(c.trace.Format, Common); line.combined() {
			c.trace.Format = Combined
		}
		line.describe(&described)
		return c.add(e, &described)
	})
}
