package scenario

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/assets"
)

// Lesson returns one built-in scenario. An unknown name matches [fs.ErrNotExist].
func Lesson(name string) (*Scenario, error) {
	file, err := assets.Lessons().Open(name + ".toml")
	if err != nil {
		return nil, fs.ErrNotExist
	}
	defer file.Close()
	// The tests validate the lessons; doing it here would slow their list.
	lesson := &Scenario{Name: name}
	return lesson, lesson.decode(file)
}

// Lessons returns all built-in scenarios in the order that they are taught.
func Lessons() ([]*Scenario, error) {
	names, err := fs.Glob(assets.Lessons(), "*.toml")
	if err != nil {
		return nil, err
	}
	lessons := make([]*Scenario, len(names))
	for i, name := range names {
		if lessons[i], err = Lesson(strings.TrimSuffix(name, ".toml")); err != nil {
			return nil, err
		}
	}
	labs := []string{"network", "files", "requests", "queue", "all"}
	slices.SortStableFunc(lessons, func(a, b *Scenario) int {
		return cmp.Or(slices.Index(labs, a.Lab)-slices.Index(labs, b.Lab), a.Order-b.Order)
	})
	return lessons, nil
}
