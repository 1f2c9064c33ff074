// Package lesson plays a scenario on a stage, under a caption, in three beats to a step.
// Start at [Begin] and [New].
package lesson

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
)

// Host is what a lesson asks of the window.
type Host struct {
	User *desk.Desk // for the student's own files
	Desk *desk.Desk // the lesson's, on which its tabs work
	// Explore puts the tabs in front, over [Lesson.Bar], on a result if there is one.
	Explore func(command.Outcome)
	Stage   func() // puts [Lesson.Screen] in front

	Close, Choose, Report, Restart func()
}

// A beat is one part of a step.
type beat uint8

const (
	setUp   beat = iota // the new scene, before anything has happened
	predict             // the question
	play                // the mechanism runs, and then the verdict comes
)

// A Lesson is a course being shown.
type Lesson struct {
	*Course
	host     Host
	screen   *screen
	bar      *bar
	playback *playback

	at        int // the step; len(played) while it is being played, or after it has failed
	beat      beat
	busy      bool // a step or an attempt is running
	exploring bool
	notice    string // why the last key did nothing
}

// New returns a lesson that has yet to [Lesson.Start].
func New(c *Course, host Host) *Lesson {
	l := &Lesson{Course: c, host: host}
	host.Desk.OnRun = l.judge
	l.playback = newPlayback(host.Desk, newStage(), l.refresh)
	l.screen, l.bar = newScreen(l), newBar(l)
	return l
}

// Screen returns the stage and its caption.
func (l *Lesson) Screen() fyne.CanvasObject { return l.screen }

// Bar returns the strip that tells the story under the tabs.
func (l *Lesson) Bar() fyne.CanvasObject { return l.bar.content }

// Exploring reports whether the tabs are in front, and not the stage.
func (l *Lesson) Exploring() bool { return l.exploring }

// Start shows the first step, or the one at which the student left off.
func (l *Lesson) Start() {
	l.host.Stage()
	l.goTo(l.leftOffAt(), setUp)
}

// Close deletes the scratch folders. The lesson's desk must have been closed.
func (l *Lesson) Close() {
	l.playback.animation.Stop()
	if err := l.close(); err != nil {
		fyne.LogError("cleaning up after a lesson", err)
	}
}

// step returns the step that is shown, or nil if it has not been played.
func (l *Lesson) step() *step {
	if l.at < len(l.played) {
		return l.played[l.at]
	}
	return nil
}

// Outcome returns the result that is on the stage, which before its verdict is none.
func (l *Lesson) Outcome() command.Outcome {
	if !l.ended() {
		return command.Outcome{}
	}
	return l.latestOutcome()
}

func (l *Lesson) latestOutcome() command.Outcome {
	if s := l.step(); s != nil && s.shown().Outcome.Result != nil {
		return s.shown().Outcome
	}
	if s := l.latest(l.at); s != nil {
		return s.shown().Outcome
	}
	return command.Outcome{}
}

// ended reports whether the step has come to its verdict.
func (l *Lesson) ended() bool { return l.step() != nil && l.beat == play && l.playback.atEnd() }

// Finished reports whether there is nothing to go on to.
func (l *Lesson) Finished() bool { return l.ended() && l.at == len(l.Steps)-1 }

// Next goes on by a beat, or to where playing next waits.
func (l *Lesson) Next() {
	switch s := l.step(); {
	case l.busy || l.Finished():
	case s == nil: // it failed, and may be tried again
		l.goTo(l.at, setUp)
	case l.ended():
		l.goTo(l.at+1, setUp)
	case l.playback.playing():
		l.playback.stopAt(l.playback.nextPause())
	case l.beat == play:
		l.playback.play()
	case s.isOpenTask():
		l.try()
	case l.beat == setUp && s.Ask != "":
		l.goTo(l.at, predict)
	case s.Task:
		if l.reveal() {
			l.goTo(l.at, setUp)
		}
	case l.reveal():
		l.playback.play()
	}
}

