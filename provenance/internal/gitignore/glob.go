package gitignore

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// compile returns the expression for a glob, or nil if it can match nothing.
func compile(glob []rune) *regexp.Regexp {
	var expression strings.Builder
	for rest := glob; len(rest) > 0; {
		piece, size := "", 1
		switch done := len(glob) - len(rest); rest[0] {
		case '*':
			piece, size = stars(rest, done == 0 || glob[done-1] == '/')
		case '?':
			piece = "[^/]"
		case '[':
			piece, size = bracket(rest)
		default:
			var letter rune
			letter, size = literal(rest)
			piece = regexp.QuoteMeta(string(letter))
		}
		if size == 0 {
			return nil
		}
		expression.WriteString(piece)
		rest = rest[size:]
	}
	compiled, _ := regexp.Compile("(?s)^" + expression.String() + "$") // fails only past the size that regexp takes
	return compiled
}

// The functions below read one piece at the start of a glob, and return its size, or 0 if it is malformed.

func literal(glob []rune) (letter rune, size int) {
	switch {
	case glob[0] != '\\':
		return glob[0], 1
	case len(glob) == 1:
		return 0, 0
	}
	return glob[1], 2
}

// stars crosses folders only where two or more are a whole element of the path.
func stars(glob []rune, startsElement bool) (expression string, size int) {
	for size < len(glob) && glob[size] == '*' {
		size++
	}
	switch rest := glob[size:]; {
	case size == 1 || !startsElement:
	case len(rest) == 0 || startsWith(rest, `\/`):
		return ".*", size
	case rest[0] == '/':
		return "(?:.*/)?", size + 1
	}
	return "[^/]*", size
}

// bracket reads a set such as [!a-z[:digit:]]. No set matches a slash.
func bracket(glob []rune) (expression string, size int) {
	negated := startsWith(glob, "[!") || startsWith(glob, "[^")
	first := 1
	if negated {
		first++
	}
	var set byteSet
	for size = first; size < len(glob); {
		if glob[size] == ']' && size > first {
			return set.expression(negated), size + 1
		}
		member := set.add(glob[size:])
		if member == 0 {
			break
		}
		size += member
	}
	return "", 0
}

type byteSet [256]bool

// add reads one member of a set: a class, a range or a letter.
func (s *byteSet) add(glob []rune) (size int) {
	if startsWith(glob, "[:") {
		if end := slices.Index(glob, ']'); end < 0 {
			return 0
		} else if end > 2 && glob[end-1] == ':' {
			return s.addClass(string(glob[:end+1]))
		}
	}
	low, size := literal(glob)
	s[low] = true
	if rest := glob[size:]; size > 0 && len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
		high, highSize := literal(rest[1:])
		for letter := low; letter <= high; letter++ {
			s[letter] = true
		}
		size += 1 + highSize
	}
	return size
}

const posixClasses = "alnum alpha blank cntrl digit graph lower print punct space upper xdigit"

// addClass takes a class such as [:digit:].
func (s *byteSet) addClass(name string) (size int) {
	if !slices.Contains(strings.Fields(posixClasses), name[2:len(name)-2]) {
		return 0
	}
	class := regexp.MustCompile("[" + name + "]")
	for letter := range s {
		s[letter] = s[letter] || class.MatchString(string(rune(letter)))
	}
	return len(name)
}

func (s *byteSet) expression(negated bool) string {
	var members strings.Builder
	for letter, in := range s {
		if in != negated && letter != '/' {
			fmt.Fprintf(&members, `\x%02x`, letter)
		}
	}
	if members.Len() == 0 {
		return `[^\x00-\x{10FFFF}]`
	}
	return "[" + members.String() + "]"
}

func startsWith(glob []rune, prefix string) bool {
	return len(glob) >= len(prefix) && string(glob[:len(prefix)]) == prefix
}
