package desk

import (
	"context"
	"time"
)

// FrameInterval is the shortest pause between two frames of a live view.
const FrameInterval = time.Second / 30

// Animation calls a function at intervals on the window's goroutine, and costs
// nothing while it is stopped. A slow frame delays the next; frames never pile up.
type Animation struct {
	desk     *Desk
	interval time.Duration
	frame    func(elapsed time.Duration) (more bool)
	stop     context.CancelFunc // nil while stopped
}

// NewAnimation returns a stopped animation. frame is told the time since the
// last frame, and returns false to stop.
func (d *Desk) NewAnimation(interval time.Duration, frame func(elapsed time.Duration) (more bool)) *Animation {
	return &Animation{desk: d, interval: interval, frame: frame}
}

// Running reports whether frames are coming.
func (a *Animation) Running() bool { return a.stop != nil }

// Start begins the frames, unless they are coming already.
func (a *Animation) Start() {
	if !a.Running() {
		var ctx context.Context
		ctx, a.stop = context.WithCancel(context.Background())
		a.schedule(ctx, time.Now())
	}
}

// Stop ends the frames. None comes after it.
func (a *Animation) Stop() {
	if a.Running() {
		a.stop()
		a.stop = nil
	}
}

func (a *Animation) schedule(ctx context.Context, last time.Time) {
	// Even after a slow frame, leave the window a moment for input.
	pause := max(a.interval-time.Since(last), a.interval/4)
	time.AfterFunc(pause, func() {
		if ctx.Err() == nil {
			a.desk.Do(func() { a.tick(ctx, last) })
		}
	})
}

func (a *Animation) tick(ctx context.Context, last time.Time) {
	if ctx.Err() != nil {
		return
	}
	now := time.Now()
	if a.frame(now.Sub(last)) {
		a.schedule(ctx, now)
	} else if ctx.Err() == nil {
		a.Stop()
	}
}
