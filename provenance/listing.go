package provenance

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/xmltree"
)

// ListingName is the name of a folder's signed listing among its sidecars. No sidecar can have it.
const ListingName = "dna-listing.xml"

// maxListing is the size of the largest listing in bytes, which is about a million files.
const maxListing = 128 << 20

// ErrNoListing reports a folder of which no signed listing can be made.
var ErrNoListing = errors.New("the folder has no signed listing")

// A listing names all that a version of a folder holds. A folder's signed content is the
// kind, hash and name of each child, so the folder's own sidecar proves every entry. As XML:
//
//	listing
//	  entries    for each file, link and folder at any depth: its hash, a space and its path
//	  metadata   the folder's [Sidecar]
type listing struct {
	folder  *Sidecar
	entries []listed // a folder's children are in the order of their names
}

type listed struct {
	path string // within the folder, with forward slashes
	kind Kind
	hash Hash
}

// Listing returns the file that lets a partner check that a folder's delivery is
// complete. The error matches [ErrNoListing] if the ledger has signed no such thing.
func (l *Ledger) Listing(ctx context.Context, folder string) (text []byte, err error) {
	var list listing
	err = l.browse(ctx, func(h *history) error {
		n, _, err := l.locate(h, folder)
		switch {
		case err != nil:
			return err
		case !n.isFolder():
			return fmt.Errorf("%w, since it was not recorded as a whole", ErrNoListing)
		case n.current().Scheme() == Paper:
			return fmt.Errorf("%w, since it has the paper's DNA", ErrNoListing)
		}
		list = listing{h.sidecar(n.current()), appendListed(nil, n, "")}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if list.check() != nil {
		return nil, fmt.Errorf("%w, since its last recording was cut short", ErrNoListing)
	}
	out := bytes.NewBufferString(xml.Header)
	if list.document().Write(out, ""); out.Len() > maxListing {
		return nil, fmt.Errorf("%w: %w", ErrNoListing, &input.TooLargeError{What: "a listing", Limit: maxListing})
	}
	return out.Bytes(), nil
}

func appendListed(entries []listed, folder *node, prefix string) []listed {
	for _, name := range folder.childNames() {
		if v := folder.children[name].current(); v != nil {
			entries = append(entries, listed{prefix + name, v.Kind, v.Hash})
			if v.Kind == Folder {
				entries = appendListed(entries, folder.children[name], prefix+name+"/")
			}
		}
	}
	return entries
}

func (l listing) document() *xmltree.Element {
	entries := xmltree.Group("entries")
	for _, e := range l.entries {
		entries.Children = append(entries.Children, xmltree.Value(string(e.kind), e.hash.String()+" "+e.path))
	}
	return xmltree.Group("listing", entries, l.folder.document())
}

// check recomputes the hash of every folder from its entries, up to the one that is signed.
func (l listing) check() error {
	top := l.folder.Latest()
	if top.Kind != Folder {
		return errors.New("the signed version is not a folder's")
	}
	hashes, contents := map[string]Hash{".": top.Hash}, map[string]canon.Text{}
	for _, e := range l.entries {
		dir := path.Dir(e.path)
		_, known := hashes[dir]
		_, twice := hashes[e.path]
		if !known || twice || e.path != path.Clean(e.path) || !filepath.IsLocal(filepath.FromSlash(e.path)) {
			return fmt.Errorf("%q is not within a listed folder", e.path)
		}
		contents[dir] = contents[dir].EscapedLine(childLine(e.kind, e.hash), path.Base(e.path))
		if e.kind == Folder {
			hashes[e.path] = e.hash
		}
	}
	for dir, hash := range hashes {
		if sha256.Sum256(contents[dir]) != hash {
			return errors.New("the entries are not those that were signed")
		}
	}
	return nil
}

func readListingDocument(r io.Reader) (*xmltree.Element, error) {
	text, err := input.ReadText(r, maxListing, "a listing")
	if err != nil {
		return nil, err
	}
	return xmltree.Parse(text)
}

// decodeListing returns a listing that agrees with its signatures. As with a sidecar,
// it reads leniently, then writes out what it has read and compares.
func decodeListing(root *xmltree.Element, good *goodHeads) (l listing, err error) {
	if l.folder, err = decodeSidecar(root.Child("metadata"), good); err != nil {
		return l, err
	}
	for line := range strings.Lines(string(root.Child("entries").Lines())) {
		kind, _, _ := strings.Cut(line, " ")
		hash, name, _ := strings.Cut((&canon.Reader{Rest: line}).EscapedLine(kind), " ")
		e := listed{path: name, kind: oneOf(kind, File, Link, Folder)}
		(&canon.Reader{Rest: "hash " + hash}).HexLine("hash", e.hash[:])
		l.entries = append(l.entries, e)
	}
	if where := root.Difference(l.document()); where != "" {
		return l, fmt.Errorf("%s is malformed", where)
	}
	return l, l.check()
}
