package dnacmd

import (
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/stage"
)

// A Step is one version of an object, and how it came about.
type Step struct {
	Name
	CVersion    string           `json:"cversion"`
	MVersion    string           `json:"mversion"`
	DNA         string           `json:"dna,omitempty"` // empty in a dry run
	Event       provenance.Event `json:"event"`
	Inferred    bool             `json:"inferred,omitempty"`
	JudgedWhole bool             `json:"judged_whole,omitempty"`

	Version *provenance.Version `json:"-"`
}

func stepOf(v provenance.Numbered) Step {
	return Step{
		Name: nameOf(v.Path), CVersion: v.CVersion, MVersion: v.MVersion, DNA: v.DNA(),
		Event: v.Event, Inferred: v.Inferred, JudgedWhole: v.JudgedWhole, Version: v.Version,
	}
}

func (s Step) numbered() provenance.Numbered {
	return provenance.Numbered{Version: s.Version, CVersion: s.CVersion, MVersion: s.MVersion}
}

func stepsOf(versions []*provenance.Version) []Step {
	return each(versions, func(v *provenance.Version) Step { return stepOf(v.Numbered()) })
}

func stepColumns() []view.Column {
	return []view.Column{view.Words("Content"), view.Words("Metadata"), view.Words("Step"), view.Words("DNA")}
}

// stepTable has a row for each step, headed by its path within the scope.
func stepTable(title string, scope Scope, steps []Step) view.Table {
	short := scope.shortener()
	return view.NewTable(title, append([]view.Column{view.Words("Path")}, stepColumns()...), steps, func(s Step) []view.Cell {
		return append([]view.Cell{view.Text(short(s.Name))}, s.cells()...)
	})
}

// cells holds version numbers as text, since they are strings of digits that begin with 0.
func (s Step) cells() []view.Cell {
	return []view.Cell{
		view.Abridged(Brief(s.CVersion), s.CVersion), view.Abridged(Brief(s.MVersion), s.MVersion),
		view.Text(Describe(s.Version)), dnaCell(s.DNA),
	}
}

func dnaCell(dna string) view.Cell {
	if dna == "" {
		return view.Missing()
	}
	return view.Abridged(dna[:12]+"…", dna)
}

// Describe says in a few words what a version's step was.
func Describe(v *provenance.Version) string {
	words := v.ContentDigit.String()
	switch {
	case v.Event == provenance.Received && len(v.Parents) > 0:
		words = "received from " + v.Parents[0].Signer.String()[:12] + "…"
	case v.Event == provenance.Renamed, v.Event == provenance.Removed,
		v.Event == provenance.Duplicated, v.Event == provenance.Extracted:
		words = string(v.Event)
	case v.Returns():
		words = "return"
	case v.ContentDigit == change.Unchanged:
		words = "metadata: " + v.MetadataDigit.String()
	}
	if v.Inferred {
		words += ", inferred"
	}
	if v.JudgedWhole {
		words += ", judged whole"
	}
	return words
}

// Brief shortens a long version number for a sentence or a table.
func Brief(number string) string { return stage.Tail(number, 12) }
