package mask

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// shortestEcho keeps a cookie such as theme=dark from blotting out ordinary words.
const shortestEcho = 6

// searchedBody is how much of a body is searched for credentials, so that a large upload is not held up.
const searchedBody = 256 << 10

// Echoes returns a replacer that hides a request's credentials in any text, such
// as an error or an answer that repeats them, plain or escaped for a URL or JSON.
func Echoes(target string, header http.Header, body string) *strings.Replacer {
	var secrets []string
	collect := hider(func(secret string) string {
		secrets = append(secrets, spellings(secret)...)
		for cookie := range strings.SplitSeq(secret, ";") {
			_, value, _ := strings.Cut(cookie, "=")
			secrets = append(secrets, spellings(value)...)
		}
		return Hidden
	})
	collect.url(target)
	collect.header(header)
	collect.text(body[:min(len(body), searchedBody)], 0)

	// A replacer tries its pairs in order, and one secret may begin another.
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	pairs := make([]string, 0, 2*len(secrets))
	for _, secret := range secrets {
		pairs = append(pairs, secret, Hidden)
	}
	return strings.NewReplacer(pairs...)
}

func spellings(secret string) []string {
	plain := unescape(secret)
	if len(plain) < shortestEcho {
		return nil
	}
	quoted, _ := json.Marshal(plain) // a string always encodes
	return slices.Compact([]string{secret, plain, url.QueryEscape(plain), string(quoted[1 : len(quoted)-1])})
}

// SignatureBase hides the credentials among the components of an RFC 9421
// signature base, whose lines read "name": value.
func SignatureBase(base string) string {
	lines := strings.Split(base, "\n")
	for i, line := range lines {
		if name, value, found := strings.Cut(line, ": "); found && !strings.HasPrefix(name, `"@signature-params"`) {
			lines[i] = name + ": " + HeaderValue(name, value)
		}
	}
	return strings.Join(lines, "\n")
}
