package history

import (
	"crypto/x509"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// Draft is a request as the user wrote it, before it was signed.
type Draft struct {
	Method  string
	URL     string   // a path alone stands for the embedded server
	Headers []string // each "Name: value"
	Body    string
	KeyFile string // empty for the workspace's own keys
	KeyID   string
	Scheme  string // how it is signed; empty for the default
	// Incomplete marks an imported body that was not recorded whole. It is not sent until it is replaced.
	Incomplete bool
}

// ForEmbedded reports whether the request goes to the embedded server.
func (d Draft) ForEmbedded() bool { return strings.HasPrefix(d.URL, "/") }

// Policy returns how much of the request is hidden where it is listed, copied or reported.
func (d Draft) Policy() mask.Policy {
	if d.ForEmbedded() {
		return mask.Embedded
	}
	return mask.Foreign
}

// HeaderLines lists a header by name, in the form of [Draft.Headers].
func HeaderLines(header http.Header) []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			lines = append(lines, name+": "+value)
		}
	}
	return lines
}

// Source says how a request came into the history.
type Source string

// The sources of an entry.
const (
	Sent     Source = "sent"     // signed here
	Edited   Source = "edited"   // another entry, changed under its old signature
	Imported Source = "imported" // read from a HAR file or a curl line
	Damaged  Source = "damaged"  // only in a [Summary]: its file cannot be read
)

// Entry is a request with all that sending it again takes. It holds its
// credentials in the clear: show [Entry.Masked] instead.
type Entry struct {
	Number int       // from 1, and never used twice in a workspace
	Time   time.Time // when it was first sent
	Source Source
	Draft  Draft
	// Signed is the request as it goes on the wire. An imported one has only
	// the signature that it came with, if any.
	Signed *security.SignedRequest
	// Authorities are the PEM certificates to trust for TLS; nil for the system's.
	Authorities []byte
	// SchemeText is the file of the user's own scheme, as it was when the request was signed.
	SchemeText string
	// Refused is set unless its first sending was seen to succeed, so that a refused replay proves nothing.
	Refused bool
}

// Roots returns [Entry.Authorities] as a pool, or nil for the system's.
func (e Entry) Roots() *x509.CertPool {
	if e.Authorities == nil {
		return nil
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(e.Authorities)
	return roots
}

// Masked returns a copy of the request for listing, copying or reporting.
func (e Entry) Masked() *security.SignedRequest {
	wire, policy := *e.Signed, e.Draft.Policy()
	wire.Header, wire.Body = policy.Header(wire.Header), []byte(policy.Body(string(wire.Body)))
	if e.Draft.ForEmbedded() { // whose URL on the wire has a host too
		wire.URL = mask.PrivateKeys(wire.URL)
	} else {
		wire.URL = policy.URL(wire.URL)
	}
	return &wire
}

// Shown is [Entry.Masked], unless the user has asked to reveal the request.
func (e Entry) Shown(revealed bool) *security.SignedRequest {
	if revealed {
		return e.Signed
	}
	return e.Masked()
}

// Summary is an entry's line in a list. Its URL is masked.
type Summary struct {
	Number     int       `json:"number"`
	Time       time.Time `json:"time"`
	Source     Source    `json:"source"`
	Method     string    `json:"method"`
	URL        string    `json:"url"`
	BodyBytes  int       `json:"body_bytes"`
	Incomplete bool      `json:"incomplete,omitempty"` // as in [Draft]
}

// Summary returns the entry's line in a list.
func (e Entry) Summary() Summary {
	return Summary{
		Number: e.Number, Time: e.Time, Source: e.Source,
		Method: e.Signed.Method, URL: e.Draft.Policy().URL(e.Draft.URL), BodyBytes: len(e.Signed.Body),
		Incomplete: e.Draft.Incomplete,
	}
}
