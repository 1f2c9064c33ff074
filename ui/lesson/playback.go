package lesson

import (
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
)

// A playback moves a stage through its film.
type playback struct {
	stage     *stage
	transport *frame.Transport
	animation *desk.Animation
	onChange  func() // it has started or stopped

	pauses []time.Duration // in order, and then the end
	events []frame.Event
}

func newPlayback(d *desk.Desk, s *stage, onChange func()) *playback {
	p := &playback{stage: s, onChange: onChange}
	p.animation = d.NewAnimation(desk.FrameInterval, p.advance)
	p.transport = frame.NewTransport(d, frame.Controls{
		Toggle: p.toggle,
		Seek:   func(to float64, _ bool) { p.stopAt(time.Duration(to) * time.Millisecond) },
	})
	return p
}

// load shows the start of a film, or with nil an empty stage. A moment that the film lacks makes no pause.
func (p *playback) load(f *film.Film, pauseAt []film.Moment) {
	p.animation.Stop()
	p.stage.film, p.pauses, p.events = f, nil, nil
	if f != nil {
		p.pauses = []time.Duration{f.Length}
		for _, moment := range pauseAt {
			if at, found := f.Find(moment); found {
				p.pauses = append(p.pauses, at)
			}
		}
		slices.Sort(p.pauses)
		kinds := [...]frame.EventKind{
			film.Milestone: frame.Milestone, film.Attack: frame.Attack, film.Fault: frame.Fault,
		}
		for _, mark := range f.Marks {
			p.events = append(p.events, frame.Event{At: float64(mark.At.Milliseconds()), Kind: kinds[mark.Kind]})
		}
	}
	p.show(0)
}

func (p *playback) playing() bool { return p.animation.Running() }

func (p *playback) length() time.Duration {
	if p.stage.film == nil {
		return 0
	}
	return p.stage.film.Length
}

func (p *playback) atEnd() bool { return p.stage.at >= p.length() }

func (p *playback) nextPause() time.Duration {
	if next, _ := slices.BinarySearch(p.pauses, p.stage.at+1); next < len(p.pauses) {
		return p.pauses[next]
	}
	return p.length()
}

func (p *playback) toggle() {
	switch {
	case p.playing():
		p.stopAt(p.stage.at)
	case p.atEnd():
		p.show(0)
		fallthrough
	default:
		p.play()
	}
}

func (p *playback) play() {
	p.animation.Start()
	p.show(p.stage.at)
	p.onChange()
}

func (p *playback) advance(elapsed time.Duration) (more bool) {
	to := p.stage.at + time.Duration(float64(elapsed)*p.transport.Speed())
	if pause := p.nextPause(); to >= pause {
		p.stopAt(pause)
		return false
	}
	p.show(to)
	return true
}

func (p *playback) stopAt(at time.Duration) {
	p.animation.Stop()
	if at > p.length()-time.Millisecond { // the timeline counts whole milliseconds
		at = p.length()
	}
	p.show(at)
	p.onChange()
}

func (p *playback) show(at time.Duration) {
	p.stage.at = at
	p.stage.Refresh()
	words := p.stage.frame.Clock
	if words == "" {
		words = fmt.Sprintf("%.0f of %.0f s", at.Seconds(), p.length().Seconds())
	}
	p.transport.Show(frame.Position{
		At: float64(at.Milliseconds()), End: float64(p.length().Milliseconds()),
		Words: words, Events: p.events, Playing: p.playing(),
	})
}
