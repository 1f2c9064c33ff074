// Package rawurl keeps a URL's path as it was written. Start at [Parse].
//
// When a path holds one character that needs escaping, net/url decodes all of
// it and encodes it afresh. That turns /g%2Fp/é into /g/p/%C3%A9, which names
// another resource.
package rawurl

import (
	"fmt"
	"net/url"
	"strings"
)

// Parse is [url.Parse] followed by [Escape].
func Parse(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err == nil {
		Escape(u)
	}
	return u, err
}

// Escape encodes what a person may type in a path or a query but a request line
// cannot hold. Escapes that are there already stay as they are.
func Escape(u *url.URL) {
	u.RawPath = escape(u.RawPath, "\"#<>?\\^`{|}")
	u.RawQuery = escape(u.RawQuery, "")
}

// escape encodes spaces, the bytes that are not printable ASCII, and those in also.
func escape(text, also string) string {
	var escaped strings.Builder
	for _, b := range []byte(text) {
		if b <= ' ' || b > '~' || strings.IndexByte(also, b) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}
