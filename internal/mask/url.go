package mask

import (
	"regexp"
	"strings"
)

var (
	scheme = regexp.MustCompile(`^\s*[a-zA-Z][\w+.-]*://`)
	// webAuthority matches the start of a URL whose host plainly ends before any @.
	webAuthority = regexp.MustCompile(`(?i)^\s*https?://([^/?#]*@)?(\[[^/?#@]*\]|[^/?#@:]*)(:\d+)?[/?#]`)
	hostAndPort  = regexp.MustCompile(`^(\[[^@]*\]|[^:]*)(:\d*)?$`)
)

// URL masks a URL, or a path with its query. It need not be well formed. One
// with a host is foreign under every policy.
func (p Policy) URL(text string) string {
	text = PrivateKeys(text)
	if strings.HasPrefix(strings.TrimSpace(text), "/") {
		if p != Foreign {
			return text
		}
		return target(text)
	}
	start := scheme.FindString(text)
	// A password may hold anything when a person types it, so it runs to the last @.
	searched := text
	if authority := webAuthority.FindString(text); authority != "" {
		searched = authority
	}
	rest := text[len(start):]
	if at := strings.LastIndex(searched, "@"); at >= 0 {
		user, password, both := strings.Cut(text[len(start):at], ":")
		start += hide(user) // which is where many services take a token
		if both {
			start += ":" + hide(password)
		}
		start, rest = start+"@", text[at+1:]
	}
	host, rest := cutBefore(rest, "/?#")
	if !hostAndPort.MatchString(host) {
		host = Hidden
	}
	return start + host + target(rest)
}

// target masks what follows the host.
func target(text string) string {
	text, fragment, hasFragment := strings.Cut(text, "#")
	path, query, hasQuery := strings.Cut(text, "?")
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segments[i] = hideToken(segment)
	}
	text = strings.Join(segments, "/")
	if hasQuery {
		text += "?" + parameters(query)
	}
	if hasFragment {
		text += "#" + hide(fragment)
	}
	return text
}

// parameters hides the values of a query or a form.
func parameters(text string) string {
	pairs := strings.Split(text, "&")
	for i, pair := range pairs {
		// A part with no = is a value by itself, and so is base64 with its padding.
		if name, value, _ := strings.Cut(pair, "="); name == pair || value == "=" {
			pairs[i] = hide(pair)
		} else {
			pairs[i] = hideToken(name) + "=" + hide(value)
		}
	}
	return strings.Join(pairs, "&")
}

func cutBefore(text, stops string) (before, rest string) {
	if end := strings.IndexAny(text, stops); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}
