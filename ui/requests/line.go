package requests

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/curl"
	"github.com/trustbench/trustbench/core/history"
)

// line is a command line in the making.
type line []string

// with adds a flag, unless its value is blank.
func (l line) with(flag, value string) line {
	if value = strings.TrimSpace(value); value == "" {
		return l
	}
	return append(l, "--"+flag+"="+value)
}

// withEach adds a flag once for each value.
func (l line) withEach(flag string, values []string) line {
	for _, value := range values {
		l = l.with(flag, value)
	}
	return l
}

// withRequest adds the flags for a draft's method, headers and body.
func (l line) withRequest(draft history.Draft) line {
	l = l.with("method", draft.Method).withHeaders(draft.Headers)
	if draft.Body != "" {
		l = l.withBody(draft.Body)
	}
	return l
}

// withHeaders adds the flags that send header lines as they were typed.
func (l line) withHeaders(typed []string) line {
	for _, header := range typed {
		l = l.with("header", httpcmd.FlagsFor(history.Draft{Headers: []string{header}}).Header[0])
	}
	return l
}

// withBody adds the flag that sends a body as it was typed, and never as a file's name.
func (l line) withBody(typed string) line {
	if _, named := curl.NamedFile(typed); named {
		return append(l, "--data-raw="+typed)
	}
	return append(l, "--data="+typed)
}

// withDuration adds a flag, unless its value is zero.
func (l line) withDuration(flag string, d time.Duration) line {
	if d == 0 {
		return l
	}
	return l.with(flag, durationText(d))
}

// durationText writes a duration as a flag takes it, without a trailing "0s".
func durationText(d time.Duration) string {
	if text := d.String(); strings.HasSuffix(text, "m0s") {
		return strings.TrimSuffix(text, "0s")
	}
	return d.String()
}

func checkDuration(text string) error {
	if d, err := time.ParseDuration(text); err != nil || d <= 0 {
		return errors.New("write a time such as 10s or 2m")
	}
	return nil
}

func checkCount(text string) error {
	if n, err := strconv.Atoi(text); err != nil || n < 1 {
		return errors.New("write a whole number above 0")
	}
	return nil
}

func checkRate(text string) error {
	if rate, err := strconv.ParseFloat(text, 64); err != nil || !(rate > 0) {
		return errors.New("write a number above 0")
	}
	return nil
}

func checkMemory(text string) error {
	if bytes, err := humanize.ParseBytes(text); err != nil || bytes == 0 || strings.Contains(text, ",") {
		return errors.New("write a size such as 32GiB or 1.5GB")
	}
	return nil
}

// optional lets a field be left empty.
func optional(check func(string) error) func(string) error {
	return func(text string) error {
		if text == "" {
			return nil
		}
		return check(text)
	}
}
