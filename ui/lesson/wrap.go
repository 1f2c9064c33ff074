package lesson

import (
	"strings"
	"unicode"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/prose"
	"github.com/trustbench/trustbench/internal/scene"
)

// A paragraph is one part of a caption.
type paragraph struct {
	runs    []prose.Run
	small   bool
	verdict *view.Verdict // its mark leads the paragraph, unless it is nil
}

func markdown(text string) paragraph { return paragraph{runs: prose.Runs(text)} }

func strong(text string) paragraph {
	p := markdown(text)
	for i := range p.runs {
		p.runs[i].Strong = true
	}
	return p
}

// remark is plain text in smaller letters, after the mark of a verdict.
func remark(verdict view.Verdict, text string) paragraph {
	return paragraph{runs: []prose.Run{{Text: text}}, small: true, verdict: &verdict}
}

// A piece is text that is written in one stroke.
type piece struct {
	text string
	font scene.Font
	box  scene.Rect
	spot *film.Spot // that it names, if any
}

type verdictMark struct {
	verdict view.Verdict
	box     scene.Rect
}

// A page is a caption that has been broken into lines.
type page struct {
	pieces []piece
	marks  []verdictMark
	height float64
}

// A wrapper breaks paragraphs into lines of a width.
type wrapper struct {
	page
	measure func(string, scene.Font) float64
	stage   film.Frame // whose spots the text may name
	width   float64

	indent, x, lineHeight float64
}

func (w wrapper) wrap(paragraphs []paragraph, size float64) page {
	const smaller = 0.74
	for _, p := range paragraphs {
		font := scene.Font{Size: size}
		if p.small {
			font.Size = max(smaller*size, min(size, leastSize))
		}
		w.indent, w.lineHeight = 0, 1.36*font.Size
		if p.verdict != nil {
			w.marks = append(w.marks, verdictMark{*p.verdict, scene.Rt(0, w.height, w.lineHeight, w.lineHeight)})
			w.indent = 1.3 * w.lineHeight
		}
		w.x = w.indent
		for _, run := range p.runs {
			w.addRun(run, font)
		}
		w.endLine()
	}
	return w.page
}

func (w *wrapper) endLine() {
	if w.x > w.indent {
		w.x, w.height = w.indent, w.height+w.lineHeight
	}
}

func (w *wrapper) addRun(run prose.Run, font scene.Font) {
	if spot, named := w.stage.Spot(run.Text); named && run.Code {
		w.addName(spot, font)
		return
	}
	switch {
	case run.Strong:
		font.Style = scene.Bold
	case run.Code:
		font.Style, font.Size = scene.Mono, 0.92*font.Size
	}
	for line := range strings.Lines(run.Text) {
		for word := range strings.SplitAfterSeq(strings.TrimSuffix(line, "\n"), " ") {
			name := strings.TrimRight(word, " .,:;?!)")
			if spot, named := w.stage.Spot(name); named && !run.Code && isNoWord(name) {
				w.addName(spot, font)
				word = word[len(name):]
			}
			w.addWord(view.Printable(word), font)
		}
		if strings.HasSuffix(line, "\n") {
			w.endLine()
		}
	}
}

// isNoWord tells a name such as a2 or rain.csv from one that may be a plain word or number.
func isNoWord(name string) bool {
	return strings.ContainsFunc(name, unicode.IsLetter) && strings.ContainsAny(name, "0123456789./")
}

func (w *wrapper) addName(spot film.Spot, font scene.Font) {
	font = scene.Font{Size: 0.84 * font.Size, Style: scene.Bold}
	text := view.Printable(spot.Name)
	width := min(w.measure(text, font)+0.8*font.Size, w.width-w.indent)
	if w.x+width > w.width {
		w.endLine()
	}
	w.pieces = append(w.pieces, piece{text, font, scene.Rt(w.x, w.height, width, w.lineHeight), &spot})
	w.x += width
}

func (w *wrapper) addWord(word string, font scene.Font) {
	const longestWord = 24 // a longer one may be a sentence of a script that has no spaces
	if letters := []rune(word); len(letters) > longestWord {
		for _, letter := range letters {
			w.addWord(string(letter), font)
		}
		return
	}
	if word == "" {
		return
	}
	if w.x+w.measure(strings.TrimRight(word, " "), font) > w.width && strings.Trim(word, " .,:;?!)") != "" {
		w.endLine()
	}
	width := w.measure(word, font)
	// Words are written together, so that those of a script that reads from the right keep their order.
	n := len(w.pieces) - 1
	if n >= 0 && w.pieces[n].spot == nil && w.pieces[n].font == font && w.pieces[n].box.Min.Y == w.height {
		w.pieces[n].text += word
	} else {
		w.pieces = append(w.pieces, piece{text: word, font: font, box: scene.Rt(w.x, w.height, width, w.lineHeight)})
	}
	w.x += width
}

// draw writes the lines that lie between two heights, with the first of those at the top.
func (p page) draw(c *scene.Canvas, palette scene.Palette, from, to float64) {
	for _, piece := range p.pieces {
		if piece.box.Max.Y < from || piece.box.Min.Y > to {
			continue
		}
		box := scene.Rect{Min: piece.box.Min.Sub(scene.Pt(0, from)), Max: piece.box.Max.Sub(scene.Pt(0, from))}
		text := scene.Text{
			String: piece.text, At: scene.Pt(box.Min.X, box.Middle().Y), Font: piece.font, Colour: palette.Text,
		}
		if piece.spot != nil {
			box.Min.Y, box.Max.Y = box.Min.Y+2, box.Max.Y-2
			c.Fill(scene.Box{Rect: box, Radius: piece.font.Size},
				scene.Mix(palette.Ink(piece.spot.Colour), palette.Text, 0.12))
			text.At, text.Align = box.Middle(), scene.Centre
			text.Colour, text.MaxWidth = palette.Background, box.Max.X-box.Min.X
		}
		c.Write(text)
	}
}

// names returns the names of the spots that the page points at.
func (p page) names() (names []string) {
	for _, piece := range p.pieces {
		if piece.spot != nil {
			names = append(names, piece.spot.Name)
		}
	}
	return names
}
