package scene

import (
	"slices"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

func glyphsOf(t *typesetter, text string) (glyphs []glyph) {
	for _, g := range t.line(text, Regular).glyphs {
		glyphs = append(glyphs, *g.glyph)
	}
	return glyphs
}

func TestTheSystemsFontsAreReadOnlyForACharacterThatOursLack(t *testing.T) {
	testenv.Font(t, '北')
	var setter typesetter
	if glyphsOf(&setter, "Zürich, узел\t1 … λ"); setter.fonts.system != nil {
		t.Error("the system's fonts were read")
	}
	glyphs := glyphsOf(&setter, "to 北京")
	if len(glyphs) != 5 || slices.ContainsFunc(glyphs, func(g glyph) bool { return g.id == 0 }) {
		t.Errorf("a character is missing from %v", glyphs)
	}
}

func TestACharacterThatNoFontHasIsABox(t *testing.T) {
	glyphs := glyphsOf(new(typesetter), "\U000e7777")
	if len(glyphs) != 1 || len(glyphs[0].outline()) == 0 {
		t.Errorf("got %v", glyphs)
	}
}

func TestRightToLeftTextStandsInItsOrder(t *testing.T) {
	testenv.Font(t, 'א')
	var setter typesetter
	for text, fromTheLeft := range map[string]string{
		"אבג":       "גבא",
		"abאבcd":    "abבאcd",
		"אבabגד":    "דגabבא",
		"אב12":      "12בא",
		"abאב12גדc": "abדג12באc",
	} {
		var want []glyph
		for _, r := range fromTheLeft {
			want = append(want, glyphsOf(&setter, string(r))...)
		}
		if got := glyphsOf(&setter, text); !slices.Equal(got, want) {
			t.Errorf("%+q stands as %v, want %v", text, got, want)
		}
	}
}

func TestArabicLettersJoin(t *testing.T) {
	testenv.Font(t, 'ب')
	var setter typesetter
	alone, word := glyphsOf(&setter, "ب"), glyphsOf(&setter, "ببب")
	if len(slices.Compact(word)) != 3 || slices.Contains(word, alone[0]) {
		t.Errorf("the letter is %v alone, and three of it are %v", alone, word)
	}
}

func TestAFileThatIsNoFontIsRefused(t *testing.T) {
	if _, err := NewRenderer(Fonts{Bold: []byte("no font")}); err == nil {
		t.Error("it was accepted")
	}
}
