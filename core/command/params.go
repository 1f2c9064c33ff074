package command

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/scheduling"
)

// Param is a flag or a positional argument of a command, with what an action has for it.
type Param struct {
	Name       string
	Help       string
	Options    []string // the values that it is known to take, if they are few
	Positional bool
	Switch     bool     // its word is true or false
	Words      []string // one for each time that it is given, or else its default
}

// ParamsOf returns an action's positional arguments and then its flags, given or not.
func ParamsOf(a action.Action) []Param {
	node := defaultsOf(a)
	node.Target.Set(reflect.ValueOf(a).Elem())
	var params []Param
	for _, value := range valuesOf(node) {
		params = append(params, Param{
			Name: value.Name, Help: value.Help, Options: optionsOf(value),
			Positional: value.Flag == nil, Switch: value.IsBool(), Words: wordsOf(value),
		})
	}
	return params
}

func optionsOf(value *kong.Value) []string {
	if value.Enum != "" {
		return slices.DeleteFunc(value.EnumSlice(), func(word string) bool { return word == "" })
	}
	switch value.Target.Type() {
	case reflect.TypeFor[election.Rules]():
		return namesOf([]election.Rules{election.Hardened, election.Paper, election.Unchecked})
	case reflect.TypeFor[scheduling.Policy]():
		return namesOf(scheduling.Policies())
	case reflect.TypeFor[demo.Scheme]():
		return namesOf(demo.Schemes())
	}
	return nil
}

func namesOf[T any](values []T) (names []string) {
	for _, value := range values {
		names = append(names, fmt.Sprint(value))
	}
	return names
}

// With returns the line with other words for one of its command's parameters. With none, it is left out.
func (l Line) With(param Param, words ...string) Line {
	named := func(field Field) bool { return field.Name == param.Name }
	at := slices.IndexFunc(l.Fields, named)
	if at < 0 {
		at = len(l.Fields)
	}
	l.Fields = slices.DeleteFunc(slices.Clone(l.Fields), named)
	for i, word := range words {
		field := Field{Name: param.Name, Value: word, Positional: param.Positional, Switch: param.Switch}
		l.Fields = slices.Insert(l.Fields, at+i, field)
	}
	return l
}
