package view

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// Integer is any type that counts.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint32 | ~uint64
}

// Figure writes a count with its thousands marked: "12,079".
func Figure[N Integer](n N) string { return humanize.Comma(int64(n)) }

// Count writes a count and a noun that takes an s: "1 node", "1,200 nodes".
func Count[N Integer](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Figure(n) + " " + noun
}

// Percent writes a share from 0 to 1. It never rounds to all or nothing.
func Percent(share float64) string {
	switch {
	case share == 0 || share == 1:
		return fmt.Sprintf("%.0f%%", 100*share)
	case share > 0 && share < 0.001:
		return "<0.1%"
	case share > 0.999 && share < 1:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// Printable spells out control characters and bytes that are not UTF-8, so that
// a file name or a label cannot break a line or drive a terminal.
func Printable(s string) string {
	var b strings.Builder
	written := 0
	for i := 0; i < len(s); {
		if ' ' <= s[i] && s[i] <= '~' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == utf8.RuneError && size == 1 {
			b.WriteString(s[written:i])
			b.WriteString(strings.Trim(strconv.QuoteToASCII(s[i:i+size]), `"`))
			written = i + size
		}
		i += size
	}
	if written == 0 {
		return s
	}
	b.WriteString(s[written:])
	return b.String()
}

// Capital returns words with a capital letter at their start.
func Capital(words string) string {
	if words == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}

// When returns the words if they apply, and otherwise nothing.
func When(applies bool, words string) string {
	if applies {
		return words
	}
	return ""
}

// Cut returns a text up to so many characters, with an ellipsis if it had more.
func Cut(text string, longest int) string {
	start := fmt.Sprintf("%.*s", longest, text)
	if len(start) < len(text) {
		start += "…"
	}
	return start
}
