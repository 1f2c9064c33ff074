package checklist

import (
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A claim is one line of a list or manifest: this file has this sum.
type claim struct {
	// spellings are the local paths that the line can mean, with forward
	// slashes, the likeliest first.
	spellings  []string
	algorithms candidates // none in a manifest of an unknown algorithm
	sum        string     // raw bytes
	source     string     // the path of the list
}

// newClaim checks a line's parts. names are the readings of its path.
func newClaim(algorithms candidates, sum, source string, names ...string) (claim, error) {
	raw, err := hex.DecodeString(sum)
	if len(algorithms) > 0 && (err != nil || len(raw) != algorithms[0].size) {
		return claim{}, fmt.Errorf("a sum of %s is %d hex digits", algorithms[0].name, 2*algorithms[0].size)
	}
	c := claim{algorithms: algorithms, sum: string(raw), source: source}
	for _, name := range names {
		// A backslash is a separator on Windows and a letter elsewhere.
		for _, spelling := range []string{path.Clean(name), path.Clean(strings.ReplaceAll(name, `\`, "/"))} {
			if leavesFolder(spelling) {
				return claim{}, fmt.Errorf("%.200q is not a path inside the folder", name)
			}
			if !slices.Contains(c.spellings, spelling) {
				c.spellings = append(c.spellings, spelling)
			}
		}
	}
	return c, nil
}

func leavesFolder(clean string) bool {
	first, _, nested := strings.Cut(clean, "/")
	onDrive := nested && len(first) == 2 && first[1] == ':'
	return first == "" || first == "." || first == ".." || onDrive || strings.ContainsRune(clean, 0)
}

// within returns the claim as seen from inside dir, if that is where its file is.
func (c claim) within(dir string) (claim, bool) {
	var spellings []string
	for _, spelling := range c.spellings {
		if first, rest, nested := strings.Cut(spelling, "/"); nested && sameName(first, dir) {
			spellings = append(spellings, rest)
		}
	}
	c.spellings = spellings
	return c, spellings != nil
}

// beneath returns the claims as seen from inside dir if all are there, or else unchanged.
func beneath(dir string, claims []claim) []claim {
	var inside []claim
	for _, c := range claims {
		c, ok := c.within(dir)
		if !ok {
			return claims
		}
		inside = append(inside, c)
	}
	return inside
}

// claimsOf returns the claims that can mean name.
func claimsOf(name string, claims []claim) (own []claim) {
	for _, c := range claims {
		if slices.ContainsFunc(c.spellings, func(s string) bool { return sameName(s, name) }) {
			own = append(own, c)
		}
	}
	return own
}

func sameName(a, b string) bool { return norm.NFC.String(a) == norm.NFC.String(b) }
