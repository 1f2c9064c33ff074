package command

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/internal/mask"
)

// Masked returns args with the credentials hidden, for showing or copying. It
// looks at the fields tagged secret, and hides only the secret part of each: a
// URL keeps its host and a header its name. If args do not parse, nothing tells
// what is secret, so only the first two words, which name the command, are kept.
func Masked(args []string) []string {
	parsed, err := Parse(args)
	if err != nil {
		return slices.Clone(args[:min(2, len(args))])
	}
	masked := slices.Clone(args)
	eachSecret(reflect.ValueOf(parsed).Elem(), func(kind secretKind, value string) {
		hidden := hide(kind, value)
		for i, arg := range args {
			// The value stands alone, or after --flag= or -f.
			flag, found := strings.CutSuffix(arg, value)
			if found && hidden != value && (flag == "" || strings.HasPrefix(flag, "-")) {
				masked[i] = flag + hidden
			}
		}
	})
	return masked
}

// UsageError hides the credentials in what the parser has to say about args,
// since it quotes the word that it could not place.
func UsageError(err error, args []string) error {
	message := err.Error()
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			_, arg, _ = strings.Cut(arg, "=")
		}
		if hidden := hideAnyKind(arg); hidden != arg {
			quoted := strconv.Quote(arg)
			message = strings.NewReplacer(arg, hidden, quoted[1:len(quoted)-1], hidden).Replace(message)
		}
	}
	return errors.New(message)
}

// hideAnyKind is for a word that could be a body, a URL or a header.
func hideAnyKind(word string) string {
	if word = mask.Body(word); strings.Contains(word, ":") {
		return hide(secretInLine, word)
	}
	return word
}

// eachSecret visits the strings in a struct's secret fields, with the tag's value.
func eachSecret(action reflect.Value, visit func(kind secretKind, value string)) {
	for field, value := range action.Fields() {
		kind, secret := field.Tag.Lookup("secret")
		switch value = reflect.Indirect(value); {
		case value.Kind() == reflect.Struct:
			eachSecret(value, visit)
		case secret && value.Kind() == reflect.String:
			visit(secretKind(kind), value.String())
		case secret && value.Kind() == reflect.Slice:
			for _, item := range value.Seq2() {
				visit(secretKind(kind), item.String())
			}
		}
	}
}

func hide(kind secretKind, value string) string {
	start, rest, _ := strings.Cut(strings.TrimSpace(value), ":")
	switch {
	case kind == secretInBody:
		return mask.Body(value)
	case kind == secretInCurl:
		return httpcmd.MaskedCurl(value)
	case strings.HasPrefix(start, "/") || strings.HasPrefix(rest, "//") && !mask.Secret(start):
		return mask.URL(value)
	}
	return mask.HeaderLine(value)
}
