// Package homework reads and writes what a student hands in, and marks it. Start at [HandIn] and [Grade].
//
// A hand-in is a stranger's file. It says only what was chosen and tried, and each try is played
// again in a child process: see [ChildMain], which a program that marks must call first.
package homework

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/input"
)

// Extension ends the name that is proposed for a hand-in. One of any name is read.
const Extension = ".json"

const (
	formatVersion = 1
	sizeLimit     = 8 << 20
	maxNameRunes  = 200
)

// HandIn is a student's work on one lesson. Steps and choices count from 1.
type HandIn struct {
	Name        string                   `json:"name"`
	Lesson      string                   `json:"lesson"`             // its title, for people to read
	Fingerprint string                   `json:"fingerprint"`        // see [scenario.Scenario.Fingerprint]
	DataSum     string                   `json:"data_sum,omitempty"` // see [scenario.Scenario.DataSum]
	Choices     map[int]int              `json:"choices"`
	Tasks       map[int]scenario.Attempt `json:"tasks"`
}

// document is a hand-in as its file has it.
type document struct {
	Format int `json:"trustbench_hand_in"`
	*HandIn
}

// New returns a hand-in for a students' copy, with no name and no answers.
func New(students *scenario.Scenario) *HandIn {
	return &HandIn{
		Lesson: students.Title, Fingerprint: students.Fingerprint(), DataSum: students.DataSum,
		Choices: map[int]int{}, Tasks: map[int]scenario.Attempt{},
	}
}

// Read reads a hand-in, whose maps are never nil. Any other key, such as a score, is passed over.
func Read(r io.Reader) (*HandIn, error) {
	text, err := input.ReadText(r, sizeLimit, "a hand-in")
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(text, []byte(`"trustbench_hand_in"`)) { // which tells a damaged one from another file
		return nil, errors.New("it is not a hand-in")
	}
	file := document{HandIn: &HandIn{}}
	err = json.Unmarshal(text, &file)
	switch wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err); {
	case file.Format > formatVersion:
		return nil, errors.New("a newer Trustbench made this hand-in")
	case mistyped:
		return nil, fmt.Errorf("the hand-in is damaged: the value before byte %d is of the wrong kind", wrong.Offset)
	case err != nil:
		return nil, fmt.Errorf("the hand-in is damaged: %w", err)
	case file.Format != formatVersion:
		return nil, errors.New("the hand-in is damaged: it does not give its format")
	case !utf8.Valid(text):
		return nil, errors.New("the hand-in is damaged: it was saved in an encoding other than UTF-8")
	}
	h := file.HandIn
	if h.Choices == nil {
		h.Choices = map[int]int{}
	}
	if h.Tasks == nil {
		h.Tasks = map[int]scenario.Attempt{}
	}
	if err := h.checkName(); err != nil {
		return nil, err
	}
	return h, nil
}

func (h *HandIn) checkName() error {
	if utf8.RuneCountInString(h.Name) > maxNameRunes {
		return fmt.Errorf("the name has more than %d characters, the limit for a hand-in", maxNameRunes)
	}
	return nil
}

// Write writes the hand-in. It refuses one that [Read] would.
func (h *HandIn) Write(w io.Writer) error {
	if err := h.checkName(); err != nil {
		return err
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document{Format: formatVersion, HandIn: h}); err != nil {
		return err
	}
	if text.Len() > sizeLimit {
		return &input.TooLargeError{What: "a hand-in", Limit: sizeLimit}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
