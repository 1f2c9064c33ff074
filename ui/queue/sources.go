package queue

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/scheduling"
)

// A source is where the monitor's requests come from.
type source struct {
	name     string // for the preferences
	title    string
	command  string // that runs it to its end; empty for the server
	settings settings
	validate func(settings) error
	speed    float64 // simulated seconds in a real one
}

func paperSource() *source {
	return &source{name: "paper", title: "Paper's experiment", command: "paper", speed: briskSpeed, settings: newSettings(
		setting{flag: "level-weight", label: "Level weight", kind: weight(), usual: "0.6"},
		setting{flag: "wait-weight", label: "Wait weight", kind: weight(), usual: "0.05"},
		setting{flag: "capacity", label: "Places", kind: placeCount(), usual: "100"},
		setting{flag: "timeout", label: "Timeout", kind: timeout(), usual: "500ms"},
		setting{flag: "service", label: "Service time", kind: span("1ms 2ms 5ms 10ms 20ms 50ms 100ms"), usual: "10ms"},
		setting{flag: "duration", label: "Duration", kind: span(""), usual: "120s"},
		setting{flag: "seed", label: "Seed", kind: whole(""), usual: "1"},
	), validate: func(s settings) error { return paperSetup(s).Validate() }}
}

func paperSetup(s settings) scheduling.Setup {
	return scheduling.Setup{
		Seed: s.seed(), Capacity: int(s.number("capacity")), LevelWeight: s.number("level-weight"), WaitWeight: s.number("wait-weight"),
		Service: s.span("service"), Timeout: s.span("timeout"), Duration: s.span("duration"),
	}
}

// queueSettings describe the queue and its workers, under any source but the paper's.
func queueSettings() []setting {
	return []setting{
		{flag: "policy", label: "Policy", kind: policy(), usual: "adaptive", tunable: true},
		{flag: "workers", label: "Workers", kind: workerCount(), usual: "1", tunable: true},
		{flag: "capacity", label: "Places", kind: placeCount(), usual: "100", tunable: true},
		{flag: "timeout", label: "Timeout", kind: timeout(), usual: "500ms", tunable: true},
	}
}

func loadSource() *source {
	return &source{name: "load", title: "Synthetic load", command: "sim", speed: 1, settings: newSettings(append(queueSettings(),
		setting{flag: "level-weight", label: "Level weight", kind: weight(), usual: "0.6", tunable: true},
		setting{flag: "wait-weight", label: "Wait weight", kind: weight(), usual: "0.05", tunable: true},
		setting{flag: "service", label: "Service time", kind: service(), usual: "fixed:10ms"},
		setting{flag: "duration", label: "Duration", kind: span(""), usual: "120s"},
		setting{flag: "seed", label: "Seed", kind: whole(""), usual: "1"},
	)...), validate: func(s settings) error {
		return cmp.Or(s.server(loadWeights(s)).Validate(), scheduling.Require(s.span("duration") > 0, "duration", "must be longer than 0"))
	}}
}

func loadWeights(s settings) scheduling.Weights {
	return scheduling.Weights{Content: s.number("level-weight"), Wait: s.number("wait-weight")}
}

// traceFile is the setting that a command takes as its argument, not as a flag.
const traceFile = "trace"

func traceSource() *source {
	return &source{name: "trace", title: "Trace from a file", command: "replay", speed: 100, settings: newSettings(slices.Concat([]setting{
		{flag: traceFile, label: "File", kind: anyText("access.log or a CSV")},
		{flag: "service", label: "Service time", kind: optional(service())},
		{flag: "service-column", label: "or its column", kind: optional(serviceColumn())},
		{flag: "rules", label: "Rules file", kind: anyText("none: one class")},
	}, queueSettings(), []setting{
		{flag: "speed", label: "Traffic ×", kind: positive(), usual: "1"},
		{flag: "seed", label: "Seed", kind: whole(""), usual: "1"},
	})...), validate: func(s settings) error {
		service, column := s.find("service").typed() != "", s.find("service-column").typed() != ""
		return cmp.Or(
			s.server(scheduling.Weights{}).Validate(),
			scheduling.Require(!service || !column, "service-column", "give the service time or its column, not both"),
			scheduling.Require(service || column || s.text(traceFile) == "", "service", "say how long a request takes, or name the column that does"),
		)
	}}
}

func serverSource() *source {
	return &source{name: "server", title: "Embedded server", speed: 1, settings: newSettings(append(queueSettings(),
		setting{flag: "content-weight", label: "Content weight", kind: weight()},
		setting{flag: "session-weight", label: "Session weight", kind: weight()},
		setting{flag: "wait-weight", label: "Wait weight", kind: weight()},
		setting{flag: "service", label: "Extra work", kind: span("0s 5ms 10ms 20ms 50ms 100ms 200ms 500ms 1s 2s 5s")},
	)...), validate: func(s settings) error {
		work := s.span("service")
		return cmp.Or(serverConfig(s).Validate(),
			scheduling.Require(0 <= work && work <= demo.MaxServiceTime, "service", "must be from 0 to "+demo.MaxServiceTime.String()))
	}}
}

func serverConfig(s settings) scheduling.Settings {
	weights := scheduling.Weights{Content: s.number("content-weight"), Session: s.number("session-weight"), Wait: s.number("wait-weight")}
	return s.server(weights)
}

// serverTexts returns the settings that a server's queue has now, by flag.
func serverTexts(q *demo.Queue) map[string]string {
	c := q.Scheduler().Config()
	return map[string]string{
		"policy": string(c.Policy), "workers": strconv.Itoa(c.Workers), "capacity": strconv.Itoa(c.Capacity),
		"timeout": spanText(c.Timeout), "service": spanText(q.ServiceTime()),
		"content-weight": numberText(c.Weights.Content), "session-weight": numberText(c.Weights.Session), "wait-weight": numberText(c.Weights.Wait),
	}
}
