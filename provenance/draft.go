package provenance

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// parents returns the parents of a file's next version, given its last or nil.
func (r *recorder) parents(base *Version) []*Version {
	if base == nil || slices.Contains(r.from, base) {
		return r.from
	}
	return append([]*Version{base}, r.from...)
}

// draft starts a version that follows parents: its metadata with the user's
// edits, its scheme, and the digits that hold if the content is the same.
func (o RecordOptions) draft(kind Kind, c scan.Content, parents ...*Version) *Version {
	v := &Version{Kind: kind, Event: Created, Size: c.Size, Hash: c.Hash, Parents: parents}
	scheme := o.Scheme
	if first := v.FirstParent(); first != nil {
		scheme, v.Metadata = first.Scheme(), first.Metadata
	}
	if scheme == Paper {
		v.Paper = &PaperDNA{MD5: c.MD5}
	}
	before := v.Metadata
	v.Metadata = before.Edited(o.Metadata, o.Clear)
	if len(parents) > 0 {
		v.Event, v.ContentDigit = Edited, change.Unchanged
		v.MetadataDigit = change.Fields(before.Fields(), v.Metadata.Fields())
	}
	return v
}

// contentOf returns what a version says of its content.
func contentOf(v *Version) scan.Content {
	c := scan.Content{Size: v.Size, Hash: v.Hash}
	if v.Paper != nil {
		c.MD5 = v.Paper.MD5
	}
	return c
}

// draftFile returns the next version of a file or link, or nil if it needs none.
func (r *recorder) draftFile(found reading) *Version {
	base, c := found.base, found.Content
	if !found.read {
		c = contentOf(base)
	}
	parents := r.parents(base)
	if len(parents) == 0 {
		return r.draftArrival(found)
	}
	same := func(v *Version) bool { return v.Hash == c.Hash && v.Kind == found.kind }
	if base != nil && same(base) && !slices.ContainsFunc(r.from, func(v *Version) bool { return lacksParent(base, v) }) {
		parents = []*Version{base} // the same command again merges nothing anew
	}
	v := r.options.draft(found.kind, c, parents...)
	if base != nil {
		v.Object = base.Object
	}
	switch {
	case len(parents) > 1:
		v.Event, v.ContentDigit, v.MetadataDigit = Merged, change.Merge, change.Merge
	case !same(parents[0]):
		v.JudgedWhole, v.ContentDigit = true, change.Replace
		if c.Extends && parents[0].Kind == File {
			v.ContentDigit = change.Insert
		}
		if base == nil {
			v.Event = Derived
		}
	case base == nil:
		v.Event = Duplicated
	case v.Metadata == base.Metadata:
		return nil
	}
	return v
}

// lacksParent reports whether other is neither v nor one of its parents.
func lacksParent(v, other *Version) bool {
	return other != v && !slices.Contains(v.Parents, other)
}

// judgeByLines refines the digit of a version that was judged whole.
func judgeByLines(v *Version, before change.Lines, after scan.Content) {
	digit := change.Insert
	if !after.Extends {
		digit = change.Between(before, after.Lines)
	}
	if digit != change.Unchanged { // the hashes differ, whatever the fingerprints say
		v.ContentDigit, v.JudgedWhole = digit, false
	}
}

// draftArrival returns the first version at a path for which no parent was
// named: a rename, a return, a duplicate or a new object.
func (r *recorder) draftArrival(found reading) *Version {
	if source := r.moves.source(found); source != nil {
		return r.options.draftRename(source, found.node, contentOf(source))
	}
	if found.holds(found.removed) || found.wasSigned() || found.verdict.Reason == record.CameBack && found.removed != nil {
		if v := r.options.draftReturn(found.node, found.kind, found.Content); v != nil {
			return v
		}
	}
	original := r.originals[found.Hash]
	if original == nil || found.kind != File || original.Scheme() != cmp.Or(r.options.Scheme, Signed) {
		return r.options.draft(found.kind, found.Content)
	}
	v := r.options.draft(File, found.Content, original)
	v.Event, v.Inferred = Duplicated, true
	return v
}

// draftRename returns the version with which an object goes on at another path.
func (o RecordOptions) draftRename(source *Version, to *history.Node, c scan.Content) *Version {
	v := o.draft(source.Kind, c, source)
	v.Object, v.Event, v.Inferred = source.Object, Renamed, true
	// The path is one more field, and it was replaced.
	withPath := func(m Metadata, path string) []change.Field {
		return slices.Insert(m.Fields(), 0, change.Field{Value: path})
	}
	v.MetadataDigit = change.Fields(withPath(source.Metadata, source.Path), withPath(v.Metadata, to.Path))
	return v
}

// draftReturn returns the version with which an object goes on after its removal, or
// nil if n held no such object or the user asks for another scheme.
func (o RecordOptions) draftReturn(n *history.Node, kind Kind, c scan.Content) *Version {
	removal := n.Removal()
	if removal == nil || removal.Kind != kind || cmp.Or(o.Scheme, removal.Scheme()) != removal.Scheme() {
		return nil
	}
	v := o.draft(kind, c, removal)
	v.Object, v.Inferred = removal.Object, true
	if c.Size > 0 { // a removal has no content
		v.ContentDigit = change.Insert
	}
	return v
}

func (r *recorder) draftRemoval(base *Version) *Version {
	v := r.options.draft(base.Kind, scan.ContentIn(nil), base)
	v.Object, v.Event, v.ContentDigit = base.Object, Removed, change.Delete
	return v
}
