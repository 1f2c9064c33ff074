package provenance

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/history"
)

// WriteSums writes the signed hashes of the files at or under path as a list
// for sha256sum -c, to be run in that folder, or in a file's own. It leaves out
// symbolic links, which sha256sum would follow, and counts them.
func (l *Ledger) WriteSums(ctx context.Context, w io.Writer, path string) (listed, links int, err error) {
	var lines []listedSum
	err = l.browse(ctx, l.beneath(path), func(h *history.History) error {
		top, onDisk, err := l.locate(h, path)
		if err != nil {
			return err
		}
		if !top.Tracked() {
			return fmt.Errorf("%s: %w", path, ErrNotRecorded)
		}
		if v := top.Current(); v != nil && v.Kind != Folder {
			onDisk = filepath.Dir(onDisk)
		}
		top.EachCurrent(func(v *Version) {
			switch v.Kind {
			case Link:
				links++
			case File:
				lines = append(lines, listedSum{v.Path, v.Hash})
			}
		})
		for i := range lines {
			// sha256sum needs the Unicode normal form that the name has on disk today.
			_, spelled := l.match(h, lines[i].name)
			if lines[i].name, err = filepath.Rel(onDisk, spelled); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return 0, 0, err
	}
	if len(lines) == 0 {
		return 0, 0, fmt.Errorf("%s: it holds no recorded file to list", path)
	}
	slices.SortFunc(lines, func(a, b listedSum) int { return strings.Compare(a.name, b.name) })
	out := bufio.NewWriter(w)
	for _, line := range lines {
		_, _ = out.WriteString(line.String()) // Flush reports it
	}
	return len(lines), links, out.Flush()
}

type listedSum struct {
	name string
	hash Hash
}

// String spells the name as GNU coreutils does: a line with escapes starts with a backslash.
func (s listedSum) String() string {
	name, hash := filepath.ToSlash(s.name), s.hash.String()
	if name == "-" { // which would mean standard input
		name = "./-"
	}
	if strings.ContainsAny(name, "\\\n\r") {
		hash, name = `\`+hash, strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`).Replace(name)
	}
	return hash + "  " + name + "\n"
}
