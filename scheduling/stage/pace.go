package stage

import (
	"math"
	"time"
)

// A cue says how far the engine has run when so much of a film has played.
type cue struct {
	at, now time.Duration
	reach   time.Duration // how long before its arrival a request comes into sight
	turning bool          // the film speeds up or slows down from here
}

// cues paces a film of at most ten seconds. It is slow at both ends, so that single requests can be followed
// in the empty machine and in the state that it comes to. In between it hurries, but dwells on a surge.
func (g Givens) cues() []cue {
	const (
		followed     = 10                     // arrivals in a slow second
		slowInterval = 25 * time.Millisecond  // between two cues
		fastInterval = 100 * time.Millisecond // more often, the places would only flicker
		inSight      = 1500 * time.Millisecond
		opening      = 2500 * time.Millisecond
		closing      = 2 * time.Second
		gathering    = 4 // the power of the time by which a stretch gathers speed
	)
	speed := min(followed/g.rate(), g.Span.Seconds()/10)
	slowly := func(length time.Duration) time.Duration { return time.Duration(speed * float64(length)) }
	lastSlow := g.Span - slowly(closing)

	cues := []cue{{reach: slowly(inSight)}}
	stretch := func(length, to, interval time.Duration, power float64) {
		from, count := cues[len(cues)-1], int(length/interval)
		if to <= from.now {
			return
		}
		for i := 1; i <= count; i++ {
			left := (1 - math.Pow(float64(i)/float64(count), power)) * float64(to-from.now)
			now := max(to-time.Duration(left), cues[len(cues)-1].now)
			reach := min(now-cues[len(cues)-1].now, time.Hour) * (inSight / interval)
			cues = append(cues, cue{at: from.at + time.Duration(i)*interval, now: now, reach: reach})
		}
	}
	hurry := func(length, to time.Duration, power float64) { stretch(length, min(to, lastSlow), fastInterval, power) }
	if g.surges() {
		const brief = 1500 * time.Millisecond
		over := min(g.Surge.To, g.Span)
		stretch(brief, slowly(brief), slowInterval, 1)
		hurry(time.Second, g.Surge.From, 1)
		hurry(2*time.Second, over, 1)
		hurry(3500*time.Millisecond, g.Span, 2)
	} else {
		stretch(opening, slowly(opening), slowInterval, 1)
		cues[len(cues)-1].turning = true
		hurry(5*time.Second, g.Span, gathering)
	}
	cues[len(cues)-1].turning = true
	stretch(closing, g.Span, slowInterval, 1)
	return cues
}
