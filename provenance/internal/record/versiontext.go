package record

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// The first line of each type of record.
const (
	VersionTag = "trustbench version 1\n"
	AuditTag   = "trustbench audit 1\n"
	HoldTag    = "trustbench hold 1\n"
)

// ErrMalformed completes a sentence about a record that is not in its canonical form.
var ErrMalformed = errors.New("is malformed, or was written by a newer Trustbench")

// Record returns the canonical text that is the version's leaf in the log:
//
//	trustbench version 1
//	object ID
//	folder ID
//	kind file
//	event edit
//	step 52              the content digit, then the metadata digit
//	link inferred        only if Inferred
//	judged whole         only if JudgedWhole
//	size 31
//	content SHA-256
//	metadata SHA-256     of MetadataText
//	parent SHA-256       of each parent's record, in order
//	paper-md5 MD5        only under the paper's scheme
//	paper-dna DNA        likewise
//	time 2027-01-02T15:04:05Z
//	signer ID
func (v *Version) Record() []byte {
	return v.AppendRecord(nil, sha256.Sum256(v.MetadataText()))
}

// MetadataText returns the text under the record's metadata hash: a line "path"
// with Name, then a line for each field present. Values are percent-encoded.
func (v *Version) MetadataText() []byte { return v.appendMetadata(nil) }

func (v *Version) appendMetadata(t canon.Text) canon.Text {
	t = t.EscapedLine("path", v.Name)
	for _, field := range v.Metadata.fields() {
		if *field.value != "" {
			t = t.EscapedLine(field.name, *field.value)
		}
	}
	return t
}

// AppendRecord is Record for a caller that has the hash of the metadata text.
func (v *Version) AppendRecord(t canon.Text, metadata Hash) canon.Text {
	t = append(t, VersionTag...).
		HexLine("object", v.Object[:]).
		HexLine("folder", v.TrackedFolder[:]).
		Line("kind", string(v.Kind)).
		Line("event", string(v.Event)).
		Line("step", string([]byte{'0' + byte(v.ContentDigit), '0' + byte(v.MetadataDigit)}))
	if v.Inferred {
		t = t.Line("link", "inferred")
	}
	if v.JudgedWhole {
		t = t.Line("judged", "whole")
	}
	t = t.Line("size", strconv.FormatInt(v.Size, 10)).HexLine("content", v.Hash[:]).HexLine("metadata", metadata[:])
	for _, parent := range v.Parents {
		t = t.HexLine("parent", parent.Sum[:])
	}
	if v.Paper != nil {
		t = t.HexLine("paper-md5", v.Paper.MD5[:]).HexLine("paper-dna", v.Paper.DNA[:])
	}
	return t.TimeLine("time", v.Time).HexLine("signer", v.Signer[:])
}

// ParseVersion reads a record and its metadata text. known holds the versions
// that may be its parents. With an error it still returns what it could read,
// so that a damaged record can be named.
func ParseVersion(record, metadata []byte, known map[Hash]*Version) (*Version, error) {
	v := &Version{Sum: sha256.Sum256(record)}
	m := canon.Reader{Rest: string(metadata)}
	v.Name = m.EscapedLine("path")
	for _, field := range v.Metadata.fields() {
		*field.value = m.EscapedLine(field.name)
	}

	r := canon.Reader{Rest: strings.TrimPrefix(string(record), VersionTag)}
	v.readStep(&r)
	var metadataHash Hash
	r.HexLine("metadata", metadataHash[:])
	for r.Has("parent") {
		var sum Hash
		if r.HexLine("parent", sum[:]); known[sum] == nil {
			return v, errors.New("names a parent that does not come before it")
		}
		v.Parents = append(v.Parents, known[sum])
	}
	if r.Has("paper-md5") {
		v.Paper = new(PaperDNA)
		r.HexLine("paper-md5", v.Paper.MD5[:])
		r.HexLine("paper-dna", v.Paper.DNA[:])
	}
	v.Time, _ = time.Parse(time.RFC3339, r.Line("time"))
	r.HexLine("signer", v.Signer[:])

	if sha256.Sum256(metadata) != metadataHash {
		return v, errors.New("does not match its metadata")
	}
	scratch := make(canon.Text, 0, 1024)
	if !bytes.Equal(v.AppendRecord(scratch, metadataHash), record) || !bytes.Equal(v.appendMetadata(scratch), metadata) {
		return v, ErrMalformed
	}
	for _, parent := range v.Parents {
		if parent.Scheme() != v.Scheme() {
			return v, errors.New("does not keep its parent's scheme")
		}
	}
	return v, nil
}

// readStep reads a record from its object to its content.
func (v *Version) readStep(r *canon.Reader) {
	r.HexLine("object", v.Object[:])
	r.HexLine("folder", v.TrackedFolder[:])
	v.Kind = OneOf(r.Line("kind"), File, Link, Folder)
	v.Event = OneOf(r.Line("event"), Created, Edited, Renamed, Received, Removed, Duplicated, Derived, Extracted,
		Merged)
	step, _ := strconv.ParseUint(r.Line("step"), 10, 8)
	v.ContentDigit, v.MetadataDigit = change.Digit(step/10%10), change.Digit(step%10)
	v.Inferred = r.Line("link") != ""
	v.JudgedWhole = r.Line("judged") != ""
	size, _ := strconv.ParseUint(r.Line("size"), 10, 63)
	v.Size = int64(size)
	r.HexLine("content", v.Hash[:])
}

// OneOf returns the known word that is spelled like word, or else the first.
func OneOf[Word ~string](word string, known ...Word) Word {
	return known[max(0, slices.Index(known, Word(word)))]
}
