// Package har reads the requests of an HTTP Archive, the file that a browser's
// network panel exports (HAR 1.1 and 1.2). Start at [Read].
package har

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/trustbench/trustbench/internal/input"
)

// MaxBytes is the size of the largest archive that [Read] takes.
const MaxBytes = 256 << 20

var errNotHAR = errors.New("it is no HAR file: it has no log with a list of entries")

// Read calls visit with each entry in turn, and returns the figures of them all.
// It holds one entry in memory at a time. An odd entry is visited like any other,
// and [Entry.Wire] says what is wrong with it.
func Read(r io.Reader, visit func(*Entry) error) (*Figures, error) {
	a := archive{
		json: json.NewDecoder(input.Text(input.Limit(r, MaxBytes, "a HAR file"))), figures: newFigures(), visit: visit,
	}
	err := a.members(func(name string) error {
		if name == "log" {
			return a.members(a.logMember)
		}
		return a.skip()
	})
	switch {
	case err != nil:
		return nil, a.explain(err)
	case !a.hasEntries:
		return nil, errNotHAR
	}
	if _, err := a.json.Token(); !errors.Is(err, io.EOF) {
		return nil, a.explain(errors.New("more follows the end of the archive; import one archive at a time"))
	}
	return a.figures, nil
}

type archive struct {
	json       *json.Decoder
	figures    *Figures
	visit      func(*Entry) error
	hasEntries bool
	inEntry    bool
}

// logMember lets an odd version, creator or list of pages pass: no request needs them.
func (a *archive) logMember(name string) (err error) {
	switch name {
	case "version":
		_, err = a.decode(&a.figures.Version)
	case "creator":
		_, err = a.decode(&a.figures.Creator)
	case "pages":
		var pages []struct{}
		_, err = a.decode(&pages)
		a.figures.Pages = len(pages)
	case "entries":
		a.hasEntries = true
		err = a.within('[', a.entry)
	default:
		err = a.skip()
	}
	return err
}

func (a *archive) entry() error {
	a.inEntry = true
	entry := new(Entry)
	wrong, err := a.decode(entry)
	switch {
	case err != nil:
		return err
	case wrong != nil && wrong.Field != "":
		entry.fault = fmt.Errorf("%q cannot be a JSON %.20s", wrong.Field, wrong.Value)
	case entry.Request.Method == "" || entry.Request.URL == "":
		entry.fault = errors.New("it has no request with a method and a URL")
	}
	if err := a.visit(entry); err != nil {
		return err
	}
	a.inEntry = false
	a.figures.count(entry)
	return nil
}

// decode reads one value. A part of it that has the wrong type is left at zero, and
// is no error, since the rest of the archive can still be read.
func (a *archive) decode(into any) (wrong *json.UnmarshalTypeError, err error) {
	err = a.json.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return wrong, nil
	}
	return nil, err
}

// members reads an object. member is told each name, and must read its value.
func (a *archive) members(member func(name string) error) error {
	return a.within('{', func() error {
		token, err := a.json.Token()
		if err != nil {
			return err
		}
		name, _ := token.(string)
		return member(name)
	})
}

// within reads an object or a list, calling item until it ends.
func (a *archive) within(opening json.Delim, item func() error) error {
	if token, err := a.json.Token(); err != nil {
		return err
	} else if token != opening {
		return errNotHAR
	}
	for a.json.More() {
		if err := item(); err != nil {
			return err
		}
	}
	_, err := a.json.Token()
	return err
}

func (a *archive) skip() error { return a.json.Decode(new(json.RawMessage)) }

// explain gives the place of an error, in words that are not Go's.
func (a *archive) explain(err error) error {
	if _, large := errors.AsType[*input.TooLargeError](err); large || errors.Is(err, errNotHAR) {
		return err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file is cut short; export it again")
	}
	if a.inEntry {
		return fmt.Errorf("entry %d: %w", a.figures.Entries+1, err)
	}
	return fmt.Errorf("after byte %d: %w", a.json.InputOffset(), err)
}
