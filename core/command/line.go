package command

import (
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/internal/shell"
)

// Line is a command line taken apart, so that a value can be changed by its meaning.
type Line struct {
	Command string // as in "net elect"
	Help    string // what the command does
	Fields  []Field

	defaults []Field // of what the line leaves out
}

// Field is one flag or positional argument.
type Field struct {
	Name       string // a flag's long name
	Value      string // without the @ of a [PathAt]
	Positional bool
	Switch     bool // a flag that takes no value, unless after "="
	Path       PathRole

	secret *secretKind // nil unless the field may hold a credential
}

// IsPath reports whether the field names a file or a folder, which a sample is not.
func (f Field) IsPath() bool {
	return f.Path != NoPath && f.Value != "" && !strings.HasPrefix(f.Value, netcmd.SamplePrefix)
}

// Lab returns the command's first word, such as "net".
func (l Line) Lab() string {
	lab, _, _ := strings.Cut(l.Command, " ")
	return lab
}

// Value returns the last value given for a name, or else its default, or "".
func (l Line) Value(name string) (value string) {
	for _, field := range slices.Concat(l.defaults, l.Fields) {
		if field.Name == name {
			value = field.Value
		}
	}
	return value
}

// Args puts the line together as a person would type it.
func (l Line) Args() []string {
	var flags, positionals []string
	for _, field := range l.Fields {
		if field.Path == PathAt {
			field.Value = "@" + field.Value
		}
		switch flag := "--" + field.Name; {
		case field.Positional:
			positionals = append(positionals, field.Value)
		case field.Switch && field.Value == "":
			flags = append(flags, flag)
		case field.Switch || hyphened(field.Value):
			flags = append(flags, flag+"="+field.Value)
		default:
			flags = append(flags, flag, field.Value)
		}
	}
	if slices.ContainsFunc(positionals, hyphened) {
		return slices.Concat(strings.Fields(l.Command), flags, []string{"--"}, positionals)
	}
	return slices.Concat(strings.Fields(l.Command), positionals, flags)
}

func hyphened(word string) bool { return strings.HasPrefix(word, "-") }

// String returns the line for a shell, with the program's name.
func (l Line) String() string { return "trustbench " + shell.Join(l.Args()) }
