package trace

import (
	"fmt"
	"strings"
)

// openingSize is how much of two files must agree for one to repeat the other.
const openingSize = 64 << 10

// An opening is the first text of a file, whatever its compression, encoding or line ends.
type opening struct{ file, text string }

// openings are those of the files that had requests.
type openings []opening

// add refuses a file that begins as an earlier one does: a copy, or a log that has grown since it was copied.
func (all *openings) add(file, top string) error {
	text := withLF(top)
	text = text[:min(len(text), openingSize)]
	for _, earlier := range *all {
		if strings.HasPrefix(text, earlier.text) || strings.HasPrefix(earlier.text, text) {
			return fmt.Errorf("it begins with the same text as %s, so requests would count twice; "+
				"leave one out", earlier.file)
		}
	}
	*all = append(*all, opening{file, strings.Clone(text)})
	return nil
}
