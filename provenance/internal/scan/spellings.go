package scan

import "golang.org/x/text/unicode/norm"

// Spellings returns a path, and what a disk with another Unicode normal form makes of it.
func Spellings(path string) []string {
	all := []string{path}
	for _, form := range []norm.Form{norm.NFC, norm.NFD} {
		if !form.IsNormalString(path) {
			all = append(all, form.String(path))
		}
	}
	return all
}
