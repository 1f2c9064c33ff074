package format

import (
	"errors"
	"html"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/trustbench/trustbench/netsim/topology"
)

// wholeText reads all of r, and makes every line end in a line feed alone.
func wholeText(r io.Reader) (text string, line int, err error) {
	var all strings.Builder
	if _, err := io.Copy(&all, r); err != nil {
		return "", 0, err
	}
	text = withLineFeeds(all.String())
	for each := range strings.Lines(text) {
		if line++; !utf8.ValidString(each) || strings.Contains(each, "\x00") {
			return "", line, errors.New("the text is not UTF-8")
		}
	}
	return text, 0, nil
}

// withLineFeeds makes every line end in a line feed alone.
func withLineFeeds(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// decodeEntities resolves references such as &amp; and &#233;. Unlike HTML it
// wants the semicolon, so that "cut&copy" stays as it is.
func decodeEntities(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	pieces := strings.Split(text, "&")
	for i, piece := range pieces[1:] {
		pieces[i+1] = "&" + piece
		if name, rest, closed := strings.Cut(piece, ";"); closed {
			if char := html.UnescapeString("&" + name + ";"); utf8.RuneCountInString(char) == 1 {
				pieces[i+1] = char + rest
			}
		}
	}
	return strings.Join(pieces, "")
}

// bareAttr gives an unquoted word the kind that it looks like.
func bareAttr(name, word string) topology.Attr {
	for _, kind := range []topology.Kind{topology.Integer, topology.Real} {
		if a := (key{name: name, kind: kind}).attr(word, false); a.Kind == kind {
			return a
		}
	}
	if word == "true" || word == "false" {
		return topology.Attr{Name: name, Value: word, Kind: topology.Boolean}
	}
	return topology.Attr{Name: name, Value: word}
}
