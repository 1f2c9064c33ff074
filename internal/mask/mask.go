// Package mask hides the credentials in a request, and leaves the rest readable.
// A credential is known by the name that it goes under, such as Authorization or
// access_token. [URL], [Header] and [Body] hide it where it stands, and [Echoes]
// wherever else it turns up.
package mask

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

// Hidden stands in for a credential of any length.
const Hidden = "****"

var (
	// secretName matches a name in lower case, with a dash between its words.
	secretName = regexp.MustCompile(`authorization|authentication|cookie|token|secret|passw(or)?d|passphrase|credential|` +
		`(api|access|private|app|auth|license)-?key|sess(ion)?-?id|[cx]srf|assertion|` +
		`(^|-)(auth|key|pass|pwd|jwt|otp|sid|session|bearer)($|-\d*$)|^x-auth-|^(sig|code-verifier)$|.-signature$`)
	wordStart = regexp.MustCompile(`([a-z\d])([A-Z])`)
	wordGap   = regexp.MustCompile(`[^a-z\d]+`)

	// A password may hold anything when a person types it, so it runs to the last @.
	password    = regexp.MustCompile(`^(\s*[a-zA-Z][\w+.-]*://[^/?#:\[]*:)((?s).*)@`)
	loneUser    = regexp.MustCompile(`^(\s*[a-zA-Z][\w+.-]*://)([^/?#:]+)@`)
	hostAndPort = regexp.MustCompile(`^[^:]*://[^/?#:]+:\d+[/?#]`)
	parameter   = regexp.MustCompile(`(^|[?&#;])([^?&#;=\s]+)=([^&#]*)`)
	member      = regexp.MustCompile(`"([^"\\]{1,100})"\s*:\s*(?:"((?:[^"\\]|\\.)*)"|(-?\d+))`)
	formPart    = regexp.MustCompile(`(?i)form-data; name="?([^"\s]*)"?\r?\n\r?\n([^\r\n]*)`)
	authScheme  = regexp.MustCompile(`(?i)^(basic|bearer|digest|negotiate|ntlm|token|hawk|dpop|oauth) +`)
)

// Secret reports whether a header, a parameter or a member of this name holds a credential.
func Secret(name string) bool {
	words := wordGap.ReplaceAllString(strings.ToLower(wordStart.ReplaceAllString(name, "$1-$2")), "-")
	switch words = strings.Trim(words, "-"); words {
	case "idempotency-key", "x-idempotency-key", "sec-websocket-key", "sec-web-socket-key", "www-authenticate", "access-control-allow-credentials":
		return false
	}
	return secretName.MatchString(words)
}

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

// Body hides the credentials among the fields of a JSON text or a form.
func Body(text string) string { return hider(stars).body(text) }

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
	}
	return value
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
	return hide.parameters(text)
}

func (hide hider) parameters(text string) string {
	return replace(parameter, text, func(found []string) string {
		start, value := found[1]+found[2]+"=", found[3]
		name := unescape(found[2])
		// These two are ordinary words in a header or a JSON text, but OAuth's and a signed link's secrets here.
		if Secret(name) || (name == "code" && len(value) >= 16) || strings.EqualFold(name, "signature") {
			return start + hide(value)
		}
		// The value may go on with ;name=value, or be a URL of its own.
		if at := strings.IndexAny(value, ";?"); at >= 0 && len(value) < 4096 {
			return start + value[:at] + hide.parameters(value[at:])
		}
		return found[0]
	})
}

func (hide hider) body(text string) string {
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "--") {
		return replace(formPart, text, func(found []string) string {
			if !Secret(found[1]) {
				return found[0]
			}
			return strings.TrimSuffix(found[0], found[2]) + hide(found[2])
		})
	} else if !strings.HasPrefix(start, "{") && !strings.HasPrefix(start, "[") {
		return hide.parameters(text)
	}
	return replace(member, text, func(found []string) string {
		switch {
		case !Secret(found[1]):
			return found[0]
		case found[3] != "":
			return strings.TrimSuffix(found[0], found[3]) + `"` + hide(found[3]) + `"`
		}
		return strings.TrimSuffix(found[0], found[2]+`"`) + hide(found[2]) + `"`
	})
}

// replace is [regexp.Regexp.ReplaceAllStringFunc] with the submatches at hand.
func replace(pattern *regexp.Regexp, text string, with func(found []string) string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string { return with(pattern.FindStringSubmatch(match)) })
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}
