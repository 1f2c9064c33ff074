package provenance

import (
	"errors"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// The first line of each type of leaf.
const (
	attachTag  = "trustbench attach 1\n"
	auditTag   = "trustbench audit 1\n"
	foreignTag = "trustbench foreign 1\n"
	logTag     = "trustbench log 1\n"
	folderTag  = "trustbench folder 1\n"
	versionTag = "trustbench version 1\n"
)

var errMalformed = errors.New("is malformed, or was written by a newer Trustbench")

// folderLeaf says where a tracked folder is. Being a leaf of its own, the path
// is signed but stays out of the records that a partner gets to see.
func folderLeaf(id ID, path string) canon.Text {
	return canon.Text(folderTag).HexLine("folder", id[:]).EscapedLine("path", path)
}

func parseFolderLeaf(text string) (id ID, path string, err error) {
	r := canon.Reader{Rest: strings.TrimPrefix(text, folderTag)}
	r.HexLine("folder", id[:])
	path = r.EscapedLine("path")
	if string(folderLeaf(id, path)) != text {
		return id, "", errMalformed
	}
	return id, path, nil
}
