package provenance

import (
	"io/fs"

	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// unwritten reports whether nothing has written to a tracked file since it was last
// found intact. Its disk may still have damaged it.
func (e *entry) unwritten(files *scan.Reader) bool {
	if e.kind != File || e.hold != record.NoReason || !e.notes.Trusted() {
		return false
	}
	info, err := files.Lstat(e.path)
	return err == nil && e.hasRecordedSize(info) &&
		info.ModTime().UnixNano() == e.notes.Modified && scan.InodeOf(info) == e.notes.Inode
}

func (e *entry) hasRecordedSize(info fs.FileInfo) bool {
	return e.base != nil && e.base.Kind == File && info.Mode().IsRegular() && info.Size() == e.base.Size
}

// freshNotes returns the notes of a file that has, or is about to have, the content that was read.
func (r reading) freshNotes() notes.File {
	return notes.File{Stamp: notes.Stamp{Modified: r.Modified, Read: r.at}, Inode: r.Inode, Format: r.Format,
		Exempt: r.notes.Exempt}
}
