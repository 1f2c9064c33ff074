package format

import (
	"errors"
	"html"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/trustbench/trustbench/netsim/topology"
)

// wholeText reads all of r, and makes every line end in a line feed alone. Most programs now write UTF-8
// whatever the format says, and other text is hardly ever valid as UTF-8. So only if it is not,
// charset is asked for the encoding that the format or the file declares. That may be nil.
func wholeText(r io.Reader, charset func(text string) encoding.Encoding) (text string, line int, err error) {
	if text, err = readAll(r); err != nil {
		return "", 0, err
	}
	if text = withLineFeeds(text); isText(text) {
		return text, 0, nil
	}
	if declared := charset(text); declared != nil {
		if text, err = declared.NewDecoder().String(text); err != nil {
			return "", 0, err
		}
	}
	for each := range strings.Lines(text) {
		if line++; !isText(each) {
			return "", line, errors.New("the text is not UTF-8")
		}
	}
	return text, 0, nil
}

func isText(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

// readAll copies each byte twice, where a growing buffer would copy it five times.
func readAll(r io.Reader) (string, error) {
	var blocks []string
	for block := make([]byte, bufferSize); ; {
		n, err := io.ReadFull(r, block)
		blocks = append(blocks, string(block[:n]))
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return strings.Join(blocks, ""), nil
		}
		if err != nil {
			return "", err
		}
	}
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
	if isWhole(strings.TrimPrefix(word, "-")) {
		return topology.Attr{Name: name, Value: word, Kind: topology.Integer}
	}
	if _, err := strconv.ParseFloat(word, 64); err == nil {
		return topology.Attr{Name: name, Value: word, Kind: topology.Real}
	}
	if word == "true" || word == "false" {
		return topology.Attr{Name: name, Value: word, Kind: topology.Boolean}
	}
	return topology.Attr{Name: name, Value: word}
}

// closingQuote finds the end of the string that text begins with, or returns -1.
func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return -1
}
