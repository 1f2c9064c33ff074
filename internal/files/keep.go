package files

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
)

// Keep saves content in folder under a name made of its hash, and returns the
// path. A command that names the copy therefore goes on meaning this content.
// Only the owner may read it.
func Keep(sys System, folder, extension string, content []byte) (string, error) {
	if err := sys.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	sum := sha256.Sum256(content)
	path := filepath.Join(folder, fmt.Sprintf("%x%s", sum[:8], extension))
	return path, SaveBytes(sys, path, SaveOptions{Overwrite: true, Private: true}, content)
}
