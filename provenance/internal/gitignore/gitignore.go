// Package gitignore reads patterns as Git reads a .gitignore file. Start at [Parse].
//
// Each pattern becomes a regular expression, so matching takes time in
// proportion to the path, whatever the pattern.
package gitignore

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// A List is the patterns of one file.
type List []pattern

type pattern struct {
	expression  *regexp.Regexp
	suffix      string // ends all that matches, and rules out most names cheaply
	anyDepth    bool   // it has no slash, so only a path's last element counts
	foldersOnly bool
	negated     bool
}

// Parse reads one pattern from each line. As in Git, one that is malformed matches nothing.
func Parse(text string) List {
	var list List
	for line := range strings.SplitSeq(byBytes(text), "\n") {
		glob := trimSpaces(strings.TrimSuffix(line, "\r"))
		if glob == "" || glob[0] == '#' {
			continue
		}
		var p pattern
		glob, p.negated = strings.CutPrefix(glob, "!")
		glob, p.foldersOnly = strings.CutSuffix(glob, "/")
		p.anyDepth = !strings.Contains(glob, "/")
		p.suffix = strings.TrimPrefix(glob[strings.LastIndexAny(glob, `*?]\`)+1:], "/")
		if p.expression = compile([]rune(strings.TrimPrefix(glob, "/"))); p.expression != nil {
			list = append(list, p)
		}
	}
	return list
}

// Match says whether the last pattern that matches a path ignores it or takes it
// back. The path has forward slashes and starts in the list's folder. It is for
// the caller not to look inside an ignored folder.
func (l List) Match(name string, isFolder bool) (ignored, matched bool) {
	name = byBytes(name)
	base := path.Base(name)
	for _, p := range slices.Backward(l) {
		subject := name
		if p.anyDepth {
			subject = base
		}
		if (isFolder || !p.foldersOnly) && strings.HasSuffix(subject, p.suffix) && p.expression.MatchString(subject) {
			return !p.negated, true
		}
	}
	return false, false
}

// byBytes makes a character of each byte, since Git matches bytes and package
// regexp characters. Accents are composed first, as Git does on macOS.
func byBytes(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	text, _ = charmap.ISO8859_1.NewDecoder().String(norm.NFC.String(text)) // every byte is a character of Latin-1
	return text
}

// trimSpaces drops the spaces that end a line, but for one after a backslash.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`)); backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}
