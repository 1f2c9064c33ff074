package requests

import (
	"cmp"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

const redisPref = "requests.redis"

// chooseScheme is the option of the Scheme choice that asks for a file.
const chooseScheme demo.Scheme = "Your own…"

// serverPanel is the embedded server's part of the inspector, which the pages that
// send requests share. Each change is one [httpcmd.Demo], and they run one at a time.
type serverPanel struct {
	desk     *desk.Desk
	accounts *accounts
	changing bool

	onChanged func()                // it has begun or ended a change, or read the server afresh
	onResult  func(command.Outcome) // of a change that the user made

	bank, guard fyne.CanvasObject   // sections
	more        []fyne.CanvasObject // rows for More settings

	form                               *form.Form
	scheme                             demo.Scheme
	own                                demo.Scheme // the last file that was chosen, and until then a built-in scheme
	windows                            *form.Field
	window, step                       time.Duration
	wantsRedis                         bool // it is chosen, though perhaps not connected yet
	redisURL                           string
	choices                            []*form.Field
	redis, advance                     *form.Field
	restart, reset, connect, moveClock *widgets.Button
}

func newServerPanel(d *desk.Desk) *serverPanel {
	s := &serverPanel{
		desk: d, accounts: newAccounts(), form: form.New(nil, ""),
		scheme: d.Env.Server.Scheme(), window: d.Env.Server.Window(), wantsRedis: d.Env.Server.UsesRedis(),
		own: demo.Standard, step: time.Minute, redisURL: d.Prefs.StringWithFallback(redisPref, exampleRedis),
	}
	scheme := form.ChoiceOf(s.form, "Scheme", &s.scheme, func() []demo.Scheme {
		return append(including(&s.own, demo.Schemes()...)(), chooseScheme)
	}, schemeName)
	windows := including(&s.window, seconds(2, 5, 10, 30, 60, 120, 300)...)
	window := form.ChoiceOf(s.form, "Window", &s.window, windows, windowName).Hint("How old a request may be.")
	store := form.Choice(s.form, "Cache in", &s.wantsRedis, []bool{false, true}, storeName)
	s.choices, s.windows = []*form.Field{scheme, window, store}, window
	s.redis = addRedis(s.form, "Redis", &s.redisURL).Hint("The cache stays where it is until you connect.")
	s.advance = form.Entry(s.form, "Clock step", &s.step, form.Span(time.Second))
	s.form.OnChanged = s.edited

	s.restart = newButton(d, "Restart the cache", "Make the cache forget every request, as a crash would.",
		func() { s.change(&httpcmd.Demo{RestartCache: true}) })
	s.reset = newButton(d, "Reset", "Give the accounts their opening balances.",
		func() { s.change(&httpcmd.Demo{ResetBank: true}) })
	s.moveClock = newButton(d, "Move the server's clock", "Let one step of time pass for the demo bank.",
		func() { s.change(&httpcmd.Demo{Advance: s.step}) })
	s.connect = newButton(d, "Connect", "Keep the server's cache in this Redis.", s.useRedis)
	s.redis.Entry.OnSubmitted = func(string) { s.connect.Press() }
	s.advance.Entry.OnSubmitted = func(string) { s.moveClock.Press() }
	store.Row.Hidden = d.InLesson() // which cannot reach Redis

	section := frame.Section("Bank", s.accounts.rows)
	s.reset.Importance = widget.LowImportance
	section.Objects[0] = container.NewBorder(nil, nil, nil, s.reset, section.Objects[0])
	s.bank, s.guard = section, frame.Section("Guard", scheme.Row, window.Row, s.restart)
	s.more = []fyne.CanvasObject{store.Row, s.redis.Row, s.connect, s.advance.Row, s.moveClock}
	return s
}

func windowName(window time.Duration) string {
	if window == 0 {
		return "None"
	}
	return view.Span(window)
}

func storeName(inRedis bool) string {
	if inRedis {
		return "Redis"
	}
	return "Memory"
}

// waiting says why the server should get no request now, if it should not.
func (s *serverPanel) waiting() string {
	if s.changing {
		return "The server is getting ready, which takes up to 3 seconds."
	}
	return ""
}

// refresh shows the server as it is, since any action may have changed it.
func (s *serverPanel) refresh() {
	if server := s.desk.Env.Server; !s.changing {
		s.scheme, s.window, s.wantsRedis = server.Scheme(), s.serversWindow(), s.wantsRedis || server.UsesRedis()
		if s.scheme.IsFile() {
			s.own = s.scheme
		}
		for _, choice := range s.choices {
			choice.Show()
		}
		s.accounts.update(server)
	}
	s.enable()
	s.onChanged()
}

func (s *serverPanel) serversWindow() time.Duration {
	return s.desk.Env.Server.Protocol().Window(s.desk.Env.Server.Window())
}

func (s *serverPanel) enable() {
	hasOwnWindow := s.desk.Env.Server.Protocol().Webhook != nil
	for _, choice := range s.choices {
		if control := choice.Control.(fyne.Disableable); s.changing || choice == s.windows && hasOwnWindow {
			control.Disable()
		} else {
			control.Enable()
		}
	}
	var noURL, noStep string
	if strings.TrimSpace(s.redisURL) == "" {
		noURL = "Give the URL of your Redis."
	}
	if err := s.advance.Err(); err != nil {
		noStep = "Clock step: " + err.Error() + "."
	}
	s.restart.DisableBecause(s.waiting())
	s.reset.DisableBecause(s.waiting())
	s.connect.DisableBecause(cmp.Or(s.waiting(), noURL))
	s.moveClock.DisableBecause(cmp.Or(s.waiting(), noStep))
	widgets.SetVisible(s.redis.Row, s.wantsRedis)
	widgets.SetVisible(s.connect, s.wantsRedis)
}

// edited applies the choice that differs from the server's. It connects to no
// Redis by itself: the user may have another in mind than the one in the field.
func (s *serverPanel) edited() {
	switch server := s.desk.Env.Server; {
	case s.changing:
	case s.scheme == chooseScheme:
		s.refresh() // the dialog may be cancelled
		s.desk.ChooseFile([]string{".toml"}, func(path string) { s.change(&httpcmd.Demo{Scheme: demo.Scheme(path)}) })
	case s.scheme != server.Scheme():
		s.change(&httpcmd.Demo{Scheme: s.scheme})
	case s.window != s.serversWindow():
		s.change(&httpcmd.Demo{Window: new(s.window)})
	case !s.wantsRedis && server.UsesRedis():
		s.change(&httpcmd.Demo{InMemory: true})
	default:
		s.enable()
	}
}

func (s *serverPanel) useRedis() {
	url := strings.TrimSpace(s.redisURL)
	if !mayHoldPassword(url) {
		s.desk.Prefs.SetString(redisPref, url)
	}
	s.change(&httpcmd.Demo{Redis: url})
}

// follow chooses a scheme, and leaves the headline as it is.
func (s *serverPanel) follow(scheme demo.Scheme) {
	if !s.changing && scheme != s.scheme {
		s.apply(&httpcmd.Demo{Scheme: scheme}, func(command.Outcome) {})
	}
}

func (s *serverPanel) change(setup *httpcmd.Demo) { s.apply(setup, s.onResult) }

func (s *serverPanel) apply(setup *httpcmd.Demo, show func(command.Outcome)) {
	s.changing = true
	s.refresh()
	desk.Run(s.desk, nil, setup, func(done desk.Done[*httpcmd.DemoState]) {
		s.changing = false
		s.refresh()
		if done.Err == nil {
			show(done.Outcome)
		}
	})
}
