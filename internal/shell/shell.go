// Package shell reads and writes the words of a command line, and runs nothing.
// [Split] and [Join] follow bash, and [SplitWindows] follows cmd.exe.
package shell

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Join writes args as one line that a shell, and [Split], read back as the same words.
func Join(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = arg
		if !plainWord.MatchString(arg) {
			// Only a NUL cannot be quoted, and no command line can hold one.
			words[i], _ = syntax.Quote(strings.ReplaceAll(arg, "\x00", ""), syntax.LangBash)
		}
	}
	return strings.Join(words, " ")
}

// Split returns the words of one shell command. It removes quotes and does
// nothing else: a variable, a substitution, a pipe or a redirection is an error.
func Split(line string) ([]string, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil, err
	}
	if len(file.Stmts) != 1 {
		return nil, errors.New("expected exactly one command")
	}
	stmt := file.Stmts[0]
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Assigns) > 0 || len(stmt.Redirs) > 0 || stmt.Background || stmt.Negated {
		return nil, errors.New("expected one plain command, with no pipe or redirection; put quotes around any & | < or >")
	}
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		if words[i], err = unquote(word.Parts, bareEscape); err != nil {
			return nil, err
		}
	}
	return words, nil
}

// A backslash hides any character outside quotes, and only these inside double ones.
var (
	bareEscape   = regexp.MustCompile(`\\(.)`)
	quotedEscape = regexp.MustCompile("\\\\([$`\"\\\\])")
)

func unquote(parts []syntax.WordPart, escape *regexp.Regexp) (string, error) {
	var word strings.Builder
	for _, part := range parts {
		var text string
		var err error
		switch part := part.(type) {
		case *syntax.Lit:
			text = escape.ReplaceAllString(part.Value, "$1")
		case *syntax.SglQuoted:
			text, err = expand.Literal(&expand.Config{}, &syntax.Word{Parts: []syntax.WordPart{part}})
		case *syntax.DblQuoted:
			text, err = unquote(part.Parts, quotedEscape)
		default:
			err = fmt.Errorf("%s: nothing is expanded here; write the value itself, in single quotes", part.Pos())
		}
		if err != nil {
			return "", err
		}
		word.WriteString(text)
	}
	return word.String(), nil
}
