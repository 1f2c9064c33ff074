// Package mask hides the credentials in a request, and leaves the rest readable.
// A credential is known by the name that it goes under, such as Authorization or
// access_token, or by its shape, as a JSON Web Token is. [URL], [Header] and [Body]
// hide it where it stands, and [Echoes] wherever else it turns up.
package mask

import (
	"net/http"
	"regexp"
	"strings"
)

// Hidden stands in for a credential of any length.
const Hidden = "****"

var (
	// A password may hold anything when a person types it, so it runs to the last @.
	password    = regexp.MustCompile(`^(\s*[a-zA-Z][\w+.-]*://[^/?#:\[]*:)((?s).*)@`)
	loneUser    = regexp.MustCompile(`^(\s*[a-zA-Z][\w+.-]*://)([^/?#:]+)@`)
	hostAndPort = regexp.MustCompile(`^[^:]*://[^/?#:]+:\d+[/?#]`)
	authScheme  = regexp.MustCompile(`(?i)^(basic|bearer|digest|negotiate|ntlm|token|hawk|dpop|oauth) +`)
)

// hider is given each credential that is found, and returns what to put in its place.
type hider func(secret string) string

func stars(secret string) string {
	if secret == "" {
		return ""
	}
	return Hidden
}

// URL hides the password and the token-like parameters of a URL, a path or a
// query. It need not be well formed.
func URL(text string) string { return hider(stars).url(text) }

// Body hides the credentials in JSON, a form, XML or other text.
func Body(text string) string { return hider(stars).text(text, 0) }

// Header returns a copy with the credentials hidden.
func Header(header http.Header) http.Header { return hider(stars).header(header) }

// HeaderValue hides the credential, if any, in the value of the named header.
func HeaderValue(name, value string) string { return hider(stars).headerValue(name, value) }

// HeaderLine hides the credential, if any, in "Name: value". A line with no
// colon could be anything, and is hidden whole.
func HeaderLine(line string) string {
	name, rest, found := strings.Cut(line, ":")
	if !found {
		return stars(strings.TrimSpace(line))
	}
	value := strings.TrimLeft(rest, " \t")
	return line[:len(line)-len(value)] + HeaderValue(name, value)
}

func (hide hider) header(header http.Header) http.Header {
	header = header.Clone()
	for name, values := range header {
		for i, value := range values {
			values[i] = hide.headerValue(name, value)
		}
	}
	return header
}

func (hide hider) headerValue(name, value string) string {
	switch {
	case Secret(name):
		scheme := authScheme.FindString(value)
		return scheme + hide(value[len(scheme):])
	case strings.Contains(value, "://") || strings.Contains(value, "?"): // as in Referer and Location
		return hide.url(value)
	case strings.HasPrefix(value, "{"):
		return hide.text(value, 0)
	}
	return hide.signs(shapes, value)
}

func (hide hider) url(text string) string {
	if at := password.FindStringSubmatchIndex(text); at != nil && !hostAndPort.MatchString(text) {
		// An @ in the query must not take the host with it.
		if authority, _, _ := strings.Cut(text[at[4]:], "/"); strings.Contains(authority, "@") {
			at[5] = at[4] + strings.LastIndex(authority, "@")
		}
		text = text[:at[4]] + hide(text[at[4]:at[5]]) + text[at[5]:]
	} else if at := loneUser.FindStringSubmatchIndex(text); at != nil { // a token in the user's place
		text = text[:at[4]] + hide(text[at[4]:at[5]]) + text[at[5]:]
	}
	return hide.parameters(hide.signs(shapes, text), 0)
}
