package queue

import (
	"slices"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// model is the state of the tab, with no widgets.
type model struct {
	paper, load, trace, server *source
	source                     *source // the one of those in use
	classes                    classes // of the synthetic load
	compare, plan              *question
	playback                   playback

	queue     func() *demo.Queue // of the embedded server, which a lesson replaces at each step
	loaded    queuecmd.Load      // the trace that was read last
	loadedFor []string           // and the settings that it was read with
}

func newModel(queue func() *demo.Queue) *model {
	m := &model{
		paper: paperSource(), load: loadSource(), trace: traceSource(), server: serverSource(),
		classes: newClasses([]string{"high:1:60", "low:0:140"}),
		compare: compareQuestion(), plan: planQuestion(), queue: queue,
	}
	m.choose(m.paper)
	return m
}

func (m *model) sources() []*source { return []*source{m.paper, m.load, m.trace, m.server} }

// choose puts a source on show: the server as it runs, and any other at time 0.
func (m *model) choose(s *source) {
	m.source = s
	if s == m.server {
		texts := serverTexts(m.queue())
		for _, setting := range s.settings {
			setting.text, setting.usual = texts[setting.flag], texts[setting.flag]
		}
	}
	m.check()
	if !m.rewind() {
		m.put(blankFeed())
	}
	m.playback.playing = s == m.server
}

func (m *model) check() {
	m.source.settings.check(m.source.validate)
	m.classes.check()
	var known []scheduling.Class
	if m.source == m.load && m.valid() {
		known, _ = m.classes.read()
	}
	m.compare.check(known)
	m.plan.check(known)
}

// valid reports whether the source's settings are all right.
func (m *model) valid() bool {
	return m.source.settings.valid() && (m.source != m.load || slices.Concat(m.classes...).valid())
}

func (m *model) lacksTrace() bool {
	return m.source == m.trace && m.trace.settings.text(traceFile) == ""
}

// put puts a feed on show, as the run of the present settings.
func (m *model) put(f feed) {
	m.playback = playback{feed: f, line: m.line(), fixed: m.fixed()}
	m.playback.look()
}

// rewind puts the run of the settings on show at time 0, and reports whether it could.
func (m *model) rewind() bool {
	if !m.valid() || m.source == m.trace && !slices.Equal(m.loadedFor, m.traceKey()) {
		return false
	}
	f, err := m.newFeed()
	if err == nil {
		m.put(f)
	}
	return err == nil
}

func (m *model) newFeed() (feed, error) {
	s := m.source.settings
	switch m.source {
	case m.paper:
		experiment, err := scheduling.NewExperiment(paperSetup(s))
		return &paperFeed{experiment: experiment}, err
	case m.trace:
		return newSimFeed(m.loaded, s.server(m.loaded.Weights), s.seed())
	case m.server:
		return newServerFeed(m.queue().Scheduler()), nil
	}
	service, _ := sim.ParseService(s.text("service"))
	classes, rates := m.classes.read()
	// The command's own source stops at the duration, and so cannot take new rates.
	load := queuecmd.Load{Load: sim.Load{Classes: classes, Span: s.span("duration"), Source: func(seed uint64) (sim.Source, error) {
		return sim.NewPoisson(rates, service, seed)
	}}}
	f, err := newSimFeed(load, s.server(loadWeights(s)), s.seed())
	if err == nil {
		f.service = service.Mean
	}
	return f, err
}

// blankFeed stands in for a source that cannot run yet. Nothing arrives, and it has ended.
func blankFeed() *simFeed {
	settings := scheduling.Settings{Config: scheduling.Config{Policy: scheduling.FIFO}, Workers: 1}
	f, _ := newSimFeed(queuecmd.Load{Load: sim.Load{Classes: rules.None().Classes(), Source: func(uint64) (sim.Source, error) {
		return new(sim.Poisson), nil
	}}}, settings, 0) // the settings are right
	return f
}

// outdated reports whether the settings have left the run on show behind.
func (m *model) outdated() bool { return !m.valid() || !slices.Equal(m.line(), m.playback.line) }

// edited lets changed settings act at once. A run takes them as it goes if it
// can, and otherwise begins again. One that has ended stays, to be compared with.
func (m *model) edited() error {
	m.check()
	p := &m.playback
	switch f, simulated := p.feed.(*simFeed); {
	case !m.valid():
	case m.source == m.server:
		return m.configureServer()
	case !m.outdated(), p.feed.done():
	case simulated && p.scene.total().Arrived > 0 && slices.Equal(m.fixed(), p.fixed):
		return m.tune(f)
	default:
		playing := p.playing
		m.rewind()
		p.playing = playing
	}
	return nil
}

func (m *model) tune(f *simFeed) error {
	weights, rates := m.loaded.Weights, []float64(nil)
	if m.source == m.load {
		weights = loadWeights(m.load.settings)
		_, rates = m.classes.read()
	}
	p := &m.playback
	p.line, p.altered = m.line(), true
	defer p.look()
	return f.tune(m.source.settings.server(weights), rates, &p.chosen)
}

func (m *model) configureServer() error {
	if err := m.queue().Scheduler().Configure(serverConfig(m.server.settings)); err != nil {
		return err
	}
	return m.queue().SetServiceTime(m.server.settings.span("service"))
}

// ready makes sure of something to watch, by starting afresh if it must.
func (m *model) ready() bool { return !m.outdated() && !m.playback.feed.done() || m.rewind() }

// play watches the run of the settings: from where it was paused, if nothing has changed.
func (m *model) play() {
	if m.playback.altered && !m.rewind() {
		return
	}
	m.playback.playing = m.ready()
}

func (m *model) step() {
	if m.ready() {
		m.playback.step()
	}
}

func (m *model) burst() {
	p := &m.playback
	if !m.ready() {
		return
	}
	p.playing = p.playing || p.scene.now == 0
	if f, ok := p.feed.(*simFeed); ok {
		f.burst(&p.chosen)
		p.altered = true
		p.look()
	}
}

// isPaper reports whether the experiment has the settings of Table 1.
func (m *model) isPaper() bool {
	return m.paper.settings.valid() && paperSetup(m.paper.settings) == scheduling.PaperSetup()
}

// hasOneLevel reports whether the source merges a class's content and session levels.
func (m *model) hasOneLevel() bool { return m.source == m.paper || m.source == m.load }
