package command

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/action/workspacecmd"
)

// Tree is every command of the four labs.
type Tree struct {
	Net netcmd.Commands `cmd:"" help:"Elect a network's central node."`

	DNA dnacmd.Commands `cmd:"" name:"dna" help:"Record and verify the history of files."`

	HTTP httpcmd.Commands `cmd:"" name:"http" help:"Sign, send and replay requests."`

	Serve httpcmd.Serve `cmd:"" help:"Run the guarded server."`

	Queue queuecmd.Commands `cmd:"" help:"See who is served under overload."`

	Workspace workspacecmd.Commands `cmd:"" help:"Check, back up and restore your ledger, keys and history."`
}

// Grammar is a [Tree], or a part of one, for [NewParser].
type Grammar struct{ kong.Plugins }

// GrammarFor returns as much of the tree as the parser needs for args: the command or the group that
// their first words name, or else all of it. Kong takes time for every command that it is given.
func GrammarFor(args []string) *Grammar { return grammarOf(narrowed(reflect.TypeFor[Tree](), args)) }

func grammarOf(group reflect.Type) *Grammar {
	return &Grammar{kong.Plugins{reflect.New(group).Interface()}}
}

// narrowed returns a group of commands without those that the words rule out.
func narrowed(group reflect.Type, words []string) reflect.Type {
	for name, field := range commandsIn(group) {
		if len(words) > 0 && name == words[0] {
			field.Type = narrowed(field.Type, words[1:])
			return reflect.StructOf([]reflect.StructField{field})
		}
	}
	return group
}

// pathTo returns the words that lead from a group to a command, or nil if it is not in the group.
func pathTo(command, group reflect.Type) []string {
	for name, field := range commandsIn(group) {
		if field.Type == command {
			return []string{name}
		}
		if rest := pathTo(command, field.Type); rest != nil {
			return append([]string{name}, rest...)
		}
	}
	return nil
}

// commandsIn returns a group's commands by name. A name of several words needs a name tag.
func commandsIn(group reflect.Type) map[string]reflect.StructField {
	commands := map[string]reflect.StructField{}
	for field := range group.Fields() {
		if _, ok := field.Tag.Lookup("cmd"); ok {
			commands[cmp.Or(field.Tag.Get("name"), strings.ToLower(field.Name))] = field
		}
	}
	return commands
}
