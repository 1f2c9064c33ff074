package sidecar

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/xmltree"
)

// ListingName is the name of a folder's signed listing among its sidecars. No sidecar can have it.
const ListingName = "dna-listing.xml"

// MaxListing is the size of the largest listing in bytes, which is about a million files.
const MaxListing = 128 << 20

// A Listing names all that a version of a folder holds. A folder's signed content is the
// kind, hash and name of each child, so the folder's own sidecar proves every entry. As XML:
//
//	listing
//	  entries    for each file, link and folder at any depth: its hash, a space and its path
//	  metadata   the folder's [Sidecar]
type Listing struct {
	Folder  *Sidecar
	Entries []Entry // a folder's children are in the order of their names
}

// An Entry is a file, link or folder of a [Listing].
type Entry struct {
	Path string // within the folder, with forward slashes
	Kind record.Kind
	Hash record.Hash
}

// Document returns the listing as XML.
func (l Listing) Document() *xmltree.Element {
	entries := xmltree.Group("entries")
	for _, e := range l.Entries {
		entries.Children = append(entries.Children, xmltree.Value(string(e.Kind), e.Hash.String()+" "+e.Path))
	}
	return xmltree.Group("listing", entries, l.Folder.document())
}

// Check recomputes the hash of every folder from its entries, up to the one that is signed.
func (l Listing) Check() error {
	top := l.Folder.Latest()
	if top.Kind != record.Folder {
		return errors.New("the signed version is not a folder's")
	}
	hashes, contents := map[string]record.Hash{".": top.Hash}, map[string]canon.Text{}
	for _, e := range l.Entries {
		dir := path.Dir(e.Path)
		_, known := hashes[dir]
		_, twice := hashes[e.Path]
		if !known || twice || e.Path != path.Clean(e.Path) || !filepath.IsLocal(filepath.FromSlash(e.Path)) {
			return fmt.Errorf("%q is not within a listed folder", e.Path)
		}
		contents[dir] = contents[dir].EscapedLine(history.ChildLine(e.Kind, e.Hash), path.Base(e.Path))
		if e.Kind == record.Folder {
			hashes[e.Path] = e.Hash
		}
	}
	for dir, hash := range hashes {
		if sha256.Sum256(contents[dir]) != hash {
			return errors.New("the entries are not those that were signed")
		}
	}
	return nil
}

// ReadListing parses a listing's XML for [DecodeListing], and checks only its size.
func ReadListing(r io.Reader) (*xmltree.Element, error) {
	text, err := input.ReadText(r, MaxListing, "a listing")
	if err != nil {
		return nil, err
	}
	return xmltree.Parse(text)
}

// DecodeListing returns a listing that agrees with its signatures. As with a sidecar,
// it reads leniently, then writes out what it has read and compares.
func DecodeListing(root *xmltree.Element, good *GoodHeads) (l Listing, err error) {
	if l.Folder, err = Decode(root.Child("metadata"), good); err != nil {
		return l, err
	}
	for line := range strings.Lines(string(root.Child("entries").Lines())) {
		kind, _, _ := strings.Cut(line, " ")
		hash, name, _ := strings.Cut((&canon.Reader{Rest: line}).EscapedLine(kind), " ")
		e := Entry{Path: name, Kind: record.OneOf(kind, record.File, record.Link, record.Folder)}
		(&canon.Reader{Rest: "hash " + hash}).HexLine("hash", e.Hash[:])
		l.Entries = append(l.Entries, e)
	}
	if where := root.Difference(l.Document()); where != "" {
		return l, fmt.Errorf("%s is malformed", where)
	}
	return l, l.Check()
}