// Back goes back by a beat. It runs nothing again.
func (l *Lesson) Back() {
	switch s := l.step(); {
	case l.busy:
	case s != nil && l.beat == play && s.Ask != "" && !s.Task && !l.exploring:
		l.goTo(l.at, predict)
	case s != nil && l.beat != setUp && !s.isOnlyWords() && !l.exploring:
		l.goTo(l.at, setUp)
	case l.at > 0:
		l.goTo(l.at-1, play)
	}
}

func (s *step) isOnlyWords() bool { return s.Outcome.Result == nil && s.Ask == "" && !s.Task }

// goTo shows a beat of a step, and first plays the steps up to it. The beat play is shown at its end.
func (l *Lesson) goTo(at int, b beat) {
	l.at, l.beat, l.notice = at, b, ""
	l.host.User.Status("") // or its line would stay under the stage
	s := l.step()
	if s == nil {
		l.playOn()
		return
	}
	inTabs := s.isOpenTask() && s.task.isFree()
	if s.isOnlyWords() || inTabs {
		l.beat, s.seen = play, true
	}
	l.host.Desk.Env = s.scratch.Env
	l.cue()
	if l.beat == play {
		l.playback.show(l.playback.length())
	}
	if inTabs {
		l.Explore()
	} else {
		l.backToStage()
	}
}

// cue puts the step's film on the stage, at its start. A step that runs nothing has the film before it.
func (l *Lesson) cue() {
	s := l.step()
	shown := s.shown().Film
	if before := l.latest(l.at); shown == nil && before != nil {
		shown = before.shown().Film
	}
	l.playback.stage.focus = s.Focus
	l.playback.load(shown, s.pauses())
}

func (l *Lesson) playOn() {
	l.busy = true
	l.playback.load(nil, nil)
	l.backToStage()
	earlier := l.work.Tasks[len(l.played)+1]
	l.host.Desk.Work("Playing the step", func(ctx context.Context, env *action.Env) error {
		return l.playNext(ctx, env, earlier)
	}, func(err error) {
		l.busy = false
		if err != nil {
			l.at = len(l.played)
			l.refresh()
			return
		}
		l.keepNext()
		first := setUp
		if s := l.step(); s != nil && s.isOpenTask() && s.task.last != nil {
			first = play // the student's try from another day, which its verdict is about
		}
		l.goTo(l.at, first)
	})
}

// reveal begins the beat play, unless the step is homework that has no answer yet.
func (l *Lesson) reveal() bool {
	s := l.step()
	if l.Packed && len(s.Choices) > 0 && s.Chosen == 0 {
		l.beat, l.notice = predict, "Choose an answer first. It cannot be changed once you have seen the result."
		l.refresh()
		return false
	}
	l.beat, s.seen, l.notice = play, true, ""
	if s.Chosen != 0 {
		l.work.Choices[l.at+1] = s.Chosen
		l.saveWork()
	}
	if s.Outcome.Result == nil {
		l.playback.show(l.playback.length())
	}
	return true
}

// choose takes the answer of that number. In homework it stands once the result has been seen.
func (l *Lesson) choose(number int) {
	switch s := l.step(); {
	case s == nil || l.beat != predict || number > len(s.Choices):
		return
	case l.Packed && s.seen:
		l.notice = "You have seen this result, so your answer stands."
	default:
		s.Chosen, l.notice = number, ""
	}
	l.refresh()
}

// Explore brings the controls back, on the step's result.
func (l *Lesson) Explore() {
	if l.busy || l.step() == nil || !l.reveal() {
		return
	}
	l.exploring = true
	l.playback.stopAt(l.playback.length())
	l.host.Explore(l.latestOutcome())
}

func (l *Lesson) backToStage() {
	if l.exploring {
		l.exploring = false
		l.host.Stage()
	}
	l.refresh()
}

// ToggleExplore goes to the controls, or back to the stage.
func (l *Lesson) ToggleExplore() {
	if l.exploring {
		l.backToStage()
	} else {
		l.Explore()
	}
}

func (l *Lesson) refresh() {
	if l.exploring {
		l.bar.show()
	} else {
		l.screen.show()
	}
}
