package queue

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A setting is one field of a form, and the flag that it fills.
type setting struct {
	flag, label string
	kind        kind
	usual       string // what the command assumes without the flag
	tunable     bool   // a run can take a new value as it goes
	text        string // as typed
	problem     string // empty if the text is right
}

// typed returns the text as a command takes it.
func (s *setting) typed() string {
	if s.kind.tight {
		return strings.ReplaceAll(s.text, " ", "") // "10 ms"
	}
	return strings.TrimSpace(s.text)
}

// settings are the fields of one form.
type settings []*setting

// newSettings returns fields that hold their usual values, unless they have a text.
func newSettings(all ...setting) settings {
	made := make(settings, len(all))
	for i, s := range all {
		if s.text == "" {
			s.text = s.usual
		}
		made[i] = &s
	}
	return made
}

// find returns the setting of a flag, or nil.
func (all settings) find(flag string) *setting {
	if i := slices.IndexFunc(all, func(s *setting) bool { return s.flag == flag }); i >= 0 {
		return all[i]
	}
	return nil
}

func (all settings) without(flags ...string) settings {
	return slices.DeleteFunc(slices.Clone(all), func(s *setting) bool { return slices.Contains(flags, s.flag) })
}

func (all settings) valid() bool {
	return !slices.ContainsFunc(all, func(s *setting) bool { return s.problem != "" })
}

// arguments returns the flags that are not at their default.
func (all settings) arguments() (arguments []string) {
	for _, s := range all {
		if s.typed() != s.usual {
			arguments = append(arguments, "--"+s.flag+"="+s.typed())
		}
	}
	return arguments
}

// check gives each wrong setting its problem. validate names one at a time; a
// wrong one then reads as its usual value, so that the next can be found.
func (all settings) check(validate func(settings) error) {
	for _, s := range all {
		s.problem = s.kind.problem(s.typed())
	}
	for validate != nil {
		wrong, found := errors.AsType[*scheduling.SettingError](validate(all))
		if !found {
			return
		}
		s := all.find(wrong.Setting)
		if s == nil || s.problem != "" {
			return
		}
		s.problem = wrong.Problem
	}
}

// text returns a setting's value, or its usual one if that is wrong. So the
// readers below cannot fail, and give 0 for a flag that the form lacks.
func (all settings) text(flag string) string {
	switch s := all.find(flag); {
	case s == nil:
		return ""
	case s.problem != "":
		return s.usual
	default:
		return s.typed()
	}
}

func (all settings) number(flag string) float64 {
	value, _ := readNumber(all.text(flag))
	return value
}

func (all settings) span(flag string) time.Duration {
	value, _ := time.ParseDuration(all.text(flag))
	return value
}

func (all settings) seed() uint64 {
	value, _ := strconv.ParseUint(all.text("seed"), 10, 64)
	return value
}

// server returns the settings of the queue and its workers, with the given weights.
func (all settings) server(weights scheduling.Weights) scheduling.Settings {
	return scheduling.Settings{Workers: int(all.number("workers")), Config: scheduling.Config{
		Policy: scheduling.Policy(all.text("policy")), Weights: weights, Capacity: int(all.number("capacity")), Timeout: all.span("timeout"),
	}}
}
