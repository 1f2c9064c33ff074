package network

import (
	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
)

// electPage holds one election with net elect, and plays it back message by message.
type electPage struct {
	frame.Page
	tab     *Tab
	player  *player
	panels  *panels
	running desk.Latest
	tcp     *form.Field
	overTCP bool

	result *view.View // of the headline's outcome, which a playback hides until its end; nil if there is none
}

func newElectPage(t *Tab) *electPage {
	p := &electPage{tab: t, player: newPlayer(t), panels: newPanels(t)}
	f := form.New(nil, "")
	p.tcp = form.Switch(f, "Over TCP, with real keys", &p.overTCP)
	p.tcp.Row.Hidden = t.desk.InLesson() // a lesson has no sockets
	f.OnChanged = t.settingsChanged
	p.Page = frame.Page{
		Name:     "Elect",
		Primary:  runButton(t.desk, "Hold the election, and watch it", func() { p.run(0) }),
		Headline: frame.NewHeadline(t.desk, ""),
		Stage:    t.stage.content, Transport: p.player.transport, Drawer: p.panels.drawer,
		Inspector: frame.Inspector(
			frame.Section("Election", t.settings.rules.Row, t.plan.content),
			t.settings.scoring, t.node.content, t.settings.more(t.settings.hops.Row, p.tcp.Row)),
		OnFront: t.turned,
	}
	return p
}

// run holds the election on the simulator, and plays it back from a tick.
func (p *electPage) run(from election.Tick) {
	t := p.tab
	t.plan.armed = noHarm
	t.stage.takeKeys()
	p.hold(netcmd.Simulated, func(v vote, path string) {
		play := func() {
			if p.overTCP {
				p.repeatOverTCP(v)
			} else {
				p.player.watch(v, from, true)
			}
		}
		if !t.fileChanged(path, v.graph) {
			play()
			return
		}
		t.Load(v.graph, path, func() {
			t.model.plan = planOf(v.config, v.graph)
			play()
		})
	})
}

// repeatOverTCP holds a simulated vote again on real sockets. Such a run cannot be
// repeated, so it gives the headline, and the simulated one is played back.
func (p *electPage) repeatOverTCP(simulated vote) {
	p.hold(netcmd.OverTCP, func(live vote, _ string) {
		sentence := view.Printable(simulated.outcome.Result.View().Sentence)
		p.tab.desk.Status("The drawing, the timeline and the drawer show the simulator's run: " + sentence)
		simulated.outcome = live.outcome
		p.player.watch(simulated, election.Never, false)
	})
}

func (p *electPage) hold(transport netcmd.Transport, held func(v vote, path string)) {
	t := p.tab
	t.withSource(&p.running, func(source netcmd.Source) {
		elect := &netcmd.Elect{
			Source: source, Trials: t.settings.trials, Disturbances: t.model.plan.disturbances(),
			MaxHops: t.settings.maxHops, Transport: transport, Record: true,
		}
		desk.Run(t.desk, &p.running, elect, func(done desk.Done[*netcmd.ElectResult]) {
			if done.Err != nil {
				t.settingsChanged() // the election on show may be of another plan
				return
			}
			held(voteOf(done.Outcome, done.Value), source.File)
		})
	})
}

// show gives the headline a result: an election, or what was read of the network.
func (p *electPage) show(o command.Outcome) {
	p.Headline.Show(o)
	p.result = new(p.Headline.Shown())
	p.refresh()
}

func (p *electPage) reset() {
	p.running.Abandon()
	p.player.stop()
	p.result = nil
	p.Headline.Prompt("")
}

func (p *electPage) refresh() {
	p.Primary.DisableBecause(p.tab.problem())
	p.player.refresh()
	p.refreshLive()
}

// refreshLive updates the words and charts that change as an election goes on.
func (p *electPage) refreshLive() {
	p.panels.refresh()
	p.Headline.Tell(p.news())
}

// news is what the headline shows: a result, or else what is going on.
func (p *electPage) news() view.View {
	t, m := p.tab, p.tab.model
	switch g := m.network; {
	case t.plan.armed != noHarm:
		aim := aimOf(t.plan.armed, t.plan.kind, m.now())
		return view.View{Sentence: aim, Basis: []string{"Escape leaves the network alone"}}
	case p.result != nil && m.playback != nil && !m.playback.done():
		verdict, sentence := progressOf(m)
		return view.View{Verdict: verdict, Sentence: sentence, Basis: p.result.Basis}
	case p.result != nil:
		return *p.result
	case m.playback != nil:
		return view.View{Sentence: "Holding the election again, with the new disturbances…"}
	case g.Len() == 0:
		return view.View{Sentence: "Draw a network, or open a file.", Basis: []string{t.Editor.Title()}}
	default:
		return view.View{
			Sentence: "Press Run to elect a leader, or click a node to see its role and score.",
			Basis:    []string{t.Editor.Title(), view.Count(g.Len(), "node"), view.Count(g.Links(), "link")},
		}
	}
}

func (p *electPage) typedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeySpace && p.tab.Front() == &p.Page {
		p.Transport.Toggle.Press()
	}
}
