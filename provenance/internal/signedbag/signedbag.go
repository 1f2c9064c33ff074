// Package signedbag is what Trustbench adds to a BagIt bag (RFC 8493): one tag file with a folder's signed listing
// and the ancestry of all that it holds. Start at [Contents]; [Read] checks one against its signatures.
// Whether a signer is trusted, and whether the payload is what is listed, are the caller's questions.
//
// The tag file is ASCII, in blocks with an empty line between them:
//
//	trustbench bag 1
//
//	leaf HEAD INDEX         for each version, parents first: where it was signed,
//	trustbench version 1    its record,
//	path ...                and its metadata
//
//	entry VERSION PATH      the listing, which starts with the folder itself as "."
//	target PATH             after the entry of a link
//
//	key, size, root, signature   for each signed head,
//	hash ...                     and one multiproof for all its leaves
//
// Heads and versions are numbered from 0. A folder's signed content is the kind, hash
// and name of each child, so the first entry's version proves all the others.
package signedbag

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// The names at the top of a bag.
const (
	TagFile         = "dna-signatures.txt"
	DeclarationFile = "bagit.txt"
	InfoFile        = "bag-info.txt"
	PayloadFolder   = "data"
)

// A bag that Trustbench wrote says so in its [InfoFile], and always has a [TagFile].
const (
	AgentLabel = "Bag-Software-Agent"
	Agent      = "Trustbench"
)

const firstLine = "trustbench bag 1\n"

// An Entry is a file, link or folder, with its latest version.
type Entry struct {
	Path string // within the folder, with forward slashes
	*record.Version
	Target string // of a link, which a payload cannot hold
}

// Contents are what the tag file says.
type Contents struct {
	// Entries has each folder before what it holds, which is in the order of the names. The first is ".".
	Entries []Entry
	// Prove returns the proof of an entry's version or of an ancestor.
	Prove func(*record.Version) signedlog.Proof
	// Locate returns the head and index of that proof. Only writing needs it.
	Locate func(*record.Version) (signedlog.Head, int64)
}

// A signing is the versions under one head, by their index in its log.
type signing struct {
	head     signedlog.Head
	versions map[int64]*record.Version
}

// A tagWriter numbers versions and heads as it first meets them.
type tagWriter struct {
	*bufio.Writer // whose Flush reports any failure
	locate        func(*record.Version) (signedlog.Head, int64)
	versions      map[*record.Version]int
	heads         map[signedlog.Head]int
	signings      []signing
}

// writeTo writes the tag file.
func (c *Contents) writeTo(out io.Writer) error {
	w := &tagWriter{
		Writer: bufio.NewWriterSize(out, 1<<16), locate: c.Locate,
		versions: make(map[*record.Version]int, len(c.Entries)), heads: map[signedlog.Head]int{},
	}
	_, _ = w.WriteString(firstLine)
	for _, e := range c.Entries {
		w.writeAncestry(e.Version)
	}
	_ = w.WriteByte('\n')
	for _, e := range c.Entries {
		_, _ = fmt.Fprintf(w, "entry %d %s\n", w.versions[e.Version], canon.Escape(e.Path))
		if e.Kind == record.Link {
			_, _ = w.Write(canon.Text(nil).EscapedLine("target", e.Target))
		}
	}
	for _, s := range w.signings {
		prove := func(index int64) signedlog.Proof { return c.Prove(s.versions[index]) }
		_, _ = w.Write(signedlog.AppendMultiproof(canon.Text("\n"), s.head, slices.Sorted(maps.Keys(s.versions)),
			prove))
	}
	return w.Flush()
}

func (w *tagWriter) writeAncestry(v *record.Version) {
	if _, written := w.versions[v]; written {
		return
	}
	for _, parent := range v.Parents {
		w.writeAncestry(parent)
	}
	w.versions[v] = len(w.versions)
	under, index := w.locate(v)
	head, known := w.heads[under]
	if !known {
		head = len(w.signings)
		w.heads[under], w.signings = head, append(w.signings, signing{under, map[int64]*record.Version{}})
	}
	w.signings[head].versions[index] = v
	_, _ = fmt.Fprintf(w, "\nleaf %d %d\n%s%s", head, index, v.Record(), v.MetadataText())
}
