package scene

import (
	"slices"
	"sort"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

// textLine is a text as glyphs, from left to right. It is measured in ems, so it serves every size.
type textLine struct {
	glyphs      []placedGlyph
	width       float64
	rightToLeft bool
}

type placedGlyph struct {
	glyph *glyph
	at    Point // from the left end of the baseline
}

// typesetter turns texts into glyphs. It remembers them, since each frame repeats the last one's texts.
type typesetter struct {
	fonts     fontSet
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	lines     [fontStyles]map[string]*textLine
	glyphs    map[glyph]*glyph // one pointer for each, so that it can be a key for masks
}

func (t *typesetter) line(text string, style FontStyle) *textLine {
	const mostLines = 10_000
	line := t.lines[style][text]
	if line == nil {
		if t.lines[style] == nil || len(t.lines[style]) >= mostLines {
			t.lines[style] = map[string]*textLine{}
		}
		line = t.shape([]rune(text), style)
		t.lines[style][text] = line
	}
	return line
}

// cut returns the text or, if it is wider than so many ems, as much as fits before an ellipsis.
func (t *typesetter) cut(text string, style FontStyle, ems float64) string {
	if t.line(text, style).width <= ems+1e-9 {
		return text
	}
	runes := []rune(text)
	tooMany := sort.Search(len(runes), func(n int) bool { return t.line(string(runes[:n])+"…", style).width > ems })
	if tooMany == 0 {
		return ""
	}
	return string(runes[:tooMany-1]) + "…"
}

func (t *typesetter) shape(text []rune, style FontStyle) *textLine {
	const em = 1024 // large, since the shaper rounds to a 64th
	ems := func(length fixed.Int26_6) float64 { return float64(length) / (64 * em) }
	for i, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			text[i] = ' '
		}
	}
	line := &textLine{rightToLeft: beginsRightToLeft(text), glyphs: make([]placedGlyph, 0, len(text))}
	whole := shaping.Input{Text: text, RunEnd: len(text), Size: fixed.I(em)}
	if line.rightToLeft {
		whole.Direction = di.DirectionRTL
	}
	t.fonts.style = style
	for _, run := range leftToRight(t.segmenter.Split(whole, &t.fonts), whole.Direction) {
		if run.Face == nil { // the run is empty, or all spaces
			run.Face = t.fonts.own()
		}
		for _, g := range t.shaper.Shape(run).Glyphs {
			at := Point{line.width + ems(g.XOffset), -ems(g.YOffset)}
			line.glyphs = append(line.glyphs, placedGlyph{t.intern(glyph{run.Face, g.GlyphID}), at})
			line.width += ems(g.Advance)
		}
	}
	return line
}

func (t *typesetter) intern(g glyph) *glyph {
	if t.glyphs == nil {
		t.glyphs = map[glyph]*glyph{}
	}
	if t.glyphs[g] == nil {
		t.glyphs[g] = new(g)
	}
	return t.glyphs[g]
}

// beginsRightToLeft reports the direction of the first letter, which is that of the whole line.
func beginsRightToLeft(text []rune) bool {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return false
		case bidi.R, bidi.AL:
			return true
		}
	}
	return false
}

// leftToRight reorders runs from the order in which they are read to that in which they stand:
// each stretch that goes against the line's direction is reversed. A number belongs to the
// right-to-left words before it.
func leftToRight(runs []shaping.Input, line di.Direction) []shaping.Input {
	number := func(run shaping.Input) bool {
		text := run.Text[run.RunStart:run.RunEnd]
		return line == di.DirectionLTR && unicode.IsDigit(text[0]) && !slices.ContainsFunc(text, unicode.IsLetter)
	}
	for start := 0; start < len(runs); start++ {
		if runs[start].Direction == line {
			continue
		}
		end := start + 1
		for end < len(runs) && (runs[end].Direction != line || number(runs[end])) {
			end++
		}
		slices.Reverse(runs[start:end])
		start = end
	}
	if line == di.DirectionRTL {
		slices.Reverse(runs)
	}
	return runs
}
