package view

import (
	"errors"
	"io/fs"
	"strings"
)

// A FrontEnd is where advice is read. The terminal has flags, and the window controls.
type FrontEnd uint8

// The front ends. A scenario and a report speak as the terminal does.
const (
	Terminal FrontEnd = iota
	Window
)

// A Remedy is something that the user can do about a result or an error.
type Remedy struct {
	Goal    string // completes "To …", as "try every node" does
	Flag    string // how in the terminal, as in "give --try 500"
	Control string // how in the window, as in "raise Nodes to try"; empty if it has no way
}

func (r Remedy) how(in FrontEnd) string {
	if in == Window {
		return r.Control
	}
	return r.Flag
}

// For attaches the remedy to an error, for [Explain] to word. The error's own text stays as it is.
func (r Remedy) For(cause error) error { return &remedied{cause, r} }

type remedied struct {
	error
	remedy Remedy
}

func (e *remedied) Unwrap() error { return e.error }

// Explain words an error for a front end, with its remedy if it has one there.
func Explain(err error, in FrontEnd) string {
	text := withoutSystemCall(err)
	if e, ok := errors.AsType[*remedied](err); ok && e.remedy.how(in) != "" {
		return text + "; " + e.remedy.how(in) + " to " + e.remedy.Goal
	}
	return text
}

// withoutSystemCall turns "openat a.csv: no such file or directory" into "a.csv: no such file or directory".
func withoutSystemCall(err error) string {
	e, ok := errors.AsType[*fs.PathError](err)
	if !ok || !strings.Contains(e.Op, "open") && !strings.Contains(e.Op, "stat") {
		return err.Error()
	}
	return strings.Replace(err.Error(), e.Error(), e.Path+": "+e.Err.Error(), 1)
}
