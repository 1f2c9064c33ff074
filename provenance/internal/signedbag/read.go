package signedbag

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/problem"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/sidecar"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// maxTagFile holds about two million versions.
const maxTagFile = 1 << 30

// ErrUnsigned reports a bag without a [TagFile].
var ErrUnsigned = errors.New("the bag bears no signature")

// Read returns the contents of the bag that root is, and a problem at dir for each signer that is not
// among the trusted. If they are not what was signed, that is the one problem, and there are no contents.
func Read(root *os.Root, dir string, trusted []signedlog.PublicKey) (*Contents, []problem.Problem, error) {
	text, err := readTagFile(root)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, ErrUnsigned
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s in %s: %w", TagFile, dir, err)
	}
	c, signers, err := decode(string(text))
	if err != nil {
		detail := fmt.Sprintf("in %s, %v", TagFile, err)
		return nil, []problem.Problem{{Path: dir, Kind: problem.Forged, Detail: detail}}, nil
	}
	var strangers []problem.Problem
	for _, key := range signers {
		if !slices.Contains(trusted, key) {
			detail := "the bag bears a good signature by " + key.Fingerprint().String() +
				", whose key is not trusted; ask its owner for the key"
			strangers = append(strangers, problem.Problem{Path: dir, Kind: problem.UnknownSigner, Detail: detail})
		}
	}
	return c, strangers, nil
}

func readTagFile(root *os.Root) ([]byte, error) {
	file, err := root.OpenFile(TagFile, scan.OpenFlags, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	return input.ReadText(file, maxTagFile, "a bag's signatures")
}

// A place is where a version is said to be signed.
type place struct {
	head  int
	index int64
}

// A decoder takes in the blocks of a tag file in turn.
type decoder struct {
	versions []*record.Version
	known    map[record.Hash]*record.Version
	places   map[*record.Version]place
	leaves   map[int][]signedlog.PlacedLeaf // by head
	entries  []Entry
	proofs   []signedlog.Multiproof
}

func decode(text string) (*Contents, []signedlog.PublicKey, error) {
	text, tagged := strings.CutPrefix(text, firstLine+"\n")
	if !tagged {
		return nil, nil, fmt.Errorf("the first line %w", record.ErrMalformed)
	}
	d := &decoder{
		known: map[record.Hash]*record.Version{}, places: map[*record.Version]place{},
		leaves: map[int][]signedlog.PlacedLeaf{},
	}
	for block := range strings.SplitAfterSeq(text, "\n\n") {
		if err := d.take(&canon.Reader{Rest: block}); err != nil {
			return nil, nil, err
		}
	}
	signers, err := d.signers()
	if err != nil {
		return nil, nil, err
	}
	c := &Contents{Entries: d.entries, Prove: func(v *record.Version) signedlog.Proof {
		return d.proofs[d.places[v].head].Prove(d.places[v].index)
	}}
	return c, signers, c.Check()
}

// take keeps to the order of the blocks, so no version can follow the head that would have to prove it.
func (d *decoder) take(r *canon.Reader) error {
	switch {
	case d.entries == nil && r.Has("leaf"):
		if err := d.takeVersion(r); err != nil {
			return fmt.Errorf("version %d %w", len(d.versions), err)
		}
		return nil
	case d.entries == nil:
		if !d.takeListing(r) {
			return fmt.Errorf("the listing %w", record.ErrMalformed)
		}
		return nil
	}
	number := len(d.proofs)
	proof, err := signedlog.ReadMultiproof(r, d.leaves[number])
	if err == nil && (d.leaves[number] == nil || !atEnd(r)) {
		err = record.ErrMalformed
	}
	if err != nil {
		return fmt.Errorf("head %d %w", number, err)
	}
	d.proofs = append(d.proofs, proof)
	return nil
}

func atEnd(r *canon.Reader) bool { return r.Rest == "" || r.Rest == "\n" }

// numbered takes apart "NUMBER REST".
func numbered(line string) (number int, rest string, ok bool) {
	first, rest, _ := strings.Cut(line, " ")
	number, err := strconv.Atoi(first)
	return number, rest, err == nil && number >= 0
}

func (d *decoder) takeVersion(r *canon.Reader) error {
	head, rest, ok := numbered(r.Line("leaf"))
	index, err := strconv.ParseInt(rest, 10, 64)
	lines := []byte(strings.TrimSuffix(r.Rest, "\n"))
	end := strings.Index(r.Rest, "\npath ") + 1
	if !ok || err != nil {
		return record.ErrMalformed
	}
	v, err := record.ParseVersion(lines[:end], lines[end:], d.known)
	switch {
	case err != nil:
		return err
	case d.known[v.Sum] != nil:
		return errors.New("is there twice")
	case v.Scheme() != record.Signed:
		return errors.New("has the paper's DNA")
	}
	v.Path = v.Name
	d.versions, d.known[v.Sum], d.places[v] = append(d.versions, v), v, place{head, index}
	d.leaves[head] = append(d.leaves[head], signedlog.LeafAt(index, lines[:end]))
	return nil
}

func (d *decoder) takeListing(r *canon.Reader) (ok bool) {
	for r.Has("entry") {
		number, name, ok := numbered(r.EscapedLine("entry"))
		if !ok || number >= len(d.versions) {
			return false
		}
		e := Entry{Path: name, Version: d.versions[number]}
		if e.Kind == record.Link {
			e.Target = r.EscapedLine("target")
		}
		d.entries = append(d.entries, e)
	}
	return d.entries != nil && atEnd(r)
}

// signers returns the keys of the heads, once each version is under one of its own signer's.
func (d *decoder) signers() (keys []signedlog.PublicKey, err error) {
	var fingerprints []record.ID
	for _, p := range d.proofs {
		fingerprints, keys = append(fingerprints, p.Head.Key.Fingerprint()), append(keys, p.Head.Key)
	}
	for i, v := range d.versions {
		if head := d.places[v].head; head >= len(fingerprints) || fingerprints[head] != v.Signer {
			return nil, fmt.Errorf("version %d has no head of its signer's", i)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys), nil
}

// Check reports whether the entries are all that the first one's version holds, each with a version of its own.
func (c *Contents) Check() error {
	if len(c.Entries) == 0 || c.Entries[0].Path != "." {
		return errors.New("the listing does not start with its folder")
	}
	list := sidecar.Listing{Folder: &sidecar.Sidecar{Versions: []*record.Version{c.Entries[0].Version}}}
	used := make(map[*record.Version]bool, len(c.Entries))
	for _, e := range c.Entries {
		// A folder above may have been renamed since a version was signed, but not the file itself.
		misnamed := e.Kind != record.Folder && path.Base(e.Name) != path.Base(e.Path)
		misled := e.Kind == record.Link && sha256.Sum256([]byte(e.Target)) != e.Hash
		if misnamed || misled || used[e.Version] || e.Event == record.Removed {
			return fmt.Errorf("%q is not what its version says", e.Path)
		}
		used[e.Version] = true
		list.Entries = append(list.Entries, sidecar.Entry{Path: e.Path, Kind: e.Kind, Hash: e.Hash})
	}
	list.Entries = list.Entries[1:]
	return list.Check()
}
