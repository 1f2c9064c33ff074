package format

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/netsim/topology"
)

// SpellingError refuses an edge list with two ids that may be one node, spelt in
// two ways. [Options] can say that they are two.
type SpellingError struct{ First, Second string }

func (e *SpellingError) Error() string {
	verb := "%q"
	if norm.NFC.String(e.First) == norm.NFC.String(e.Second) { // they look alike
		verb = "%+q"
	}
	return fmt.Sprintf("the ids "+verb+" and "+verb+" could be one node or two; spell them alike, or rename one",
		e.First, e.Second)
}

// spellings serves a format in which a link makes its own nodes, so that a slip
// splits a node in two: people type Hall and hall, spreadsheets turn 7 into 7.0,
// and some systems store é as e and an accent. It holds such ids by their usual spelling.
type spellings map[string]string

// otherSpelling returns an earlier id that is another spelling of a new one.
func (s spellings) otherSpelling(b *topology.Builder, id string) (other string, found bool) {
	usual := usualSpelling(id)
	if other, found = s[usual]; found || usual == id {
		return other, found
	}
	s[usual] = strings.Clone(id)
	_, found = b.Index(usual)
	return usual, found
}

func usualSpelling(id string) string {
	if strings.ContainsAny(id, ".+") && table.IsNumber(id) {
		if v, _ := parseReal(id); v == math.Trunc(v) {
			return strconv.FormatFloat(v, 'f', 0, 64)
		}
	}
	return strings.ToLower(norm.NFC.String(id))
}
