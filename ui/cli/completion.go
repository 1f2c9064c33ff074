package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
)

// Each script hands the line so far to `trustbench complete`, so that it never
// falls behind the program, and offers file names when that prints nothing.
const (
	bashCompletion = `_trustbench() {
	COMPREPLY=($(trustbench complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _trustbench trustbench
`
	zshCompletion = `#compdef trustbench
_trustbench() {
	local -a found=($(trustbench complete -- "${(@)words[2,CURRENT]}" 2>/dev/null))
	if (($#found)); then compadd -a found; else compset -P '--*='; _files; fi
}
if [[ $funcstack[1] == _trustbench ]]; then _trustbench; else compdef _trustbench trustbench; fi
`
	fishCompletion = `function __trustbench_complete
	set -l before (commandline -opc)
	set -l word (commandline -ct)
	set -e before[1]
	trustbench complete -- $before "$word" 2>/dev/null | string match -r '.+'
end
complete -c trustbench -n '__trustbench_complete >/dev/null' -f -a '(__trustbench_complete)'
`
)

type completion struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (*completion) Title() string { return "Completion" }

func (c *completion) Run(_ context.Context, env *action.Env) (action.Result, error) {
	scripts := map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}
	_, err := io.WriteString(env.Out, scripts[c.Shell])
	return nil, err
}

// complete prints what the last of its words could become, one to a line.
type complete struct {
	Words []string `arg:""`

	root *kong.Node
}

// AfterApply is how kong hands a command the grammar that it is part of.
func (c *complete) AfterApply(parser *kong.Kong) error {
	c.root = parser.Model.Node
	return nil
}

func (*complete) Title() string { return "Completion" }

func (c *complete) Run(_ context.Context, env *action.Env) (action.Result, error) {
	at := cursor{command: c.root}
	last := len(c.Words) - 1
	for _, word := range c.Words[:last] {
		at.pass(word)
	}
	typed := strings.TrimPrefix(c.Words[last], "=")
	for _, choice := range at.choices(typed) {
		if !strings.HasPrefix(choice, typed) {
			continue
		}
		if _, err := fmt.Fprintln(env.Out, choice); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// cursor is a place in a command line.
type cursor struct {
	command   *kong.Node
	arguments int        // how many of the command's arguments lie behind
	waiting   *kong.Flag // the flag whose value comes next, if any
}

func (c *cursor) pass(word string) {
	switch {
	case word == "=": // bash splits --flag=value into three words
	case c.waiting != nil:
		c.waiting = nil
	case strings.HasPrefix(word, "-"):
		c.waiting = c.flagWithValue(word)
	default:
		if i := slices.IndexFunc(c.command.Children, func(n *kong.Node) bool { return n.Name == word }); i >= 0 {
			c.command = c.command.Children[i]
		} else {
			c.arguments++
		}
	}
}

func (c *cursor) flags() []*kong.Flag { return slices.Concat(c.command.AllFlags(true)...) }

// flagWithValue returns the flag that word names, unless that takes no value.
func (c *cursor) flagWithValue(word string) *kong.Flag {
	for _, flag := range c.flags() {
		if !flag.IsBool() && (word == "--"+flag.Name || word == "-"+string(flag.Short)) {
			return flag
		}
	}
	return nil
}

// choices returns the words that may stand here and are of the same kind as typed.
func (c *cursor) choices(typed string) (words []string) {
	name, _, joined := strings.Cut(typed, "=")
	switch flag := c.flagWithValue(name); {
	case c.waiting != nil:
		return allowed(c.waiting.Value)
	case joined && flag != nil:
		for _, value := range allowed(flag.Value) {
			words = append(words, name+"="+value)
		}
	case strings.HasPrefix(typed, "-"):
		for _, flag := range c.flags() {
			words = append(words, "--"+flag.Name)
		}
	case c.arguments < len(c.command.Positional):
		return allowed(c.command.Positional[c.arguments])
	default:
		for _, child := range c.command.Children {
			if !child.Hidden {
				words = append(words, child.Name)
			}
		}
	}
	return words
}

func allowed(value *kong.Value) []string {
	return slices.DeleteFunc(value.EnumSlice(), func(word string) bool { return word == "" })
}
