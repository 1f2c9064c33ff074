package queue

import "slices"

const (
	settingKey = "queue.setting." // followed by the flag
	speedKey   = "queue.speed"
)

// remember keeps the speed, and the settings as they were typed, for the next start.
func (t *Tab) remember() {
	t.desk.Prefs.SetFloat(speedKey, t.model.speed)
	for _, s := range t.model.settings {
		t.desk.Prefs.SetString(settingKey+s.flag, s.text)
	}
}

func (t *Tab) recall() {
	factor := t.desk.Prefs.Float(speedKey)
	if slices.ContainsFunc(speeds(), func(s speed) bool { return s.factor == factor }) {
		t.model.speed = factor
	}
	for i, s := range t.model.settings {
		t.model.edit(i, t.desk.Prefs.StringWithFallback(settingKey+s.flag, s.text))
	}
	t.model.rewind()
}
