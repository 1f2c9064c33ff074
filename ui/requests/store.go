package requests

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

const (
	redisPref    = "requests.redis"
	defaultRedis = "redis://127.0.0.1:6379"
)

// storeControls choose where the embedded server keeps its nonces.
type storeControls struct {
	desk    *desk.Desk
	say     func(string)
	changed func()
	job     *desk.Job // the switch that is under way, if any

	content  *fyne.Container
	choice   *widget.RadioGroup
	url      *widget.Entry
	connect  *widget.Button
	redisRow fyne.CanvasObject
	state    *widget.Label
}

func newStoreControls(d *desk.Desk, say func(string), changed func()) *storeControls {
	s := &storeControls{desk: d, say: say, changed: changed, url: widget.NewEntry(), state: widgets.Paragraph("")}
	s.state.SizeName = theme.SizeNameCaptionText
	s.url.SetText(d.Prefs.StringWithFallback(redisPref, defaultRedis))
	s.url.OnSubmitted = func(string) { s.useRedis() }
	s.connect = widget.NewButton(lang.L("Connect"), s.useRedis)
	s.redisRow = container.NewPadded(container.NewBorder(nil, nil, nil, s.connect, s.url))
	s.redisRow.Hide()
	s.choice = &widget.RadioGroup{
		Options: []string{lang.L("Memory"), "Redis"}, Selected: lang.L("Memory"),
		Horizontal: true, Required: true, OnChanged: s.choose,
	}
	s.content = container.NewVBox(container.NewBorder(nil, nil, nil, s.choice, widgets.Heading(lang.L("Nonces"))), s.redisRow, s.state)
	s.tell(s.whereabouts(), widget.MediumImportance)
	if d.InLesson() {
		s.choice.Disable()
		s.tell(s.whereabouts()+" "+lang.L("A lesson cannot reach Redis."), widget.MediumImportance)
	}
	return s
}

func (s *storeControls) switching() bool { return s.job != nil }

// choose connects to no Redis by itself: the user may have another in mind than
// the one in the field.
func (s *storeControls) choose(option string) {
	if option == "Redis" {
		s.redisRow.Show()
		s.say(lang.L("Give the URL of your Redis, and press Connect."))
		s.tell(lang.L("Nonces stay in memory until you press Connect."), widget.WarningImportance)
		return
	}
	s.redisRow.Hide()
	s.switchTo(lang.L("Moving the nonces to memory"), func(ctx context.Context, env *action.Env) error {
		return env.Server.UseMemory(ctx)
	})
}

func (s *storeControls) useRedis() {
	url := strings.TrimSpace(s.url.Text)
	if !strings.ContainsAny(url, "@?") { // else it may hold a password
		s.desk.Prefs.SetString(redisPref, url)
	}
	s.switchTo(lang.L("Waiting up to 3 s for Redis to vouch for new requests"), func(ctx context.Context, env *action.Env) error {
		return env.Server.UseRedis(ctx, url, env.Sockets.Dial)
	})
}

// switchTo runs a switch in the background. Its failure is shown at the field,
// where it can be put right, and not in a dialog.
func (s *storeControls) switchTo(what string, use func(context.Context, *action.Env) error) {
	if s.switching() {
		return
	}
	var failure error
	s.job = s.desk.Work(what, func(ctx context.Context, env *action.Env) error {
		failure = use(ctx, env)
		return nil
	}, func(error) { s.switched(failure) })
	s.choice.Disable()
	s.connect.Disable()
	s.tell(what+"…", widget.MediumImportance)
	s.say(what + "…")
	s.changed()
}

func (s *storeControls) switched(failure error) {
	s.job = nil
	s.choice.Enable()
	s.connect.Enable()
	s.changed()
	if failure == nil || errors.Is(failure, context.Canceled) {
		s.tell(s.whereabouts(), widget.MediumImportance)
		s.say(s.whereabouts())
		return
	}
	problem := failure.Error()
	if refused, ok := errors.AsType[*net.OpError](failure); ok && refused.Op == "dial" {
		problem = lang.L("No Redis answers there. Start redis-server, or correct the URL")
	}
	s.tell(problem+".", widget.DangerImportance)
	s.say(lang.L("That Redis cannot be used, so the nonce store has not changed."))
	s.desk.Status(failure.Error())
}

func (s *storeControls) whereabouts() string {
	format := lang.L("Nonces are in memory, for a window of %.0f s.")
	if s.desk.Env.Server.UsesRedis() {
		format = lang.L("Nonces are in Redis, for a window of %.0f s.")
	}
	return fmt.Sprintf(format, gateway.EmbeddedWindow.Seconds())
}

func (s *storeControls) tell(text string, importance widget.Importance) {
	s.state.Importance = importance
	s.state.SetText(action.Printable(text))
	s.content.Refresh()
}
