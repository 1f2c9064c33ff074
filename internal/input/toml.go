package input

import (
	"regexp"
	"strings"
)

// maxNesting is far more than any file of ours has use for. The TOML parser's time and
// memory grow with the square of a key's depth, so depth is checked before it runs.
const maxNesting = 16

// TOML's comments and four kinds of string, and the signs that open and close a level.
const nestingTokens = `#.*|"""(?s:\\.|[^\\])*?(?:"{3,5}|\\?$)|'''(?s:.)*?(?:'{3,5}|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\[\]{}.,\n]`

// TooDeep is the fault that [DeepTOML] finds.
const TooDeep = "keys and lists are nested more than 16 deep"

// DeepTOML returns the first line of text that is nested too deep to parse, or 0.
func DeepTOML(text string) (line int) {
	var brackets, dots int
	tokens := regexp.MustCompile(nestingTokens)
	for read := 0; ; {
		at := tokens.FindStringIndex(text[read:])
		if at == nil {
			return 0
		}
		sign := text[read+at[0]]
		read += at[1]
		switch sign {
		case '[', '{':
			brackets++
		case ']', '}':
			brackets--
		case '.':
			dots++
		case ',', '\n':
			dots = 0
		}
		if brackets+dots > maxNesting {
			return 1 + strings.Count(text[:read], "\n")
		}
	}
}
