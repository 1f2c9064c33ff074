package testenv

import (
	"fmt"
	"io"
	"log"
	"slices"
	"testing"

	"github.com/go-text/typesetting/fontscan"
)

// Font skips the test unless one of the system's fonts has the character.
func Font(t testing.TB, r rune) {
	t.Helper()
	fonts, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), t.TempDir()) // with an error there are none
	if !slices.ContainsFunc(fonts, func(f fontscan.Footprint) bool { return f.Runes.Contains(r) }) {
		missing(t, fmt.Sprintf("a font with %q", r))
	}
}
