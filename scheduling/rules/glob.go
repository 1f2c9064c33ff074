package rules

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxBraces is how many pairs of braces one path may have.
const maxBraces = 100

// A glob is a pattern of paths, without braces.
type glob struct {
	pattern string
	start   string // of every path that matches; it rules most out at a fraction of the cost
}

func (g glob) matches(path string) bool {
	return strings.HasPrefix(path, g.start) && path != "" && doublestar.MatchUnvalidated(g.pattern, path)
}

// A pathReader reads the paths of one file, and writes their braces out.
//
// A matcher that meets braces tries every combination of their choices, which
// takes time exponential in their number. Written out, the paths must still fit
// in a file, so that braces make no request dearer than a plain list could.
type pathReader struct {
	size int // of the paths so far, with a byte between each two
}

func (r *pathReader) read(value any) (condition, error) {
	c := condition{subject: urlPath, exact: map[string]bool{}}
	lists, err := readEach(value, r.readPattern)
	for _, patterns := range lists {
		for _, pattern := range patterns {
			if wild := strings.IndexAny(pattern, `*?[\`); wild >= 0 {
				c.globs = append(c.globs, glob{pattern, strings.TrimSuffix(pattern[:wild], "/")}) // "/pay/**" matches "/pay"
			} else if pattern != "" {
				c.exact[pattern] = true
			}
		}
	}
	return c, err
}

// readPattern cleans a pattern as a request's path is cleaned, or "/pay/" would match nothing.
func (r *pathReader) readPattern(text string) ([]string, error) {
	pattern := path.Clean(unescape(text))
	switch {
	case !strings.HasPrefix(pattern, "/") && !strings.HasPrefix(pattern, "**"):
		return nil, fmt.Errorf(`%q must begin with / or **, as in "/api/**" or "**/*.png"`, text)
	case !doublestar.ValidatePattern(pattern):
		return nil, fmt.Errorf("%q is not a glob: a bracket or brace is left open", text)
	case strings.Count(pattern, "{") > maxBraces:
		return nil, fmt.Errorf("%.40q has more than the limit of %d pairs of braces", text, maxBraces)
	}
	e := expander{rest: pattern, room: MaxSize - r.size}
	patterns, err := e.sequence(false)
	if err != nil {
		return nil, fmt.Errorf("%.40q %w", text, err)
	}
	r.size += sizeOf(patterns)
	return patterns, nil
}

var errTooManyChoices = errors.New("has too many choices: with their braces written out, " +
	"the paths of a file must fit in 1 MiB; use * or [a-z] for some")

// An expander writes out the braces of a valid pattern: /{a,b}c is /ac and /bc.
type expander struct {
	rest string
	room int
}

// sequence reads up to the end of the pattern, or of one choice within braces.
func (e *expander) sequence(inBraces bool) ([]string, error) {
	patterns := []string{""}
	for {
		var err error
		if patterns, err = e.product(patterns, []string{e.plain(inBraces)}); err != nil || !strings.HasPrefix(e.rest, "{") {
			return patterns, err
		}
		choices, err := e.choices()
		if err != nil {
			return nil, err
		}
		if patterns, err = e.product(patterns, choices); err != nil {
			return nil, err
		}
	}
}

// choices reads from an opening brace to its closing one.
func (e *expander) choices() ([]string, error) {
	var all []string
	for size := 0; e.rest[0] != '}'; {
		e.rest = e.rest[1:]
		choice, err := e.sequence(true)
		if size += sizeOf(choice); err != nil || size > e.room {
			return nil, errTooManyChoices
		}
		all = append(all, choice...)
	}
	e.rest = e.rest[1:]
	return all, nil
}

// plain reads up to the next brace or comma that is neither escaped nor in brackets.
func (e *expander) plain(inBraces bool) string {
	text, end := e.rest, 0
	for firstMember := -1; end < len(text); end++ {
		c := text[end]
		if firstMember < 0 && (c == '{' || c == '}' || c == ',' && inBraces) {
			break
		}
		switch {
		case c == '\\':
			end++
		case c == '[' && firstMember < 0:
			firstMember = end + 1
			if text[firstMember] == '!' || text[firstMember] == '^' {
				firstMember++
			}
		case c == ']' && end > firstMember: // as the first member, it stands for itself
			firstMember = -1
		}
	}
	e.rest = text[end:]
	return text[:end]
}

// product joins each head to each tail, if there is room for the result.
func (e *expander) product(heads, tails []string) ([]string, error) {
	h, t := int64(len(heads)), int64(len(tails))
	if t*int64(sizeOf(heads))+h*int64(sizeOf(tails))-h*t > int64(e.room) {
		return nil, errTooManyChoices
	}
	joined := make([]string, 0, h*t)
	for _, head := range heads {
		for _, tail := range tails {
			joined = append(joined, head+tail)
		}
	}
	return joined, nil
}

func sizeOf(patterns []string) (size int) {
	for _, pattern := range patterns {
		size += len(pattern) + 1
	}
	return size
}
