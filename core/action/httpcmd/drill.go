package httpcmd

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
)

// AllSchemes is the value of [Drill.Scheme] that asks for a column per scheme.
const AllSchemes demo.Scheme = "all"

// Drill attacks demo banks or, given a request, the user's own service.
type Drill struct {
	URL    string      `arg:"" optional:"" secret:"" help:"Your own service. Without it, the drills attack demo banks."`
	Only   []string    `sep:"none" placeholder:"NAME" help:"Run only this drill, such as replay or race. Repeat it for more."`
	Scheme demo.Scheme `placeholder:"NAME" path:"toml" help:"How requests are signed: standard, stripe, slack, standard-webhooks, svix, github, shopify, your own FILE.toml or paper. By default, the webhook scheme whose header your request has, or else standard. For the demo banks also off, or all for a column each."`
	Redis  string      `secret:"" placeholder:"URL" help:"Keep the demo banks' nonces in this Redis, under keys of their own."`

	Request []int `sep:"none" placeholder:"N" help:"Attack your service with this request of http history, in place of a URL. Repeat it for more endpoints."`
	RequestFlags
	Key        string        `placeholder:"ID" help:"Sign the requests to your service with this key. Without it they go unsigned."`
	Probe      string        `secret:"" placeholder:"URL" help:"A GET that shows your service's state, to judge by in place of its answers."`
	ProbeField string        `placeholder:"JSON-PATH" help:"Compare only this part of the probe's JSON, such as stats.orders, where the rest changes by itself."`
	ProbeWait  time.Duration `placeholder:"D" help:"Wait D after each request before asking the probe, where the state changes late."`
	Wait       time.Duration `placeholder:"D" help:"Have late-replay wait D and send a real copy. Without it, and with a key, it sends a backdated request."`
	Yes        bool          `help:"Do not ask before sending real copies, each of which may run. The race alone sends 20."`
}

// Title implements [action.Action].
func (d *Drill) Title() string {
	switch {
	case len(d.Request) == 1:
		return fmt.Sprintf("Replay drills with request %d", d.Request[0])
	case len(d.Request) > 1:
		return fmt.Sprintf("Replay drills against %d endpoints", len(d.Request))
	case d.URL != "":
		return "Replay drills against " + serverName(d.URL)
	case d.Scheme == AllSchemes:
		return "Replay drills under every scheme"
	}
	return "Replay drills under " + d.Scheme.Title()
}

// Run implements [action.Of].
func (d *Drill) Run(ctx context.Context, env *action.Env) (*DrillReport, error) {
	if d.URL != "" || len(d.Request) > 0 {
		return d.attackService(ctx, env)
	}
	if !reflect.ValueOf(d.RequestFlags).IsZero() || d.Key+d.Probe+d.ProbeField != "" || d.Wait|d.ProbeWait != 0 {
		return nil, errors.New("flags that describe a request need the URL of your service; the demo banks' drills " +
			"make their own")
	}
	return d.attackBanks(ctx, env)
}

func drillProgress(env *action.Env, total int) func(drill.Drill) {
	var done int64
	return func(d drill.Drill) {
		env.Progress(d.Title, done, int64(total))
		done++
	}
}
