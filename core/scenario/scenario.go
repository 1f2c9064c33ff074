// Package scenario reads scenario files and plays them in a sandbox. A lesson
// is a scenario that is built in. Start at [Load] and [Start].
package scenario

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/internal/shell"
)

const (
	sizeLimit = 1 << 20
	// The parser's time grows by the square of a line's words, and each claim searches the whole result.
	maxWords  = 5000
	maxClaims = 200
)

// tomlPlace matches how the parser begins a message, and captures the key.
var tomlPlace = regexp.MustCompile(`^toml: (?:line \d+ )?\(last key (".*?")\): `)

// Scenario is a story told in steps, with the files that it starts from.
type Scenario struct {
	Title   string   `toml:"title"`
	Summary string   `toml:"summary,omitempty"`
	Lab     string   `toml:"lab,omitempty"`    // where a lesson is listed, and the tab that it opens on
	Order   int      `toml:"order,omitzero"`   // among its lab's lessons
	Packed  bool     `toml:"packed,omitempty"` // it is a students' copy; see [Scenario.Pack]
	Inputs  []string `toml:"inputs,omitempty"`
	Files   Contents `toml:"files,omitempty"`
	Steps   []Step   `toml:"step"`

	// DataSum names the files that a students' copy was packed with. It is kept in the
	// copy, and not worked out from them, since a task may have the student edit an input.
	DataSum string `toml:"data_sum,omitempty"`

	Name string `toml:"-"` // of the lesson, or the file's path
}

// Contents maps the paths of text files to what they hold.
type Contents map[string]string

// Step changes files, then runs at most one command and checks its result.
type Step struct {
	Say     string   `toml:"say,omitempty"` // Markdown, as Explain is
	Ask     string   `toml:"ask,omitempty"` // put to the class before the result is shown
	Choices []string `toml:"choices,omitempty"`
	Answer  int      `toml:"answer,omitzero"` // the right choice, from 1; a students' copy has none
	Explain string   `toml:"explain,omitempty"`

	Focus   Names   `toml:"focus,omitempty"` // what stays lit on the stage
	PauseAt Moments `toml:"pause_at,omitempty"`

	Write Contents `toml:"write,omitempty"`
	Rot   Contents `toml:"rot,omitempty"` // as Write, but the files keep their time
	Run   string   `toml:"run,omitempty"`

	Task     bool   `toml:"task,omitempty"` // the student changes Run's inputs until Expect holds
	Goal     string `toml:"goal,omitempty"`
	Hint     string `toml:"hint,omitempty"`
	Allow    Names  `toml:"allow,omitempty"` // the flags that may change, and "links"; nil locks nothing
	Solution string `toml:"solution,omitempty"`

	Expect Expectations `toml:"expect,omitempty"`
}

// IsQuestion reports whether the step takes an answer.
func (s Step) IsQuestion() bool { return len(s.Choices) > 0 }

// Load returns the lesson of that name, or else reads the file.
func Load(sys files.System, name string) (*Scenario, error) {
	if lesson, err := Lesson(name); !errors.Is(err, fs.ErrNotExist) {
		return lesson, err
	}
	file, err := files.Open(sys, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such lesson or file; `trustbench scenario list` names the lessons", name)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(name, file)
}

// Read parses a scenario, and refuses one that could not be played to its end
// for a reason that shows in its text.
func Read(name string, r io.Reader) (*Scenario, error) {
	s := &Scenario{Name: name}
	err := s.decode(r)
	if err == nil {
		err = s.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func (s *Scenario) decode(r io.Reader) error {
	text, err := input.ReadText(r, sizeLimit, "a scenario")
	if err != nil {
		return err
	}
	if line := input.DeepTOML(string(text)); line > 0 {
		return fmt.Errorf("line %d: %s", line, input.TooDeep)
	}
	file := struct {
		*Scenario
		Steps []toml.Primitive `toml:"step"`
	}{Scenario: s}
	// TOML keeps the line ends of a long string, and a file's hash would follow them.
	meta, err := toml.Decode(strings.ReplaceAll(string(text), "\r\n", "\n"), &file)
	if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	}
	// The parser remembers one line for each key, that of the last step to have it. So a fault is placed by its step.
	s.Steps = make([]Step, len(file.Steps))
	for i, step := range file.Steps {
		if err := meta.PrimitiveDecode(step, &s.Steps[i]); err != nil {
			return fmt.Errorf("step %d: %s", i+1, tomlPlace.ReplaceAllString(err.Error(), "$1: "))
		}
	}
	for _, key := range meta.Undecoded() {
		if len(key) < 2 || key[1] != "expect" {
			return fmt.Errorf("unknown key %q", key.String())
		}
	}
	if len(s.Steps) == 0 {
		return errors.New("there is no [[step]]")
	}
	if s.Title == "" {
		s.Title = filepath.Base(s.Name)
	}
	return nil
}

// ParseLine returns the action of a step's line, which may begin with the program's name as a
// copied command does. It refuses one that needs more than the sandbox has.
func ParseLine(line string) (action.Action, error) {
	args, err := shell.Split(line)
	if err != nil {
		return nil, err
	}
	if len(args) > maxWords {
		return nil, errors.New("the command has more than 5,000 words, the limit for a step")
	}
	if len(args) > 1 && args[0] == "trustbench" {
		args = args[1:]
	}
	if len(args) > 0 && !slices.Contains([]string{"net", "dna", "http", "queue"}, args[0]) {
		return nil, fmt.Errorf("%w, not %q", action.ErrNotALab, args[0])
	}
	a, err := command.Parse(args)
	if err != nil {
		return nil, err
	}
	return a, action.SandboxRefusal(a)
}
