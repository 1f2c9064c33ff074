package films

import (
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/netsim/draw"
)

// slide is one still picture of a network.
type slide struct {
	mark  string // the name of the moment at which it comes up, if it has one
	band  band
	paint func(*draw.Scene)
}

// slideshow shows the set-up for an instant, and then each of the other slides long enough to read.
func (n *Network) slideshow(setUp slide, slides ...slide) film.Film {
	const first, longest = 300 * time.Millisecond, 9 * time.Second
	each := min(2*time.Second, longest/time.Duration(len(slides)))
	f := film.Film{Length: first + each*time.Duration(len(slides)) - each/2}
	for i, s := range slides {
		if s.mark != "" {
			f.Marks = append(f.Marks, film.Mark{Name: s.mark, At: first + each*time.Duration(i)})
		}
	}
	f.Frame = func(at time.Duration, look film.Look) film.Frame {
		s := setUp
		if at >= first {
			s = slides[min(int((at-first)/each), len(slides)-1)]
		}
		return n.over(s.band, look, s.paint)
	}
	return f
}
