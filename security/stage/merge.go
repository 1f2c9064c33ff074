package stage

import (
	"time"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security/paper"
)

const (
	// The seed's first letters are slow enough to follow, and the rest share the time that is left.
	slowLetters    = 6
	slowLetterTime = 300 * time.Millisecond

	mergeLetters = 30 // of the seed that are in sight
	letterWidth  = 8.4
	mergeLabel   = 64
	mergeWidth   = mergeLabel + (mergeLetters+1)*letterWidth
)

// picked returns how many of the seed's letters have done their work.
func (r *row) picked(at time.Duration) int {
	const slow = slowLetters * slowLetterTime
	at -= r.start
	if at < slow {
		return int(at / slowLetterTime)
	}
	return min(len(r.picks), slowLetters+int(min(at, mergeTime)-slow)*(len(r.picks)-slowLetters)/int(mergeTime-slow))
}

func letterColour(letter byte) scene.Colour {
	if letter == 'T' {
		return customer
	}
	return scene.Pink
}

// merge draws the seed taking letters from the kept request's timestamp and random string.
func (p *painter) merge(current int, at time.Duration) {
	const pitch = 18
	kept := p.rows[current].kept
	if kept < 0 || len(p.rows[kept].picks) == 0 || p.closed {
		return
	}
	r := &p.rows[kept]
	done, busy := r.picked(at), at < r.leaves
	first := 0 // of the seed's letters in sight
	if busy {
		first = max(0, done-mergeLetters)
	}
	x, top := p.area.Min.X+margin, p.bottom+12
	place := func(line, column int) scene.Point {
		return scene.Pt(x+mergeLabel+(float64(column)+0.5)*letterWidth, top+float64(line)*pitch+2)
	}
	letter := func(char byte, at scene.Point, colour scene.Colour, lit bool) {
		s := style{Font: scene.Font{Size: smallSize, Style: scene.Mono}, Colour: p.Ink(colour)}.centred()
		if lit {
			p.Fill(scene.Box{Rect: scene.Rt(at.X-letterWidth/2-1, at.Y-8, letterWidth+2, 16)}, s.Colour)
			s.Colour = p.Background
		}
		p.write(string(rune(char)), at, s, 0)
	}
	var last paper.Pick
	if busy && done > 0 {
		last = r.picks[done-1]
	}
	p.write("The seal hashes these two, merged by the seed", scene.Pt(x, top), p.bold(smallSize, p.Text), 0)
	for i, name := range [...]string{"T: date", "R: nonce", "seed", "merged"} {
		p.write(name, scene.Pt(x, place(i+1, 0).Y), p.small(), 0)
	}
	for line, text := range [...]string{paper.Timestamp(r.Request.Dated), r.Request.Nonce} {
		source := "TR"[line]
		for i := range min(len(text), mergeLetters) {
			letter(text[i], place(line+1, i), letterColour(source), last.Letter == source && last.Index == i)
		}
	}
	for i, pick := range r.picks[first:min(first+mergeLetters, len(r.picks))] {
		lit := busy && first+i == done-1
		letter(pick.Letter, place(3, i), letterColour(pick.Letter), lit)
		if first+i < done {
			letter(pick.Char, place(4, i), letterColour(pick.Letter), lit)
		}
	}
	if first+mergeLetters < len(r.picks) {
		p.write("…", place(3, mergeLetters), p.small().centred(), 0)
	}
	if first+mergeLetters < done {
		p.write("…", place(4, mergeLetters), p.small().centred(), 0)
	}
}
