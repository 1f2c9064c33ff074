package sitting

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
)

// Refusal returns why a scenario may not do this action, or "" if it may.
func (e Entry) Refusal() string {
	line := e.line
	switch url := strings.TrimSpace(line.Value("url")); {
	case line.Command == "serve" || strings.HasPrefix(line.Command, "workspace"):
		return "a scenario may run only net, dna, http and queue commands"
	case url != "" && !strings.HasPrefix(url, "/"), line.Value("redis") != "", line.Value("request") != "":
		return action.ErrNoSockets.Error()
	case line.Value("transport") == "tcp":
		return "a scenario may open no sockets"
	case line.Command == "http import":
		return "imported requests are for other servers, and may hold credentials"
	case line.Command == "http history":
		return "it works on your own history of requests"
	case slices.ContainsFunc(line.Fields, isHeaderFile):
		return "it reads headers from a file, and a scenario holds no header's value"
	case e.before.err != nil:
		return e.before.err.Error()
	}
	return ""
}

func isHeaderFile(field command.Field) bool {
	return field.Name == "header" && field.Path == command.PathAt
}

// replayTarget returns the number of the request that a replay is about to copy.
func replayTarget(env *action.Env, line command.Line) int {
	if line.Command != "http replay" {
		return 0
	}
	if number, err := strconv.Atoi(line.Value("n")); err == nil {
		return number
	}
	latest, _ := env.History().LastSent() // without one the replay fails, and is not noted
	return latest.Number
}

// requests follows the history and the keys of the scenario's own workspace.
type requests struct {
	numbers map[int]int // from the user's history to the scenario's
	keys    []string
}

// adapt returns the entry's line with the scenario's own numbers and keys.
func (r *requests) adapt(e Entry) (line command.Line, rekeyed bool, err error) {
	line = e.line
	line.Fields = slices.DeleteFunc(slices.Clone(line.Fields), func(field command.Field) bool {
		foreign := field.Path == command.PathKeys || field.Name == "key" && !slices.Contains(r.keys, field.Value)
		rekeyed = rekeyed || field.Path == command.PathKeys && field.Value != ""
		return foreign || e.replayed != 0 && field.Positional
	})
	if e.replayed != 0 {
		number, sent := r.numbers[e.replayed]
		if !sent {
			return line, false, errors.New("the request that it replays is not sent by an earlier step")
		}
		line.Fields = append(line.Fields, command.Field{Name: "n", Value: strconv.Itoa(number), Positional: true})
	}
	return line, rekeyed, nil
}

// note takes in what a step that is kept adds to the workspace.
func (r *requests) note(e Entry) {
	if e.request != e.replayed {
		r.numbers[e.request] = len(r.numbers) + 1
	}
	if e.line.Command == "http keygen" {
		r.keys = append(r.keys, e.line.Value("id"))
	}
}
