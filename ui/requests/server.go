package requests

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

const (
	redisPref    = "requests.redis"
	defaultRedis = "redis://127.0.0.1:6379"
)

// serverControls set up the embedded server, one change at a time.
type serverControls struct {
	desk     *desk.Desk
	say      func(string)
	changed  func()
	changing bool

	content               *fyne.Container
	scheme, window, store *widgets.Select
	url                   *widgets.Entry
	connect               *widgets.Button
	restart, reset        *widgets.Button
	redisRow              fyne.CanvasObject
	problem               *widget.Label
}

func newSchemeSelect() *widgets.Select {
	menu := newMenu(string(demo.Standard))
	menu.Selected = string(demo.Standard)
	for _, scheme := range demo.Schemes() {
		menu.Options = append(menu.Options, string(scheme))
	}
	return menu
}

func newServerControls(d *desk.Desk, say func(string), changed func()) *serverControls {
	s := &serverControls{desk: d, say: say, changed: changed, scheme: newSchemeSelect(), url: widgets.NewEntry(d.Prefs.StringWithFallback(redisPref, defaultRedis))}
	s.window, s.store = newMenu("10s", "2s", "5s", "10s", "30s", "1m", "2m", "5m"), newMenu("Memory", "Memory", "Redis")
	s.window.OnChanged, s.store.OnChanged, s.store.Selected = s.setWindow, s.chooseStore, "Memory"
	s.problem = &widget.Label{Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText, Importance: widget.DangerImportance}
	s.url.OnChanged = func(url string) { s.url.Password = mayHoldPassword(url); s.url.Refresh() }
	s.url.OnSubmitted = func(string) { s.connect.Press() }
	s.connect = newButton(d, "Connect", nil, "Keep the server's cache in this Redis.", s.useRedis)
	s.restart = newButton(d, "Restart cache", theme.ViewRefreshIcon(), "Make the cache forget every request, as a crash would.", s.restartCache)
	s.reset = newButton(d, "Reset bank", theme.ContentUndoIcon(), "Give the accounts their opening balances.", s.resetBank)
	s.redisRow = across(nil, s.url, s.connect)
	s.redisRow.Hide()
	s.problem.Hide()
	s.content = container.NewPadded(container.NewVBox(
		across(captioned("Server's scheme", s.scheme), captioned("Window", s.window), captioned("Cache in", s.store)),
		s.redisRow, s.problem, container.NewGridWithColumns(2, s.restart, s.reset)))
	return s
}

func mayHoldPassword(url string) bool { return strings.ContainsAny(url, "@?") }

// unready says why the server should get no request now, if it should not.
func (s *serverControls) unready() error {
	if s.changing {
		return errors.New("the server is getting ready")
	}
	return nil
}

// refresh shows the server's settings, which a command may have changed too.
func (s *serverControls) refresh() {
	var waiting string
	if err := s.unready(); err != nil {
		waiting = err.Error()
	} else {
		choose(s.scheme, string(s.desk.Env.Server.Scheme()))
		choose(s.window, durationText(s.desk.Env.Server.Window()))
	}
	for _, button := range []*widgets.Button{s.connect, s.restart, s.reset} {
		button.DisableBecause(waiting)
	}
	for _, menu := range []*widgets.Select{s.scheme, s.window, s.store} {
		if s.changing {
			menu.Disable()
		} else {
			menu.Enable()
		}
	}
}

func (s *serverControls) setScheme(scheme string) {
	about := "The server checks a signature over the whole request, and remembers its nonce."
	switch demo.Scheme(scheme) {
	case demo.Paper:
		about = "The server checks the paper's checksum, which covers only a time and a random string."
	case demo.Off:
		about = "The server checks nothing, so every copy of a request runs."
	}
	s.change("Changing the scheme", about, func(_ context.Context, env *action.Env) error {
		return env.Server.SetScheme(demo.Scheme(scheme))
	})
}

func (s *serverControls) setWindow(text string) {
	window, _ := time.ParseDuration(text) // it is one of the options
	s.change("Changing the window, which takes up to 3 s", fmt.Sprintf("A request may now be %g s old.", window.Seconds()),
		func(ctx context.Context, env *action.Env) error { return env.Server.SetWindow(ctx, window) })
}

func (s *serverControls) restartCache() {
	s.change("Restarting the cache, which takes up to 3 s", "The cache has lost its memory. Press Replay to see whether that matters.",
		func(ctx context.Context, env *action.Env) error {
			if err := env.Server.RestartCache(ctx); err != nil || env.Server.Scheme() != demo.Standard {
				return err
			}
			return env.Server.Ready(ctx)
		})
}

func (s *serverControls) resetBank() {
	s.change("Resetting the bank", "The accounts are back at their opening balances.",
		func(_ context.Context, env *action.Env) error { return env.Server.ResetBank() })
}

// chooseStore connects to no Redis by itself: the user may have another in mind
// than the one in the field.
func (s *serverControls) chooseStore(option string) {
	switch {
	case option != "Redis":
		s.redisRow.Hide()
		s.change("Moving the cache to memory", "The cache is in memory.",
			func(ctx context.Context, env *action.Env) error { return env.Server.UseMemory(ctx) })
	case s.desk.InLesson():
		choose(s.store, "Memory")
		s.say("A lesson cannot reach Redis.")
	default:
		s.redisRow.Show()
		s.changed()
		s.say("Give the URL of your Redis. The cache stays where it is until you press Connect.")
	}
}

func (s *serverControls) useRedis() {
	url := strings.TrimSpace(s.url.Text)
	if !mayHoldPassword(url) {
		s.desk.Prefs.SetString(redisPref, url)
	}
	s.change("Waiting up to 3 s for Redis to vouch for new requests", "The cache is in Redis.",
		func(ctx context.Context, env *action.Env) error {
			return env.Server.UseRedis(ctx, url, env.Sockets.Dial)
		})
}

// change applies one change in the background. Its failure is shown at the
// controls, where it can be put right, and not in a dialog.
func (s *serverControls) change(doing, done string, apply func(context.Context, *action.Env) error) {
	if s.changing {
		return
	}
	s.changing = true
	s.problem.Hide()
	s.desk.Status("") // it may hold the last change's failure
	s.say(doing + "…")
	s.changed()
	var failure error
	s.desk.Work(doing, func(ctx context.Context, env *action.Env) error {
		failure = apply(ctx, env)
		return nil
	}, func(error) {
		s.changing = false
		s.report(done, failure)
		s.changed()
	})
}

func (s *serverControls) report(done string, failure error) {
	switch {
	case failure == nil:
		s.say(done)
		return
	case errors.Is(failure, context.Canceled):
		s.say("Stopped.")
		return
	}
	problem := failure.Error()
	if refused, ok := errors.AsType[*net.OpError](failure); ok && refused.Op == "dial" {
		problem = "No Redis answers there. Start redis-server, or correct the URL"
	}
	s.problem.SetText(view.Printable(problem) + ".")
	s.problem.Show()
	s.say("That did not work, so the server is as it was.")
	s.desk.Status(failure.Error())
}
