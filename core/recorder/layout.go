package recorder

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/internal/shell"
)

// Beyond these sizes a file would make the scenario hard to read, or too long.
const (
	maxEmbeddedFile = 64 << 10
	maxEmbedded     = 384 << 10
)

func embeddedSize(f file) int { return len(f.path) + len(scenario.QuoteText(f.bytes())) }

// layout gives the user's files their places in a scenario. Each outermost file
// or folder that a step names goes to the top, so nothing above it is revealed.
type layout struct {
	names            map[string]string // of the outermost paths
	embedded, beside []file
}

// newLayout places the plan's files. own is the workspace, and folder is where
// the files go that are not embedded.
func newLayout(p *plan, own, folder string) layout {
	l := layout{names: make(map[string]string)}
	room := maxEmbedded
	bySize := func(a, b file) int { return cmp.Compare(a.size, b.size) }
	for _, f := range slices.SortedStableFunc(slices.Values(p.initial), bySize) {
		if f.isText() && f.size <= maxEmbeddedFile && embeddedSize(f) <= room {
			l.embedded, room = append(l.embedded, f), room-embeddedSize(f)
		} else {
			l.beside = append(l.beside, f)
		}
	}
	taken := map[string]bool{strings.ToLower(folder): true}
	for _, top := range p.outermost() {
		// Some file systems refuse a colon, and some ignore case.
		name := strings.ReplaceAll(shortName(top, own), ":", "-")
		name = unused(name, func(name string) bool { return taken[strings.ToLower(name)] })
		taken[strings.ToLower(name)] = true
		if slices.ContainsFunc(l.beside, func(f file) bool { return files.Within(top, f.path) }) {
			name = path.Join(folder, name)
		}
		l.names[top] = name
	}
	return l
}

// shortName returns the last part of a path. A tab's own file in the workspace, whose name is a hash, is named
// after its folder.
func shortName(path, workspace string) string {
	if parent := filepath.Dir(path); filepath.Dir(parent) == workspace {
		return filepath.Base(parent) + filepath.Ext(path)
	}
	return filepath.Base(path)
}

// outermost returns the paths that the steps name and that lie in no other, in order of use.
func (p *plan) outermost() []string {
	var all []string
	for _, s := range p.steps {
		for _, field := range slices.Concat(s.adapted.Fields, s.solution.Fields) {
			if field.IsPath() && !slices.Contains(all, field.Value) {
				all = append(all, field.Value)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(inner string) bool {
		return slices.ContainsFunc(all, func(outer string) bool { return outer != inner && files.Within(outer, inner) })
	})
}

// unused returns name, or else the first of name-2, name-3 and so on that is not taken.
func unused(name string, taken func(string) bool) string {
	stem, extensions := name, ""
	if dot := strings.Index(name, "."); dot > 0 {
		stem, extensions = name[:dot], name[dot:]
	}
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extensions)
	}
	return name
}

// name returns the scenario's path for one of the user's.
func (l layout) name(original string) string {
	for top, name := range l.names {
		if files.Within(top, original) {
			return path.Join(name, filepath.ToSlash(original[len(top):]))
		}
	}
	return original
}

func (l layout) contents(list []file) scenario.Contents {
	contents := make(scenario.Contents)
	for _, f := range list {
		contents[l.name(f.path)] = f.bytes()
	}
	return contents
}

func (l layout) scenario(title string, p *plan) *scenario.Scenario {
	s := &scenario.Scenario{Title: mask.PrivateKeys(title), Files: l.contents(l.embedded)}
	for _, f := range l.beside {
		s.Inputs = append(s.Inputs, l.name(f.path))
	}
	slices.Sort(s.Inputs)
	s.Inputs = slices.Compact(s.Inputs)
	for _, each := range p.steps {
		step := maskedScript(each.Script)
		step.Write, step.Rot, step.Run = l.contents(each.write), l.contents(each.rot), l.line(each.adapted)
		if each.Solution != nil {
			step.Task, step.Solution = true, l.line(each.solution)
		}
		s.Steps = append(s.Steps, step)
	}
	return s
}

// line returns a command with the scenario's paths.
func (l layout) line(line command.Line) string { return shell.Join(renamed(line, l.name).Args()) }

// maskedScript takes any private key out of what the user has written.
func maskedScript(step scenario.Step) scenario.Step {
	for _, text := range []*string{&step.Say, &step.Ask, &step.Explain, &step.Goal, &step.Hint} {
		*text = mask.PrivateKeys(*text)
	}
	step.Choices = slices.Clone(step.Choices)
	for i, choice := range step.Choices {
		step.Choices[i] = mask.PrivateKeys(choice)
	}
	return step
}
