package queue

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2/lang"
	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/scheduling"
)

// A setting is one field of the form, and the flag of "queue paper" that it fills.
type setting struct {
	flag, label string
	kind        kind
	text        string
	problem     string // empty if the text is right
}

// A kind of value says, to someone who typed something else, what it looks like.
type kind string

const (
	whole  kind = "must be a whole number, such as 100"
	weight kind = "must be a number, such as 0.5"
	span   kind = "must be a time with a unit, such as 10ms or 2m"
)

// settings are the experiment's parameters as the user has typed them.
type settings []setting

func settingsOf(s scheduling.Setup) settings {
	number := func(f float64) string { return strconv.FormatFloat(f, 'g', -1, 64) }
	return settings{
		{flag: "level-weight", label: "Level weight", kind: weight, text: number(s.LevelWeight)},
		{flag: "wait-weight", label: "Wait weight", kind: weight, text: number(s.WaitWeight)},
		{flag: "capacity", label: "Places", kind: whole, text: strconv.Itoa(s.Capacity)},
		{flag: "service", label: "Service time", kind: span, text: spanText(s.Service)},
		{flag: "timeout", label: "Timeout", kind: span, text: spanText(s.Timeout)},
		{flag: "duration", label: "Duration", kind: span, text: spanText(s.Duration)},
		{flag: "seed", label: "Seed", kind: whole, text: strconv.FormatUint(s.Seed, 10)},
	}
}

// spanText writes whole seconds as the charts count them: 120s, and not 2m0s.
func spanText(d time.Duration) string {
	if d%time.Second == 0 {
		return strconv.FormatInt(int64(d/time.Second), 10) + "s"
	}
	return d.String()
}

func (s setting) argument() string {
	text := strings.TrimSpace(s.text)
	if s.kind == span {
		text = strings.ReplaceAll(text, " ", "") // "10 ms"
	}
	return "--" + s.flag + "=" + text
}

// line returns the command that runs the experiment, without the flags that
// are at their default.
func (all settings) line() []string {
	line := []string{"queue", "paper"}
	for i, usual := range settingsOf(scheduling.PaperSetup()) {
		if argument := all[i].argument(); argument != usual.argument() {
			line = append(line, argument)
		}
	}
	return line
}

// check reads the settings as the command would, and gives each wrong one its problem.
func (all settings) check() (setup scheduling.Setup, ok bool) {
	for i, s := range all {
		all[i].problem = ""
		if _, err := parse([]string{s.argument()}); err != nil {
			all[i].problem = string(s.kind)
		}
	}
	// Validate names one setting at a time: leave that one out, and ask again.
	for {
		var sound []string
		for _, s := range all {
			if s.problem == "" {
				sound = append(sound, s.argument())
			}
		}
		setup, _ = parse(sound)
		wrong, found := errors.AsType[*scheduling.SettingError](setup.Validate())
		if !found {
			return setup, len(sound) == len(all)
		}
		i := slices.IndexFunc(all, func(s setting) bool { return s.flag == wrong.Setting })
		if all[i].problem != "" {
			return setup, false
		}
		all[i].problem = wrong.Problem
	}
}

// judge returns what would be wrong with setting i if it held text.
func (all settings) judge(i int, text string) error {
	trial := slices.Clone(all)
	trial[i].text = text
	if trial.check(); trial[i].problem != "" {
		return errors.New(lang.L(trial[i].problem))
	}
	return nil
}

func parse(flags []string) (scheduling.Setup, error) {
	var paper queuecmd.Paper
	parser, err := command.NewParser(&paper, kong.NoDefaultHelp())
	if err == nil {
		_, err = parser.Parse(flags)
	}
	return scheduling.Setup(paper), err
}
