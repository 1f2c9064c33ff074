package httpcmd

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/rawurl"
	"github.com/trustbench/trustbench/security"
)

// importedEntry checks a request that was recorded elsewhere, and drafts it. The
// request keeps any signature that it came with, for a replay; the draft leaves
// that out, to be signed afresh, and does not ask for a compressed answer, which
// could not be shown.
func importedEntry(wire *security.SignedRequest) (history.Entry, error) {
	if err := checkMethod(wire.Method); err != nil {
		return history.Entry{}, err
	}
	if err := settleTarget(wire); err != nil {
		return history.Entry{}, err
	}
	draft := history.Draft{Method: wire.Method, URL: wire.URL, Body: string(wire.Body), Incomplete: incomplete(wire)}
	wire.Header.Del("Content-Length") // both follow from the body
	wire.Header.Del("Transfer-Encoding")
	for _, line := range wireHeaders(wire) {
		header, err := parseDraftHeader(line)
		if err != nil {
			return history.Entry{}, fmt.Errorf("a header cannot be sent: %w", err)
		}
		if !computed(header.Name) && header.Name != "Accept-Encoding" {
			draft.Headers = append(draft.Headers, line)
		}
	}
	if draft.Body != "" && wire.Header["Content-Type"] == nil {
		draft.Headers = append(draft.Headers, "Content-Type:") // or it would be given one
	}
	return history.Entry{Source: history.Imported, Draft: draft, Signed: wire}, nil
}

// settleTarget moves a URL's user and password to a header, and the Host header to its field.
func settleTarget(wire *security.SignedRequest) error {
	text, _, _ := strings.Cut(strings.TrimSpace(wire.URL), "#")
	target, err := rawurl.Parse(text)
	switch {
	case err != nil: // whose text would repeat the URL
		return errors.New("the URL cannot be read")
	case target.Scheme != "http" && target.Scheme != "https":
		return errors.New("the URL starts with neither http:// nor https://")
	}
	if user := target.User; user != nil && wire.Header["Authorization"] == nil {
		password, _ := user.Password()
		wire.Header.Set("Authorization",
			"Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	target.User = nil
	wire.URL = target.String()
	if wire.Host = cmp.Or(wire.Host, wire.Header.Get("Host")); wire.Host == target.Host {
		wire.Host = ""
	}
	wire.Header.Del("Host")
	return CheckURL(wire.URL)
}

// wireHeaders returns a request's headers as lines, after its Host if that is not the URL's.
func wireHeaders(wire *security.SignedRequest) []string {
	lines := history.HeaderLines(wire.Header)
	if wire.Host != "" {
		return slices.Insert(lines, 0, "Host: "+wire.Host)
	}
	return lines
}
