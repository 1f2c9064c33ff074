package httpcmd

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/curl"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/rawurl"
)

// Edits returns the replay that turns one request on the wire into another. It has no number yet.
func Edits(original, edited history.Draft) *Replay {
	r := new(Replay)
	if edited.Method != original.Method {
		r.Method = edited.Method
	}
	if edited.URL != original.URL {
		r.URL = edited.URL
	}
	if edited.Body != original.Body {
		r.BodyFlags = bodyFlagsFor(edited.Body)
	}
	before, after := flagsByName(original.Headers), flagsByName(edited.Headers)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if after[name] == nil {
			r.Header = append(r.Header, curl.Header{Name: name, Omit: true}.String())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if !slices.Equal(before[name], after[name]) {
			r.Header = append(r.Header, after[name]...)
		}
	}
	return r
}

// flagsByName returns the values of -H for header lines, under each header's name.
func flagsByName(lines []string) map[string][]string {
	named := make(map[string][]string)
	for _, line := range lines {
		name, _, _ := strings.Cut(line, ":")
		name = http.CanonicalHeaderKey(strings.TrimSpace(name))
		named[name] = append(named[name], headerFlag(line))
	}
	return named
}

// Edited reports whether the replay changes its request.
func (r *Replay) Edited() bool {
	return r.Method != "" || r.URL != "" || r.Header != nil || r.hasBody()
}

// edit changes the request on the wire, and its draft to match.
func (r *Replay) edit(entry history.Entry, read curl.ReadFile) (history.Entry, error) {
	if r.Method != "" {
		if err := checkMethod(r.Method); err != nil {
			return entry, err
		}
		entry.Draft.Method = strings.ToUpper(r.Method)
		entry.Signed.Method = entry.Draft.Method
	}
	if r.hasBody() {
		body, err := r.body(read)
		if err != nil {
			return entry, err
		}
		entry.Signed.Body, entry.Draft.Body, entry.Draft.Incomplete = body, string(body), false
	}
	if r.URL != "" {
		if err := retarget(&entry, strings.TrimSpace(r.URL)); err != nil {
			return entry, fmt.Errorf("the new URL: %w", err)
		}
	}
	values, err := curl.HeaderLines(r.Header, read)
	if err != nil {
		return entry, err
	}
	return entry, replaceHeaders(&entry, values)
}

func retarget(entry *history.Entry, target string) error {
	if err := CheckURL(target); err != nil {
		return err
	}
	whole, pathAlone := target, strings.HasPrefix(target, "/")
	if pathAlone {
		old, err := url.Parse(entry.Signed.URL)
		if err != nil {
			return errors.Unwrap(err)
		}
		whole = old.Scheme + "://" + old.Host + target
	}
	parsed, err := rawurl.Parse(whole)
	if err != nil {
		return errors.Unwrap(err)
	}
	entry.Signed.URL = parsed.String()
	if pathAlone && entry.Draft.ForEmbedded() {
		entry.Draft.URL = target
	} else {
		entry.Draft.URL = whole
	}
	return nil
}

// replaceHeaders applies values of -H. They may touch the signature's own headers,
// which a draft may not hold.
func replaceHeaders(entry *history.Entry, values []string) error {
	if entry.Signed.Header == nil {
		entry.Signed.Header = make(http.Header)
	}
	replaced := make(map[string]bool)
	for i, value := range values {
		header, err := parseHeaderFlag(value)
		if err == nil && (header.Name == "Content-Length" || header.Name == "Transfer-Encoding") {
			err = fmt.Errorf("%s follows from the body; leave it out", header.Name)
		}
		if err != nil {
			return fmt.Errorf("header %d: %w", i+1, err)
		}
		if !replaced[header.Name] {
			replaced[header.Name] = true
			entry.Signed.Header.Del(header.Name)
			entry.Draft.Headers = slices.DeleteFunc(entry.Draft.Headers, isAbout(header.Name))
		}
		if header.Name == "Host" {
			entry.Signed.Host = header.Value
		} else {
			header.AddTo(entry.Signed.Header)
		}
		if line, ok := draftLine(value); ok && !computed(header.Name) {
			entry.Draft.Headers = append(entry.Draft.Headers, line)
		}
	}
	return nil
}
