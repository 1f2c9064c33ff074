package curl

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/rawurl"
	"github.com/trustbench/trustbench/security"
)

// transfer is what a command's options have asked for so far.
type transfer struct {
	method  string
	urls    []string
	query   []string
	header  http.Header
	implied http.Header // by options such as --user; --header overrides it
	removed []string
	cookies []string
	data    Data
	form    []field

	hasData, dataInQuery, head, globOff, pathAsIs bool
}

type field struct{ name, value string }

var (
	hasScheme  = regexp.MustCompile(`^[a-zA-Z][a-zA-Z\d+.-]*://`)
	glob       = regexp.MustCompile(`(^|[^\\])(\{|\[\w+-\w+(:\d+)?\])`)
	globEscape = regexp.MustCompile(`\\([\[\]{}])`)
)

func (t *transfer) request() (*security.SignedRequest, error) {
	r := &security.SignedRequest{Method: http.MethodGet, Header: t.implied}
	switch {
	case t.hasData && t.form != nil:
		return nil, errors.New("curl cannot send both --data and --form")
	case t.implied["Range"] != nil && (t.hasData && !t.dataInQuery || t.form != nil):
		return nil, errors.New("--range with a body is not supported; write the Content-Range header itself")
	case t.hasData && t.dataInQuery:
		t.query = slices.Insert(t.query, 0, string(t.data))
	case t.hasData:
		r.Method, r.Body = http.MethodPost, t.data
		r.Header.Set("Content-Type", cmp.Or(r.Header.Get("Content-Type"), FormType))
	case t.form != nil:
		t.encodeForm(r)
	}
	r.Header.Set("Cookie", strings.Join(t.cookies, ";"))
	if t.head {
		r.Method = http.MethodHead
	}
	r.Method = cmp.Or(t.method, r.Method)
	for _, name := range t.removed {
		r.Header.Del(name)
	}
	maps.DeleteFunc(r.Header, func(_ string, values []string) bool { return values[0] == "" })
	maps.Copy(r.Header, t.header)
	var err error
	r.URL, err = t.target()
	return r, err
}

// encodeForm adds the boundary to a Content-Type that the command gave, as curl does.
func (t *transfer) encodeForm(r *security.SignedRequest) {
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for _, f := range t.form {
		_ = parts.WriteField(f.name, f.value) // a buffer takes every write
	}
	_ = parts.Close()
	kind, _, _ := strings.Cut(cmp.Or(t.header.Get("Content-Type"), "multipart/form-data"), ";")
	t.header.Set("Content-Type", kind+"; boundary="+parts.Boundary())
	r.Method, r.Body = http.MethodPost, body.Bytes()
}

func (t *transfer) target() (string, error) {
	switch {
	case slices.ContainsFunc(t.urls, func(word string) bool { return strings.ContainsAny(word, "‘’“”–—\u00a0") }):
		return "", errors.New("the command has a word processor's quotes, dashes or spaces; type plain ones")
	case len(t.urls) == 0:
		return "", errors.New("the command names no URL")
	case len(t.urls) > 1:
		return "", fmt.Errorf("the command has %d words that curl would take for URLs; keep one, and put quotes "+
			"around any value with a space", len(t.urls))
	}
	target, _, _ := strings.Cut(t.urls[0], "#")
	if !t.globOff {
		if glob.MatchString(target) {
			return "", errors.New(
				"curl would expand the URL's { } or [ ] into several; write one URL, or add --globoff")
		}
		target = globEscape.ReplaceAllString(target, "$1")
	}
	if !hasScheme.MatchString(target) {
		target = "http://" + target
	}
	target, query, asked := strings.Cut(target, "?")
	if parsed, err := rawurl.Parse(target); err == nil && !t.pathAsIs && strings.Contains(target, "/.") {
		target = parsed.ResolveReference(new(url.URL)).String() // takes out /./ and /../
	}
	pieces := slices.DeleteFunc(append([]string{query}, t.query...), func(piece string) bool { return piece == "" })
	if asked || len(pieces) > 0 {
		target += "?" + strings.Join(pieces, "&")
	}
	return target, nil
}
