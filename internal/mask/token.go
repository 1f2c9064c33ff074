package mask

import (
	"net/url"
	"regexp"
	"strings"
)

// The bounds on what passes for words.
const (
	shortestToken = 8
	longestWords  = 40
	mostDigits    = 8 // as in a date
)

var (
	// word matches "orders", "getUserID", "oauth2", "v1", "X" and "2024", and a word in a script without case.
	word = regexp.MustCompile(
		`^(\p{Lu}?[\p{Ll}\p{Lo}\p{M}]{2,15}(\p{Lu}\p{Ll}{2,15})*(I[Dd])?\d{0,3}|\pL\d{0,3}|\d{1,4})$`)
	unpronounceable = regexp.MustCompile(`(?i)[b-df-hj-np-tv-xz]{6}`)
)

// isToken reports whether a path segment or a name may be a secret. Tokens have
// no common shape, so it is anything of some length that does not read as words.
func isToken(text string) bool {
	if plain, err := url.QueryUnescape(text); err == nil {
		text = plain
	}
	switch {
	case strings.Contains(text, "="): // a parameter within a path
		return true
	case len(text) < shortestToken:
		return false
	case len(text) > longestWords || unpronounceable.MatchString(text):
		return true
	}
	digits := 0
	for _, c := range text {
		if '0' <= c && c <= '9' {
			digits++
		}
	}
	for piece := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune("-_.[] $", c) }) {
		if !word.MatchString(piece) || hasRandomLetters(piece) {
			return true
		}
	}
	return digits > mostDigits
}

// hasRandomLetters reports whether a long run of letters favours the common ones too little
// to be words. Their mean place in this order is about 6.5 in English, and 12.5 by chance.
func hasRandomLetters(piece string) bool {
	const byFrequency, fewest, highestMean = "etaoinshrdlcumwfgypbvkjxqz", 10, 9.5
	letters, places := 0, 0
	for _, c := range strings.ToLower(piece) {
		if place := strings.IndexRune(byFrequency, c); place >= 0 {
			letters, places = letters+1, places+place
		}
	}
	return letters >= fewest && float64(places) > highestMean*float64(letters)
}

func hideToken(text string) string {
	if isToken(text) {
		return Hidden
	}
	return text
}
