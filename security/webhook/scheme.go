// Package webhook signs and checks requests as Stripe, Slack, Standard Webhooks,
// Svix, GitHub and Shopify do. Each is an HMAC over a template, so a [Scheme] is data:
// a small TOML file. Start at [Builtin] or [Read], then [Scheme.Sign] or [Scheme.Verify].
//
// These schemes leave much of a request open, and a [Guard] is only as strict as
// their makers advise. It does not make the promise of package security.
package webhook

import (
	"embed"
	"hash"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/security"
)

//go:embed schemes/*.toml
var builtin embed.FS

// A Scheme says what is signed, and where a request carries its signature, its
// time and its id. It never changes, and is safe for concurrent use.
type Scheme struct {
	name, text string

	signature place
	separator string // between the items of the signature's header; empty if it has one
	over      template
	hash      func() hash.Hash
	encoding  encoding

	time   place // zero if requests have no date
	format timeFormat
	window time.Duration
	future bool

	id       place  // zero unless the id is in a header
	idField  string // empty unless it is in the body
	newID    string
	remember time.Duration

	secretPrefix   string
	secretEncoding encoding // zero for a secret that is used as it is
}

// Names lists the built-in schemes.
func Names() []string {
	return []string{"github", "shopify", "slack", "stripe", "standard-webhooks", "svix"}
}

// Builtin returns the scheme with one of the [Names].
func Builtin(name string) (*Scheme, bool) {
	if !slices.Contains(Names(), name) {
		return nil, false
	}
	text, _ := builtin.ReadFile("schemes/" + name + ".toml") // an empty one does not parse
	scheme, err := Parse(string(text))
	if err != nil {
		panic(err) // the text is a constant
	}
	return scheme, true
}

// Name returns what the scheme's file calls it, such as "Stripe".
func (s *Scheme) Name() string { return s.name }

// Text returns the scheme's file, for [Parse].
func (s *Scheme) Text() string { return s.text }

// Recognises reports whether a request has this scheme's signature header.
func (s *Scheme) Recognises(header http.Header) bool { return header.Get(s.signature.header) != "" }

// SignatureHeader names the header that carries the signature.
func (s *Scheme) SignatureHeader() string { return s.signature.header }

// Separator returns what stands between the items of that header, and nothing if it has only one.
func (s *Scheme) Separator() string { return s.separator }

// Headers names the headers that carry the signature, the time and the id.
func (s *Scheme) Headers() []string {
	var names []string
	for _, name := range []string{s.signature.header, s.time.header, s.id.header} {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Over returns the template of what is signed, such as "{time}.{body}".
func (s *Scheme) Over() string { return s.over.String() }

// Window returns how old a request may be, and 0 if requests have no date.
func (s *Scheme) Window() time.Duration { return s.window }

// Tick returns the step between two dates, and 0 if requests have no date.
func (s *Scheme) Tick() time.Duration { return s.format.tick }

// Remember returns how long a receiver keeps an id, from when it arrived. It is 0 if requests have no id.
func (s *Scheme) Remember() time.Duration { return s.remember }

// IDHeader names the header that carries the id, if one does.
func (s *Scheme) IDHeader() string { return s.id.header }

// IDField names the member of a JSON body that carries the id, if one does.
func (s *Scheme) IDField() string { return s.idField }

// Covers returns the parts of a request that cannot be changed under its signature.
func (s *Scheme) Covers() security.Parts {
	covered := map[part]security.Parts{
		methodPart: security.PartMethod, hostPart: security.PartHost, pathPart: security.PartPath,
		queryPart: security.PartQuery, targetPart: security.PartPath | security.PartQuery,
		urlPart:  security.PartHost | security.PartPath | security.PartQuery,
		bodyPart: security.PartBody, bodyHashPart: security.PartBody,
		timePart: security.PartDate, idPart: security.PartNonce,
	}
	var parts security.Parts
	for _, piece := range s.over {
		parts |= covered[piece.part]
	}
	for _, name := range s.CoveredHeaders() {
		if sameHeader(name, s.time.header) {
			parts |= security.PartDate
		} else if sameHeader(name, s.id.header) {
			parts |= security.PartNonce
		}
	}
	if s.idField != "" && parts.Has(security.PartBody) {
		parts |= security.PartNonce
	}
	return parts
}

// CoveredHeaders returns the headers that the template names as such.
func (s *Scheme) CoveredHeaders() []string {
	var names []string
	for _, piece := range s.over {
		if piece.part == headerPart {
			names = append(names, piece.text)
		}
	}
	return names
}

func sameHeader(a, b string) bool { return strings.EqualFold(a, b) }
