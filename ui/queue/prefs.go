package queue

import "slices"

const (
	sourceKey  = "queue.source"
	classesKey = "queue.classes"
)

func speedKey(s *source) string { return "queue." + s.name + ".playback" }

// kept returns the settings that outlive the program, by key. The server's are
// its own, and end with it.
func (m *model) kept() map[string]*setting {
	kept := map[string]*setting{}
	for form, all := range map[string]settings{
		m.paper.name: m.paper.settings, m.load.name: m.load.settings, m.trace.name: m.trace.settings,
		m.compare.command: m.compare.settings, m.plan.command: m.plan.settings,
	} {
		for _, s := range all {
			kept["queue."+form+"."+s.flag] = s
		}
	}
	return kept
}

// remember keeps the source, the speeds, and the settings as they were typed, for the next start.
func (t *Tab) remember() {
	prefs, m := t.desk.Prefs, t.model
	prefs.SetString(sourceKey, m.source.name)
	prefs.SetStringList(classesKey, m.classes.texts())
	prefs.SetFloat(speedKey(m.source), m.source.speed)
	for key, s := range m.kept() {
		if prefs.StringWithFallback(key, s.usual) != s.text {
			prefs.SetString(key, s.text)
		}
	}
}

func (t *Tab) recall() {
	prefs, m := t.desk.Prefs, t.model
	for key, s := range m.kept() {
		s.text = prefs.StringWithFallback(key, s.text)
	}
	if texts := prefs.StringList(classesKey); len(texts) > 0 {
		m.classes = newClasses(texts)
	}
	for _, s := range m.sources() {
		factor := prefs.Float(speedKey(s))
		if slices.ContainsFunc(speeds(), func(known speed) bool { return known.factor == factor }) {
			s.speed = factor
		}
		if s.name == prefs.String(sourceKey) {
			m.source = s
		}
	}
	m.choose(m.source)
}
