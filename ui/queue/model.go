package queue

import (
	"github.com/trustbench/trustbench/scheduling"
)

// model is the state of the tab, with no widgets.
type model struct {
	settings settings
	setup    scheduling.Setup // what the settings say, if they are valid
	valid    bool
	speed    float64
	playback playback
}

func newModel() *model {
	m := &model{speed: usualSpeed}
	m.adopt(scheduling.PaperSetup())
	m.rewind()
	return m
}

// adopt fills in the settings, and leaves the experiment on show as it is.
func (m *model) adopt(setup scheduling.Setup) {
	m.settings, m.setup, m.valid = settingsOf(setup), setup, true
}

// edit changes one setting. The experiment on show stays, to be compared with,
// until the next is started.
func (m *model) edit(i int, text string) {
	m.settings[i].text = text
	m.setup, m.valid = m.settings.check()
}

// show puts an experiment on show, with the settings to match.
func (m *model) show(e *scheduling.Experiment) {
	m.adopt(e.Setup())
	m.playback = playback{Experiment: e}
}

// rewind puts the experiment of the settings on show at time 0, and reports
// whether they allowed it.
func (m *model) rewind() bool {
	if !m.valid {
		return false
	}
	e, err := scheduling.NewExperiment(m.setup)
	if err == nil {
		m.playback = playback{Experiment: e}
	}
	return err == nil
}

// outdated reports whether the settings have left the experiment on show behind.
func (m *model) outdated() bool { return !m.valid || m.setup != m.playback.Setup() }

// ready makes sure of a turn to take, by starting afresh if it must.
func (m *model) ready() bool {
	return !m.outdated() && !m.playback.Done() || m.rewind()
}

func (m *model) play() {
	if m.ready() {
		m.playback.playing = true
	}
}

func (m *model) pause() { m.playback.playing = false }

func (m *model) step() {
	if m.ready() {
		m.pause()
		m.playback.step()
	}
}
