package command

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/curl"
	"github.com/trustbench/trustbench/core/demo"
)

// New returns an action of the [Tree] with its defaults, as if it had been given no flag.
func New[A any, P interface {
	*A
	action.Action
}]() P {
	made := P(new(A))
	*made = *defaultsOf(made).Target.Addr().Interface().(P)
	return made
}

// Format is the inverse of [Parse]: it returns the shortest line that gives an
// action of the [Tree]. For a line that others will read, see [Outcome.Masked].
func Format(a action.Action) []string { return LineOf(a).Args() }

// LineOf returns the fields of an action that differ from their defaults.
func LineOf(a action.Action) Line {
	node := defaultsOf(a)
	values := valuesOf(node)
	defaults := make([][]string, len(values))
	for i, value := range values {
		defaults[i] = wordsOf(value)
	}
	node.Target.Set(reflect.ValueOf(a).Elem())

	line := Line{Command: node.Path(), Help: node.Help}
	if named, ok := a.(Named); ok {
		line.Command = named.Command()
	}
	for i, value := range values {
		words, fields := wordsOf(value), &line.Fields
		if !value.Required && slices.Equal(words, defaults[i]) {
			fields = &line.defaults
		}
		for _, word := range words {
			*fields = append(*fields, fieldOf(value, word))
		}
	}
	return line
}

// Named is an action that is outside the [Tree], since it plays the tree's own, and so says what its command is.
type Named interface{ Command() string }

// defaultsOf returns the command of an action's type, with its defaults filled in. It panics
// for a type that is neither in the tree nor [Named], which is a mistake in the program.
func defaultsOf(a action.Action) *kong.Node {
	kind := reflect.TypeOf(a).Elem()
	var grammar *Grammar
	if path := pathTo(kind, reflect.TypeFor[Tree]()); path != nil {
		grammar = GrammarFor(path)
	} else if _, named := a.(Named); named {
		only := reflect.StructField{Name: "Only", Type: kind, Tag: `cmd:""`}
		grammar = grammarOf(reflect.StructOf([]reflect.StructField{only}))
	} else {
		panic(fmt.Sprintf("%T is no command", a))
	}
	parser, err := NewParser(grammar, kong.NoDefaultHelp())
	if err != nil {
		panic(err)
	}
	node := parser.Model.Leaves(false)[0]
	for _, value := range valuesOf(node) {
		if err := value.Reset(); err != nil {
			panic(err)
		}
	}
	return node
}

// valuesOf returns a command's positional arguments and then its flags.
func valuesOf(node *kong.Node) []*kong.Value {
	values := slices.Clone(node.Positional)
	for _, flag := range node.Flags {
		values = append(values, flag.Value)
	}
	return values
}

func fieldOf(value *kong.Value, word string) Field {
	field := Field{
		Name: value.Name, Value: word, Positional: value.Flag == nil, Switch: value.IsBool(),
		Path: PathRole(value.Tag.Get("path")),
	}
	if value.Tag.Has("secret") {
		field.secret = new(secretKind(value.Tag.Get("secret")))
	}
	if field.Switch && word == "true" {
		field.Value = ""
	}
	if field.Path == pathTOML {
		field.Path = NoPath
		if demo.Scheme(word).IsFile() {
			field.Path = PathIn
		}
	}
	if field.Path == PathAt {
		var named bool
		if field.Value, named = curl.NamedFile(word); !named {
			field.Path = NoPath
		}
	}
	return field
}

// wordsOf returns a word for each time that a flag or an argument must be given.
func wordsOf(value *kong.Value) (words []string) {
	target := reflect.Indirect(value.Target)
	switch {
	case !target.IsValid():
		return nil
	case target.Kind() != reflect.Slice || marshaler(target) != nil:
		return []string{wordOf(target)}
	}
	for _, item := range target.Seq2() {
		words = append(words, wordOf(item))
	}
	if value.Flag != nil && value.Tag.Sep != -1 && len(words) > 0 {
		return []string{kong.JoinEscaped(words, value.Tag.Sep)}
	}
	return words
}

func marshaler(value reflect.Value) encoding.TextMarshaler {
	m, _ := reflect.TypeAssert[encoding.TextMarshaler](value)
	return m
}

func wordOf(value reflect.Value) string {
	if m := marshaler(value); m != nil {
		text, _ := m.MarshalText() // a value that has no text does not parse back, which the tests show
		return string(text)
	}
	if span, ok := reflect.TypeAssert[time.Duration](value); ok { // 2m, and not 2m0s
		return strings.Replace(strings.Replace(span.String(), "m0s", "m", 1), "h0m", "h", 1)
	}
	if value.Kind() == reflect.String {
		return value.String()
	}
	return fmt.Sprint(value)
}
