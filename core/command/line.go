package command

import (
	"iter"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/curl"
)

// Line is a command line taken apart, so that a value can be changed by its meaning.
type Line struct {
	Command string // as in "net elect"
	Help    string // what the command does
	Fields  []Field
}

// Field is one flag or positional argument, as it was given.
type Field struct {
	Name       string // a flag's long name
	Value      string // without the @ of a [PathAt]
	Positional bool
	Switch     bool // a flag that takes no value, unless after "="
	Path       PathRole
}

// Dissect parses args, and tells which field of the action each word went to.
func Dissect(args []string) (Line, error) {
	parsed, err := parse(args)
	if err != nil {
		return Line{}, err
	}
	var line Line
	dashed := false
	for path, words := range wordsOf(parsed, slices.Clone(args)) {
		switch {
		case path.Command != nil:
			line.Command, line.Help = strings.TrimSpace(line.Command+" "+path.Command.Name), path.Command.Help
		case path.Flag != nil:
			field := flagField(path.Flag, words)
			if field.Path == PathAt {
				var named bool
				if field.Value, named = curl.NamedFile(field.Value); !named {
					field.Path = NoPath
				}
			}
			line.Fields = append(line.Fields, field)
		case path.Positional != nil:
			if at := slices.Index(words, "--"); at >= 0 && !dashed {
				words, dashed = slices.Delete(words, at, at+1), true
			}
			for _, word := range words {
				line.Fields = append(line.Fields, Field{Name: path.Positional.Name, Value: word, Positional: true, Path: roleOf(path.Positional)})
			}
		}
	}
	return line, nil
}

// wordsOf yields each command, flag and argument of a parsed line, with the part of args that it took.
func wordsOf(parsed *kong.Context, args []string) iter.Seq2[*kong.Path, []string] {
	return func(yield func(*kong.Path, []string) bool) {
		for _, path := range parsed.Path {
			words := args[:len(args)-len(path.Remainder())]
			args = args[len(words):]
			if !yield(path, words) {
				return
			}
		}
	}
}

func roleOf(value *kong.Value) PathRole { return PathRole(value.Tag.Get("path")) }

func flagField(flag *kong.Flag, words []string) Field {
	field := Field{Name: flag.Name, Switch: flag.IsBool(), Path: roleOf(flag.Value)}
	switch last := words[len(words)-1]; {
	case len(words) > 1:
		field.Value = last
	case strings.HasPrefix(last, "--"):
		_, field.Value, _ = strings.Cut(last, "=")
	default: // as in -XPOST
		field.Value = last[2:]
	}
	return field
}

// Value returns the last value given for a name, or "".
func (l Line) Value(name string) (value string) {
	for _, field := range l.Fields {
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
