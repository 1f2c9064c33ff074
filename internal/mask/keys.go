package mask

import (
	"errors"
	"io"
	"regexp"
	"strings"
)

// A key may be within a JSON string or a URL, where these are escaped.
const (
	gap   = `(?:[ +]|%20)`
	quote = `(?:\\*["']|%22)`
	space = `(?:\s|\\+[nrt]|\+|%20|%0[9ADad])*`
	colon = space + `(?::|%3[Aa])` + space
)

// keyFormats are the ways to write a private key. Text without a format's mark is spared its pattern.
var keyFormats = []struct {
	mark    string
	pattern *regexp.Regexp
}{
	// PEM, OpenSSH, OpenPGP and SSH2. One that is cut short runs to the end of the text.
	{"PRIVATE", regexp.MustCompile(`-{4,5} ?BEGIN[\w +%]{0,40}PRIVATE` + gap + `KEY(?s:.*?)(?:END[\w +%]{0,60}-{4,5}|$)`)},
	// The ledger's own key, in the format of golang.org/x/mod/sumdb/note.
	{"PRIVATE", regexp.MustCompile(`PRIVATE(?:\+|%2[Bb])KEY(?:\+|%2[Bb])[^\s"'&]*[^\s"'&\\]`)},
	{"AGE-SECRET-KEY-", regexp.MustCompile(`AGE-SECRET-KEY-[\w-]+`)},
	{"PuTTY-User-Key-File-", regexp.MustCompile(`PuTTY-User-Key-File-(?s:.*?)(?:Private-MAC: \w+|$)`)},
}

// jwkSecret matches the private members of a JSON Web Key (RFC 7518, section 6).
var jwkSecret = regexp.MustCompile(`(` + quote + `(?:k|d|p|q|dp|dq|qi)` + quote + colon + quote + `)(?:[\w+/=-]|\\/)+`)

// PrivateKeys hides whatever is shaped like a private key in any text. Call it
// before a text is shortened, since half a key may no longer have the shape.
func PrivateKeys(text string) string {
	for _, format := range keyFormats {
		if strings.Contains(text, format.mark) {
			text = format.pattern.ReplaceAllLiteralString(text, Hidden)
		}
	}
	// Only an object with a key type is a key: elsewhere "k" and "d" are ordinary names.
	var out strings.Builder
	for at := strings.Index(text, "kty"); at >= 0; at = strings.Index(text, "kty") {
		start := strings.LastIndexAny(text[:at], "{}") + 1
		object, rest := cutBefore(text[start:], "{}")
		out.WriteString(text[:start])
		out.WriteString(jwkSecret.ReplaceAllString(object, "${1}"+Hidden))
		text = rest
	}
	if out.Len() == 0 {
		return text
	}
	return out.String() + text
}

// HoldsPrivateKey reports whether [PrivateKeys] would find one in what r reads,
// which may be of any size.
func HoldsPrivateKey(r io.Reader) (bool, error) {
	const overlap = 32 << 10 // longer than any JSON Web Key, so that each lies whole in one window
	window := make([]byte, 8*overlap)
	for kept := 0; ; kept = copy(window, window[len(window)-overlap:]) {
		n, err := io.ReadFull(r, window[kept:])
		switch text := string(window[:kept+n]); {
		case PrivateKeys(text) != text:
			return true, nil
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return false, nil
		case err != nil:
			return false, err
		}
	}
}
