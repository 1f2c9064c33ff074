package scene

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// FontStyle chooses one of a renderer's [Fonts].
type FontStyle uint8

// The styles.
const (
	Regular FontStyle = iota
	Bold
	Mono
	fontStyles
)

// Font is a style at a size, in units to an em.
type Font struct {
	Size  float64
	Style FontStyle
}

// LineHeight returns the distance from one line of text to the next.
func (f Font) LineHeight() float64 { return 1.3 * f.Size }

// Fonts holds a TrueType or OpenType file for each style. Where it has none, a Go font is used.
// A character that a font lacks is taken from the system's fonts.
type Fonts [fontStyles][]byte

// check reads only the header of each file. The rest is read when a text first needs it.
func (f Fonts) check() error {
	for _, file := range f {
		if file == nil {
			continue
		}
		if _, err := opentype.NewLoader(bytes.NewReader(file)); err != nil {
			return fmt.Errorf("reading a font: %w", err)
		}
	}
	return nil
}

// fontSet finds a face for each character, as a [shaping.FontmapScript]. It reads nothing until it is
// asked, and looks at the system's fonts only for a character that its own lack.
type fontSet struct {
	files  Fonts
	faces  [fontStyles]*font.Face
	system *systemFonts

	style  FontStyle // of the text that is being shaped
	script language.Script
}

// own returns the face of the current style.
func (s *fontSet) own() *font.Face {
	if s.faces[s.style] == nil {
		face, err := font.ParseTTF(bytes.NewReader(s.files[s.style]))
		if err != nil {
			bundled := Fonts{Regular: goregular.TTF, Bold: gobold.TTF, Mono: gomono.TTF}
			face, _ = font.ParseTTF(bytes.NewReader(bundled[s.style])) // embedded, so it parses
		}
		s.faces[s.style] = face
	}
	return s.faces[s.style]
}

func (s *fontSet) SetScript(script language.Script) { s.script = script }

// ResolveFace returns the style's own face, which draws a box, for a character that no font has in outline.
func (s *fontSet) ResolveFace(r rune) *font.Face {
	if _, ok := s.own().NominalGlyph(r); ok {
		return s.own()
	}
	if s.system == nil {
		s.system = newSystemFonts(s.own())
	}
	return cmp.Or(s.system.faceFor(r, search{fontscan.SansSerif, s.style == Bold, s.script}), s.own())
}

// systemFonts finds characters in the installed fonts, and reads a font when it first has one.
type systemFonts struct {
	installed []fontscan.Footprint
	fonts     *fontscan.FontMap
	last      search // changing it is slow
}

type search struct {
	family string
	bold   bool
	script language.Script
}

func newSystemFonts(lastResort *font.Face) *systemFonts {
	silent := log.New(io.Discard, "", 0)
	s := &systemFonts{fonts: fontscan.NewFontMap(silent)}
	s.fonts.AddFace(lastResort, fontscan.Location{}, lastResort.Describe()) // or it is whichever was read first

	// The scan fails unless it can save its index. Fyne keeps the same index in the same folder.
	folder, err := os.UserCacheDir()
	if err != nil || !writable(folder) {
		if folder, err = os.MkdirTemp("", "trustbench-fonts-"); err != nil {
			return s
		}
		defer os.RemoveAll(folder)
	}
	if s.fonts.UseSystemFonts(folder) == nil { // if not, a missing character is drawn as a box
		s.installed, _ = fontscan.SystemFonts(silent, folder)
	}
	return s
}

// faceFor prefers a font that suits the search, then takes any that has the character. It is nil if none has.
func (s *systemFonts) faceFor(r rune, wanted search) *font.Face {
	face := s.try(r, wanted)
	for i := 0; face == nil && i < len(s.installed); i++ {
		if s.installed[i].Runes.Contains(r) {
			wanted.family = s.installed[i].Family
			face = s.try(r, wanted)
		}
	}
	return face
}

func (s *systemFonts) try(r rune, wanted search) *font.Face {
	if wanted != s.last {
		query := fontscan.Query{Families: []string{wanted.family}}
		if wanted.bold {
			query.Aspect.Weight = font.WeightBold
		}
		s.fonts.SetQuery(query)
		s.fonts.SetScript(wanted.script)
		s.last = wanted
	}
	face := s.fonts.ResolveFace(r)
	if id, ok := face.NominalGlyph(r); ok && (&glyph{face, id}).hasOutline() {
		return face
	}
	return nil
}

func writable(folder string) bool {
	probe, err := os.MkdirTemp(folder, "trustbench-")
	return err == nil && os.Remove(probe) == nil
}

// glyph is one figure of one font.
type glyph struct {
	face *font.Face
	id   font.GID
}

// hasOutline is false in a font of bitmaps, such as one of coloured emoji.
func (g *glyph) hasOutline() bool {
	_, ok := g.face.GlyphDataOutline(uint16(g.id))
	return ok
}

// outline is in the font's units, with Y growing upwards.
func (g *glyph) outline() []font.Segment {
	outline, _ := g.face.GlyphDataOutline(uint16(g.id))
	return outline.Segments
}
