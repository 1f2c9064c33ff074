package httpsig

import "strings"

// padded returns a structured field with the base64 of every byte sequence padded.
// A parser should not insist on padding (RFC 8941, 4.2.7), and httpsfv does.
func padded(lines []string) []string {
	line := strings.Join(lines, ", ") // as httpsfv does, and a string may run over two lines
	var text strings.Builder
	for at := 0; at < len(line); {
		length := 1
		switch rest := line[at:]; {
		case strings.HasPrefix(rest, `%"`) && startsItem(line, at): // a display string, which has no backslash escapes
			length = len(`%"`) + strings.IndexByte(rest[len(`%"`):], '"') + 1
		case rest[0] == '"':
			length = quotedLength(rest)
		case rest[0] == ':' && startsItem(line, at): // elsewhere it is part of a token
			if encoded, _, closed := strings.Cut(rest[1:], ":"); closed {
				text.WriteString(":" + encoded + "==="[:-len(encoded)&3] + ":")
				at += len(encoded) + len("::")
				continue
			}
		}
		text.WriteString(line[at : at+length])
		at += length
	}
	return []string{text.String()}
}

func startsItem(line string, at int) bool {
	return at == 0 || strings.IndexByte("=(, \t", line[at-1]) >= 0
}

// quotedLength returns the length of the string that text starts with, quotes included.
func quotedLength(text string) int {
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return len(text)
}
