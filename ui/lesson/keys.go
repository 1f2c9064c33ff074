package lesson

import "fyne.io/fyne/v2"

// TypedKey works the lesson with the keys that a clicker has, and a few more.
// Among the tabs, only Escape is the lesson's.
func (l *Lesson) TypedKey(key fyne.KeyName) {
	if key == fyne.KeyEscape {
		l.host.User.Window.Canvas().Unfocus()
		l.backToStage()
	}
	if l.exploring {
		return
	}
	switch key {
	case fyne.KeySpace, fyne.KeyRight, fyne.KeyDown, fyne.KeyPageDown:
		l.Next()
	case fyne.KeyLeft, fyne.KeyUp, fyne.KeyPageUp, fyne.KeyBackspace:
		l.Back()
	case fyne.KeyReturn, fyne.KeyEnter:
		l.enter()
	case fyne.KeyP, fyne.KeyB, fyne.KeyPeriod: // a clicker's third button sends B or a full stop
		l.pause()
	case fyne.KeyE:
		l.Explore()
	case fyne.KeyH:
		l.hint()
	case fyne.KeyS:
		l.solve()
	default:
		if len(key) == 1 && '1' <= key[0] && key[0] <= '9' {
			l.choose(int(key[0] - '0'))
		}
	}
}

// enter tries a task, as in its fields, and otherwise goes on.
func (l *Lesson) enter() {
	if s := l.step(); s != nil && s.Task {
		l.try()
	} else {
		l.Next()
	}
}

func (l *Lesson) pause() {
	if l.beat == play && l.step() != nil {
		l.playback.toggle()
	}
}
