package queue

import (
	"slices"
	"strings"
)

// line returns the command that runs the source to its end. The server has none.
func (m *model) line() []string {
	if m.source == m.server {
		return nil
	}
	return m.lineOf(m.source.command, m.source.settings)
}

// asking returns the command that puts a question to the source.
func (m *model) asking(q *question) []string {
	return m.lineOf(q.command, slices.Concat(m.source.settings.without(q.decides...), q.settings))
}

func (m *model) lineOf(command string, all settings) []string {
	line := []string{"queue", command}
	if m.source == m.load {
		for _, class := range m.classes.texts() {
			line = append(line, "--class="+class)
		}
	}
	line = append(line, all.without(traceFile).arguments()...)
	if file := all.text(traceFile); strings.HasPrefix(file, "-") {
		line = append(line, "--", file)
	} else if file != "" {
		line = append(line, file)
	}
	return line
}

// fixed returns the values that a run cannot change as it goes.
func (m *model) fixed() (values []string) {
	for _, s := range slices.Concat(m.source.settings, slices.Concat(m.classes...)) {
		if !s.tunable {
			values = append(values, s.typed())
		}
	}
	return values
}

// traceKey returns the values that a trace is read with.
func (m *model) traceKey() (values []string) {
	for _, flag := range []string{traceFile, "service", "service-column", "rules", "speed"} {
		values = append(values, m.trace.settings.text(flag))
	}
	return values
}
