package provenance

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/provenance/change"
)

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
	return v.appendRecord(nil, sha256.Sum256(v.MetadataText()))
}

// MetadataText returns the text under the record's metadata hash: a line "path"
// with Name, then a line for each field present. Values are percent-encoded.
func (v *Version) MetadataText() []byte { return v.appendMetadata(nil) }

func (v *Version) appendMetadata(t leafText) leafText {
	t = t.line("path", escape(v.Name))
	for _, field := range v.Metadata.fields() {
		if *field.value != "" {
			t = t.line(field.name, escape(*field.value))
		}
	}
	return t
}

func (v *Version) appendRecord(t leafText, metadata Hash) leafText {
	t = append(t, versionTag...).
		hexLine("object", v.Object[:]).
		hexLine("folder", v.TrackedFolder[:]).
		line("kind", string(v.Kind)).
		line("event", string(v.Event)).
		line("step", string([]byte{'0' + byte(v.ContentDigit), '0' + byte(v.MetadataDigit)}))
	if v.Inferred {
		t = t.line("link", "inferred")
	}
	if v.JudgedWhole {
		t = t.line("judged", "whole")
	}
	t = t.line("size", strconv.FormatInt(v.Size, 10)).hexLine("content", v.Hash[:]).hexLine("metadata", metadata[:])
	for _, parent := range v.Parents {
		t = t.hexLine("parent", parent.Sum[:])
	}
	if v.Paper != nil {
		t = t.hexLine("paper-md5", v.Paper.MD5[:]).hexLine("paper-dna", v.Paper.DNA[:])
	}
	return t.line("time", v.Time.UTC().Format(time.RFC3339)).hexLine("signer", v.Signer[:])
}

// parseVersion reads a record and its metadata text. known holds the versions
// that may be its parents. With an error it still returns what it could read,
// so that a damaged record can be named.
func parseVersion(record, metadata []byte, known map[Hash]*Version) (*Version, error) {
	v := &Version{Sum: sha256.Sum256(record)}
	m := leafReader{string(metadata)}
	v.Name = m.escapedLine("path")
	for _, field := range v.Metadata.fields() {
		*field.value = m.escapedLine(field.name)
	}

	r := leafReader{strings.TrimPrefix(string(record), versionTag)}
	v.readStep(&r)
	var metadataHash Hash
	r.hexLine("metadata", metadataHash[:])
	for r.has("parent") {
		var sum Hash
		if r.hexLine("parent", sum[:]); known[sum] == nil {
			return v, errors.New("names a parent that does not come before it")
		}
		v.Parents = append(v.Parents, known[sum])
	}
	if r.has("paper-md5") {
		v.Paper = new(PaperDNA)
		r.hexLine("paper-md5", v.Paper.MD5[:])
		r.hexLine("paper-dna", v.Paper.DNA[:])
	}
	v.Time, _ = time.Parse(time.RFC3339, r.line("time"))
	r.hexLine("signer", v.Signer[:])

	if sha256.Sum256(metadata) != metadataHash {
		return v, errors.New("does not match its metadata")
	}
	scratch := make(leafText, 0, 1024)
	if !bytes.Equal(v.appendRecord(scratch, metadataHash), record) || !bytes.Equal(v.appendMetadata(scratch), metadata) {
		return v, errMalformed
	}
	for _, parent := range v.Parents {
		if parent.Scheme() != v.Scheme() {
			return v, errors.New("does not keep its parent's scheme")
		}
	}
	return v, nil
}

// readStep reads a record from its object to its content.
func (v *Version) readStep(r *leafReader) {
	r.hexLine("object", v.Object[:])
	r.hexLine("folder", v.TrackedFolder[:])
	v.Kind = oneOf(r.line("kind"), File, Link, Folder)
	v.Event = oneOf(r.line("event"), Created, Edited, Renamed, Received, Removed, Duplicated, Derived, Extracted, Merged)
	step, _ := strconv.ParseUint(r.line("step"), 10, 8)
	v.ContentDigit, v.MetadataDigit = change.Digit(step/10%10), change.Digit(step%10)
	v.Inferred = r.line("link") != ""
	v.JudgedWhole = r.line("judged") != ""
	size, _ := strconv.ParseUint(r.line("size"), 10, 63)
	v.Size = int64(size)
	r.hexLine("content", v.Hash[:])
}
