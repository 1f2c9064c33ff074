package provenance

import (
	"encoding/hex"
	"errors"
	"net/url"
	"strings"
)

// The first line of each type of leaf.
const (
	foreignTag = "trustbench foreign 1\n"
	logTag     = "trustbench log 1\n"
	folderTag  = "trustbench folder 1\n"
	versionTag = "trustbench version 1\n"
)

var errMalformed = errors.New("is malformed, or was written by a newer Trustbench")

// leafText builds the lines of a leaf.
type leafText []byte

func (t leafText) line(name, value string) leafText {
	return append(append(append(append(t, name...), ' '), value...), '\n')
}

func (t leafText) hexLine(name string, value []byte) leafText {
	return append(hex.AppendEncode(append(append(t, name...), ' '), value), '\n')
}

// escape percent-encodes all but printable ASCII. Any name then fits on a line,
// and no editor or transport can change its bytes by normalising them.
func escape(s string) string {
	plain := func(c rune) bool { return c >= ' ' && c <= '~' && c != '%' }
	if !strings.ContainsFunc(s, func(c rune) bool { return !plain(c) }) {
		return s
	}
	const digits = "0123456789ABCDEF"
	var out []byte
	for _, c := range []byte(s) {
		if plain(rune(c)) {
			out = append(out, c)
		} else {
			out = append(out, '%', digits[c>>4], digits[c&15])
		}
	}
	return string(out)
}

// leafReader takes the lines of a leaf in order. It is lenient: a missing or bad
// value reads as zero. The caller writes out what it has read and compares,
// which refuses every spelling but the canonical one.
type leafReader struct{ rest string }

func (r *leafReader) has(name string) bool {
	return len(r.rest) > len(name) && r.rest[len(name)] == ' ' && r.rest[:len(name)] == name
}

func (r *leafReader) line(name string) (value string) {
	if r.has(name) {
		value, r.rest, _ = strings.Cut(r.rest[len(name)+1:], "\n")
	}
	return value
}

func (r *leafReader) hexLine(name string, into []byte) {
	if value := r.line(name); len(value) == 2*len(into) {
		_, _ = hex.Decode(into, []byte(value))
	}
}

// escapedLine returns a copy, so that keeping the value does not keep the leaf.
func (r *leafReader) escapedLine(name string) string {
	value, _ := url.PathUnescape(r.line(name))
	return strings.Clone(value)
}

// oneOf returns the known word that is spelled like word, or else the first.
func oneOf[Word ~string](word string, known ...Word) Word {
	for _, candidate := range known {
		if string(candidate) == word {
			return candidate
		}
	}
	return known[0]
}

// folderLeaf says where a tracked folder is. Being a leaf of its own, the path
// is signed but stays out of the records that a partner gets to see.
func folderLeaf(id ID, path string) leafText {
	return leafText(folderTag).hexLine("folder", id[:]).line("path", escape(path))
}

func parseFolderLeaf(text string) (id ID, path string, err error) {
	r := leafReader{strings.TrimPrefix(text, folderTag)}
	r.hexLine("folder", id[:])
	path = r.escapedLine("path")
	if string(folderLeaf(id, path)) != text {
		return id, "", errMalformed
	}
	return id, path, nil
}
