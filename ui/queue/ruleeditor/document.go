package ruleeditor

import (
	_ "embed" // for the example
	"strings"

	"github.com/trustbench/trustbench/scheduling/rules"
)

//go:embed example.toml
var example string

// Starter returns the rules that the editor begins with.
func Starter() string { return example }

const undoLimit = 200

// A document is a rules file being edited. The text is all there is to it, and
// the rules are read from that, so comments and layout are never lost.
type document struct {
	path        string // empty until it is saved
	text, saved string
	rules       *rules.Rules // nil while the text is wrong
	err         error

	past, future []string
	midWord      bool // the next letter belongs to the last step of undo
}

func newDocument(path, text string) *document {
	d := &document{path: path, saved: text}
	d.set(text)
	return d
}

func (d *document) set(text string) {
	d.text, d.midWord = text, false
	d.rules, d.err = rules.Parse(text)
}

func (d *document) unsaved() bool { return d.text != d.saved }

// change replaces the text as one step of undo.
func (d *document) change(text string) {
	d.past, d.future = append(d.past[max(0, len(d.past)+1-undoLimit):], d.text), nil
	d.set(text)
}

// typed is change, except that the letters of a word make one step.
func (d *document) typed(text string) {
	blanks := func(s string) int { return strings.Count(s, " ") + strings.Count(s, "\n") }
	letter := len(text) == len(d.text)+1 && blanks(text) == blanks(d.text)
	if letter && d.midWord {
		d.set(text)
	} else {
		d.change(text)
	}
	d.midWord = letter
}

// add puts a rule at the end, after an empty line.
func (d *document) add(rule string) {
	if before := strings.TrimRight(d.text, "\n"); before != "" {
		rule = before + "\n\n" + rule
	}
	d.change(rule)
}

func (d *document) undo() { d.travel(&d.past, &d.future) }
func (d *document) redo() { d.travel(&d.future, &d.past) }

func (d *document) travel(from, to *[]string) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, d.text)
		d.set((*from)[last])
		*from = (*from)[:last]
	}
}
