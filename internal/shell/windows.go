package shell

import (
	"errors"
	"strings"
)

// SplitWindows returns the words that a program gets from one line of cmd.exe.
// The line is read twice: by cmd.exe, which takes out the carets, and by the
// program's C runtime, which takes out the quotes. %NAME% is not expanded.
func SplitWindows(line string) ([]string, error) {
	line, err := dropCarets(strings.TrimSpace(strings.ReplaceAll(line, "\r\n", "\n")))
	if err != nil {
		return nil, err
	}
	var words []string
	for {
		if line = strings.TrimLeft(line, " \t\n"); line == "" {
			return words, nil
		}
		var word string
		if word, line, err = windowsWord(line); err != nil {
			return nil, err
		}
		words = append(words, word)
	}
}

// dropCarets goes by what the line's writer meant where cmd.exe would not: Chrome
// has escaped with carets even inside quotes, and Postman takes \" for no quote.
func dropCarets(line string) (string, error) {
	caretsInQuotes := strings.Contains(line, `^\^"`) || strings.Contains(line, "^%^")
	var kept strings.Builder
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '^' && (!quoted || caretsInQuotes):
			// After a line break, the caret applies to the next line's first character.
			if i++; i < len(line) && line[i] == '\n' {
				i++
			}
		case c == '^' && strings.HasPrefix(line[i+1:], "\n"):
			i++ // Postman breaks the lines of a quoted body so
		case c == '\\' && quoted && i+1 < len(line) && (line[i+1] == '"' || line[i+1] == '\\'):
			kept.WriteByte(c)
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && strings.IndexByte("\n&|<>", c) >= 0:
			return "", errors.New("expected one plain command: end each line but the last with ^, " +
				"and put quotes around any & | < or >")
		}
		if i < len(line) {
			kept.WriteByte(line[i])
		}
	}
	return kept.String(), nil
}

// windowsWord reads the first word of line. Backslashes are special only before
// a quote, where each pair gives one and an odd one makes the quote literal.
func windowsWord(line string) (word, rest string, err error) {
	var text strings.Builder
	quoted := false
	for line != "" && (quoted || strings.IndexByte(" \t\n", line[0]) < 0) {
		after := strings.TrimLeft(line, `\`)
		slashes := len(line) - len(after)
		if !strings.HasPrefix(after, `"`) {
			plain := max(slashes, 1)
			text.WriteString(line[:plain])
			line = line[plain:]
			continue
		}
		text.WriteString(line[:slashes/2])
		line = after[1:]
		switch {
		case slashes%2 == 1:
			text.WriteByte('"')
		case quoted && strings.HasPrefix(line, `"`):
			text.WriteByte('"')
			line = line[1:]
		default:
			quoted = !quoted
		}
	}
	if quoted {
		return "", "", errors.New("a quote is never closed")
	}
	return text.String(), line, nil
}
