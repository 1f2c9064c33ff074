package history

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

const replicaTag = "trustbench replica 1\n" // makes a folder a known copy of a tracked one, or forgets that

// A Replica is a folder that is to hold what a tracked one does. It has no chains of its own.
type Replica struct {
	Number int64 // the position of the leaf that made it known
	Path   string
	Name   string // what the user calls it

	folder    record.ID // with within, what it is a copy of
	within    string
	forgotten bool
}

// leaf has no name if it forgets the copy.
func (r Replica) leaf() canon.Text {
	text := canon.Text(replicaTag).HexLine("folder", r.folder[:]).EscapedLine("within", r.within).
		EscapedLine("path", r.Path)
	if r.Name != "" {
		text = text.EscapedLine("name", r.Name)
	}
	return text
}

func (h *History) addReplica(text string, position int64) error {
	r, lines := Replica{Number: position}, canon.Reader{Rest: strings.TrimPrefix(text, replicaTag)}
	lines.HexLine("folder", r.folder[:])
	r.within, r.Path, r.Name = lines.EscapedLine("within"), lines.EscapedLine("path"), lines.EscapedLine("name")
	if string(r.leaf()) != text || h.folders[r.folder] == nil {
		return record.ErrMalformed
	}
	for _, known := range h.replicas {
		if known.forgotten || known.Path != r.Path {
			continue
		}
		if r.Name != "" { // it has another name, or its folder has
			known.Name, known.folder, known.within = r.Name, r.folder, r.within
			return nil
		}
		known.forgotten = true
	}
	if r.Name != "" {
		h.replicas = append(h.replicas, &r)
	}
	return nil
}

// Replicas returns the known copies, oldest first.
func (h *History) Replicas() []*Replica {
	return slices.DeleteFunc(slices.Clone(h.replicas), func(r *Replica) bool { return r.forgotten })
}

// ReplicaAt returns the copy that a resolved path is or lies in, or nil.
func (h *History) ReplicaAt(path string) *Replica {
	for _, r := range h.replicas {
		if !r.forgotten && files.Within(r.Path, path) {
			return r
		}
	}
	return nil
}

// Original returns the folder of which r is a copy.
func (h *History) Original(r *Replica) *Node { return h.folders[r.folder].Descend(r.within) }

// MoveReplicas lets the copies under from follow it. One that the tracked folder is attached to is a copy no more.
func (h *History) MoveReplicas(from, to *Node) {
	for _, r := range h.replicas {
		if n := h.Node(r.Path); n.Within(from) {
			r.Path = filepath.Join(to.Path, filepath.FromSlash(n.NameIn(from)))
		} else if n.Within(to) || to.Within(n) {
			r.forgotten = true
		}
	}
}

// Replicate signs that the folder at path is a copy of one that has a version, or gives it another name.
func (b *Batch) Replicate(original *Node, path, name string) error {
	v := original.Current()
	return b.Append(Replica{Path: path, Name: name, folder: v.TrackedFolder, within: v.Name}.leaf())
}

// CarryReplicas signs that the copies of a folder are copies of it under the name that a version has given it.
func (b *Batch) CarryReplicas(renamed *record.Version) (err error) {
	h := b.history
	for _, r := range h.Replicas() {
		if h.Original(r).Path == renamed.Previous().Path {
			err = cmp.Or(err, b.Replicate(h.Node(renamed.Path), r.Path, r.Name))
		}
	}
	return err
}

// Forget signs that a folder is a copy no more.
func (b *Batch) Forget(r *Replica) error {
	return b.Append(Replica{Path: r.Path, folder: r.folder, within: r.within}.leaf())
}
