package signedbag

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// PayloadNames returns the path of each entry within the payload folder. That is its own path, unless a manifest
// cannot spell one of its names so that every reader finds it. Such a name gets a stand-in. Stand-ins
// follow from the signed listing alone, so nobody can use them to give one file's name to another.
func (c *Contents) PayloadNames() []string {
	names := make([]string, len(c.Entries))
	stored := map[string]string{".": "."} // by an entry's path
	taken := make(map[string]bool, len(c.Entries))
	names[0] = "."
	for i, e := range c.Entries[1:] {
		dir, base := stored[path.Dir(e.Path)], path.Base(e.Path)
		name := path.Join(dir, base)
		if !spellable(base) || taken[norm.NFC.String(name)] { // readers take two normal forms for one name
			name = path.Join(dir, standIn(base))
		}
		names[i+1], stored[e.Path], taken[norm.NFC.String(name)] = name, name, true
	}
	return names
}

// spellable reports whether a name can stand in a manifest as it is. RFC 8493 wants CR, LF and the percent sign
// encoded. But bagit.py never decodes the last, so a name is written only if it needs no decoding and gets none.
func spellable(name string) bool {
	upper := strings.ToUpper(name)
	for _, misread := range []string{"%25", "%0A", "%0D", `\..`, `..\`} {
		if strings.Contains(upper, misread) {
			return false
		}
	}
	last, _ := utf8.DecodeLastRuneInString(name)
	return utf8.ValidString(name) && !strings.ContainsFunc(name, breaksLine) && !unicode.IsSpace(last)
}

func breaksLine(r rune) bool { return r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }

// standIn is the start of the name's SHA-256, and what is plain of its end, where the extension is.
func standIn(name string) string {
	const longest = 100 // bytes
	plain := strings.Map(func(r rune) rune {
		if r == '.' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name[max(0, len(name)-longest):])
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%x~%s", sum[:8], plain)
}
