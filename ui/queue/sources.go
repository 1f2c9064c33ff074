package queue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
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
	const inTenSeconds = 12
	return &source{name: "paper", title: "Paper's experiment", command: "paper", speed: inTenSeconds, settings: newSettings(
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

func simSettings(s settings, weights scheduling.Weights) scheduling.Settings {
	return scheduling.Settings{Config: s.config(weights), Workers: int(s.number("workers"))}
}

func loadSource() *source {
	return &source{name: "load", title: "Synthetic load", command: "sim", speed: 1, settings: newSettings(append(queueSettings(),
		setting{flag: "level-weight", label: "Level weight", kind: weight(), usual: "0.6", tunable: true},
		setting{flag: "wait-weight", label: "Wait weight", kind: weight(), usual: "0.05", tunable: true},
		setting{flag: "service", label: "Service time", kind: service(), usual: "fixed:10ms"},
		setting{flag: "duration", label: "Duration", kind: span(""), usual: "120s"},
		setting{flag: "seed", label: "Seed", kind: whole(""), usual: "1"},
	)...), validate: func(s settings) error {
		return cmp.Or(simSettings(s, loadWeights(s)).Validate(), scheduling.Require(s.span("duration") > 0, "duration", "must be longer than 0"))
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
			simSettings(s, scheduling.Weights{}).Validate(),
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
			scheduling.Require(0 <= work && work <= gateway.MaxServiceTime, "service", "must be from 0 to "+gateway.MaxServiceTime.String()))
	}}
}

func serverConfig(s settings) live.Config {
	weights := scheduling.Weights{Content: s.number("content-weight"), Session: s.number("session-weight"), Wait: s.number("wait-weight")}
	return live.Config{Config: s.config(weights), Workers: int(s.number("workers"))}
}

// serverTexts returns the settings that a server's queue has now, by flag.
func serverTexts(q *gateway.Queue) map[string]string {
	c := q.Scheduler().Config()
	return map[string]string{
		"policy": string(c.Policy), "workers": strconv.Itoa(c.Workers), "capacity": strconv.Itoa(c.Capacity),
		"timeout": spanText(c.Timeout), "service": spanText(q.ServiceTime()),
		"content-weight": numberText(c.Weights.Content), "session-weight": numberText(c.Weights.Session), "wait-weight": numberText(c.Weights.Wait),
	}
}

// classes are the rows of a synthetic load, each a name, a level and a rate.
type classes []settings

func newClass(text string) settings {
	const rates = "0 5 10 20 30 40 45 50 60 80 100 120 140 160 200 300 500 1000 2000 5000 10000"
	parts := append(strings.SplitN(text, ":", 3), "", "")
	return newSettings(
		setting{flag: "name", kind: anyText(""), text: parts[0]},
		setting{flag: "level", kind: classPart("a:%s:0", ""), text: parts[1]},
		setting{flag: "rate", kind: classPart("a:0:%s", rates), text: parts[2], tunable: true},
	)
}

func newClasses(texts []string) (all classes) {
	for _, text := range texts {
		all = append(all, newClass(text))
	}
	return all
}

// texts returns each class as NAME:LEVEL:RATE.
func (all classes) texts() (texts []string) {
	for _, c := range all {
		texts = append(texts, c[0].typed()+":"+c[1].typed()+":"+c[2].typed())
	}
	return texts
}

func (all classes) check() {
	taken := map[string]bool{}
	for _, c := range all {
		name := c[0].typed()
		c.check(func(settings) error {
			return cmp.Or(
				scheduling.Require(name != "" && !strings.Contains(name, ":"), "name", "a class needs a name, with no colon"),
				scheduling.Require(!taken[name], "name", "another class has that name"),
			)
		})
		taken[name] = true
	}
}

// read returns the classes, which must be valid, and their arrivals a second.
func (all classes) read() (read []scheduling.Class, rates []float64) {
	for _, text := range all.texts() {
		class, rate, _ := queuecmd.ParseClass(text)
		read, rates = append(read, class), append(rates, rate)
	}
	return read, rates
}

// oneMore returns the classes and another, under a name that is free.
func (all classes) oneMore() classes {
	for n := len(all) + 1; ; n++ {
		name := "class" + strconv.Itoa(n)
		if !slices.ContainsFunc(all, func(c settings) bool { return c[0].typed() == name }) {
			return append(all, newClass(name+":0.5:20"))
		}
	}
}
