package files

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/provenance"
)

// shown writes each row as its indented name and its state.
func shown(m *model) []string {
	var rows []string
	for _, o := range m.rows {
		word, _ := looksOf(o)
		rows = append(rows, strings.Repeat(" ", o.depth)+o.name()+": "+word)
	}
	return rows
}

func wantRows(t *testing.T, m *model, want ...string) {
	t.Helper()
	if got := shown(m); !slices.Equal(got, want) {
		t.Errorf("rows are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func modelOf(found findings, paths ...string) *model {
	var versions []*provenance.Version
	for _, path := range paths {
		versions = append(versions, &provenance.Version{Path: filepath.FromSlash(path), Kind: provenance.File})
	}
	m := new(model)
	m.focus(dnacmd.Scope{"data"})
	m.setTree(newTree("data", versions, found), "")
	return m
}

func problem(path string, kind provenance.ProblemKind) dnacmd.Problem {
	return dnacmd.Problem{Name: dnacmd.Name{Text: filepath.FromSlash(path)}, Kind: kind}
}

func verified(problems ...dnacmd.Problem) findings {
	return findings{findingOfVerify(&dnacmd.Verified{Scope: dnacmd.Scope{"data"}, Intact: 1, Problems: problems})}
}

func TestTheFilterKeepsProblemsAndTheirFolders(t *testing.T) {
	m := modelOf(verified(problem("data/raw/b", provenance.Corrupt), problem("data/z", provenance.New)), "data/a", "data/raw/b", "data/raw/c")
	wantRows(t, m, "data: 2 problems", " raw: 1 problem", "  b: corrupt", "  c: intact", " a: intact", " z: new")
	if m.selected.name() != "b" {
		t.Errorf("%s is selected, want the first problem", m.selected.path)
	}
	m.toggle(m.rows[1])
	wantRows(t, m, "data: 2 problems", " raw: 1 problem", " a: intact", " z: new")
	m.setFilter(filter{problemsOnly: true})
	wantRows(t, m, "data: 2 problems", " raw: 1 problem", "  b: corrupt", " z: new")
	m.setFilter(filter{problemsOnly: true, problem: state(provenance.New)})
	wantRows(t, m, "data: 2 problems", " z: new")
}

func TestASearchFindsWordsOfAPathInAnyCaseOrSpelling(t *testing.T) {
	m := modelOf(nil, "data/Cafe\u0301/menu", "data/Cafe\u0301/北京", "data/menu")
	for search, want := range map[string][]string{
		"CAFÉ menu": {"data: 3 files", " Cafe\u0301: 2 files", "  menu: not checked"},
		"京":         {"data: 3 files", " Cafe\u0301: 2 files", "  北京: not checked"},
		"data":      nil, // the folder that is open is in every path
	} {
		m.setFilter(filter{search: search})
		wantRows(t, m, want...)
	}
}

func TestNothingUnderAnUnreadableFolderIsCalledIntact(t *testing.T) {
	m := modelOf(verified(problem("data/raw", provenance.Unreadable)), "data/a", "data/raw/b")
	wantRows(t, m, "data: 1 problem", " raw: unreadable", "  b: not checked", " a: intact")
}

func TestAFindingOverrulesOnlyWithinItsScope(t *testing.T) {
	found := verified(problem("data/a", provenance.Corrupt), problem("data/b", provenance.Corrupt))
	found = found.with(finding{scope: dnacmd.Scope{filepath.FromSlash("data/a")}, rest: unchanged})
	wantRows(t, modelOf(found, "data/a", "data/b"), "data: 1 problem", " a: unchanged", " b: corrupt")
	if found = found.with(verified()[0]); len(found) != 1 {
		t.Errorf("%d findings are kept after one that covers them all", len(found))
	}
}

func manyPaths(files, perFolder int) []string {
	paths := make([]string, files)
	for i := range paths {
		paths[i] = fmt.Sprintf("data/%04d/%06d", i/perFolder, i)
	}
	return paths
}

func TestALargeTreeOpensOnlyTheWayToItsProblem(t *testing.T) {
	m := modelOf(verified(problem("data/0007/000073", provenance.Missing)), manyPaths(1000, 10)...)
	if len(m.rows) != 1+100+10 || !slices.Contains(m.rows, m.selected) || m.selected.name() != "000073" {
		t.Errorf("%d rows, with %s selected", len(m.rows), m.selected.path)
	}
}
