package provenance

import (
	"cmp"
	"crypto/md5"
	"crypto/sha256"
	"slices"

	"github.com/trustbench/trustbench/provenance/change"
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
func (o RecordOptions) draft(kind Kind, c content, parents ...*Version) *Version {
	v := &Version{Kind: kind, Event: Created, Size: c.size, Hash: c.hash, Parents: parents}
	scheme := o.Scheme
	if first := v.firstParent(); first != nil {
		scheme, v.Metadata = first.Scheme(), first.Metadata
	}
	if scheme == Paper {
		v.Paper = &PaperDNA{MD5: c.md5}
	}
	before := v.Metadata
	v.Metadata = before.edited(o.Metadata, o.Clear)
	if len(parents) > 0 {
		v.Event, v.ContentDigit = Edited, change.Unchanged
		v.MetadataDigit = change.Fields(before.Fields(), v.Metadata.Fields())
	}
	return v
}

// contentOf returns what a version says of its content.
func contentOf(v *Version) content {
	c := content{size: v.Size, hash: v.Hash}
	if v.Paper != nil {
		c.md5 = v.Paper.MD5
	}
	return c
}

// contentIn returns the sums of content that is held in memory.
func contentIn(text []byte) content {
	return content{size: int64(len(text)), hash: sha256.Sum256(text), md5: md5.Sum(text)}
}

// draftFile returns the next version of a file or link, or nil if it needs none.
func (r *recorder) draftFile(found reading) *Version {
	base, c := found.base, found.content
	if !found.read {
		c = contentOf(base)
	}
	parents := r.parents(base)
	if len(parents) == 0 {
		return r.draftArrival(found)
	}
	same := func(v *Version) bool { return v.Hash == c.hash && v.Kind == found.kind }
	if base != nil && same(base) && !slices.ContainsFunc(r.from, base.lacksParent) {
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
		if c.extends && parents[0].Kind == File {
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
func (v *Version) lacksParent(other *Version) bool {
	return other != v && !slices.Contains(v.Parents, other)
}

// judgeByLines refines the digit of a version that was judged whole.
func judgeByLines(v *Version, before change.Lines, after content) {
	digit := change.Insert
	if !after.extends {
		digit = change.Between(before, after.lines)
	}
	if digit != change.Unchanged { // the hashes differ, whatever the fingerprints say
		v.ContentDigit, v.JudgedWhole = digit, false
	}
}

// draftArrival returns the first version at a path for which no parent was
// named: a rename, a return, a duplicate or a new object.
func (r *recorder) draftArrival(found reading) *Version {
	if source := r.moves.source(found); source != nil {
		v := r.options.draft(File, contentOf(source), source)
		v.Object, v.Event, v.Inferred = source.Object, Renamed, true
		// The path is one more field, and it was replaced.
		withPath := func(m Metadata, path string) []change.Field {
			return slices.Insert(m.Fields(), 0, change.Field{Value: path})
		}
		v.MetadataDigit = change.Fields(withPath(source.Metadata, source.Path), withPath(v.Metadata, found.node.path))
		return v
	}
	if found.holds(found.removed) || found.wasSigned() || found.verdict.reason == returned && found.removed != nil {
		if v := r.options.draftReturn(found.node, found.kind, found.content); v != nil {
			return v
		}
	}
	original := r.originals[found.hash]
	if original == nil || found.kind != File || original.Scheme() != cmp.Or(r.options.Scheme, Signed) {
		return r.options.draft(found.kind, found.content)
	}
	v := r.options.draft(File, found.content, original)
	v.Event, v.Inferred = Duplicated, true
	return v
}

// draftReturn returns the version with which an object goes on after its removal, or
// nil if n held no such object or the user asks for another scheme.
func (o RecordOptions) draftReturn(n *node, kind Kind, c content) *Version {
	removal := n.removal()
	if removal == nil || removal.Kind != kind || cmp.Or(o.Scheme, removal.Scheme()) != removal.Scheme() {
		return nil
	}
	v := o.draft(kind, c, removal)
	v.Object, v.Inferred = removal.Object, true
	if c.size > 0 { // a removal has no content
		v.ContentDigit = change.Insert
	}
	return v
}

func (r *recorder) draftRemoval(base *Version) *Version {
	v := r.options.draft(base.Kind, contentIn(nil), base)
	v.Object, v.Event, v.ContentDigit = base.Object, Removed, change.Delete
	return v
}
