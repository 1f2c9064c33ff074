package rules

import (
	"fmt"
	"strconv"
	"strings"
)

// An Error is a fault in the text of a rules file.
type Error struct {
	Line    int // from 1; 0 if the fault has no one line
	Problem string
	Syntax  bool // the text is not TOML, and Problem may quote any of it
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Problem
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Problem)
}

// A place is a table of the file. The zero place is the top level.
type place struct {
	table string
	rule  int // from 1, if the table is one of a list
}

// A fault is a wrong key at a place, or a wrong place if the key is empty.
type fault struct {
	place
	key string
	err error
}

// fault returns nil if err is.
func (p place) fault(key string, err error) *fault {
	if err == nil {
		return nil
	}
	return &fault{p, key, err}
}

func (f *fault) locate(text string) *Error {
	problem := f.err.Error()
	if f.key != "" {
		problem = strconv.Quote(f.key) + ": " + problem
	}
	if f.rule > 0 {
		problem = fmt.Sprintf("%s rule %d: %s", f.table, f.rule, problem)
	} else if f.table != "" {
		problem = f.table + ": " + problem
	}
	return &Error{Line: f.line(text), Problem: problem}
}

// line finds the fault's key in the text, or failing that the head of its table.
// The parser keeps no positions, so this goes by how each line begins.
func (f *fault) line(text string) int {
	var at place
	var number, head int
	rules := map[string]int{}
	for line := range strings.Lines(text) {
		number++
		key, isHead := leadingKey(line)
		switch {
		case isHead && f.place == place{} && key[0] == f.key,
			isHead && at == f.place && len(key) > 1 && key[1] == f.key,
			!isHead && at == f.place && f.key != "" && key[0] == f.key:
			return number
		case isHead && len(key) == 1:
			if at = (place{table: key[0]}); at.table != "weights" {
				rules[at.table]++
				at.rule = rules[at.table]
			}
			if at == f.place {
				head = number
			}
		case !isHead && at == place{} && f.table != "" && key[0] == f.table:
			head = number // the table is written inline
		}
	}
	return head
}

// leadingKey returns the parts of the dotted key that a line sets or heads.
func leadingKey(line string) (parts []string, isHead bool) {
	line = strings.TrimSpace(line)
	isHead = strings.HasPrefix(line, "[")
	if end := strings.IndexAny(line, "=]"); end >= 0 {
		line = line[:end]
	}
	for part := range strings.SplitSeq(line, ".") {
		parts = append(parts, strings.Trim(part, "[ \t\"'"))
	}
	return parts, isHead
}
