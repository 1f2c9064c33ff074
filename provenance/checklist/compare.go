package checklist

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/internal/problem"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// compare reads the listed files of f and reports on them, and on the names
// that should have been listed.
func (c *checker) compare(ctx context.Context, f *folder, listed []*file, unlisted []string) error {
	check := func(r *scan.Reader, file *file) error { return file.check(ctx, r, &c.lastMatch) }
	if err := c.hashAll(ctx, f, listed, check); err != nil {
		return err
	}
	var gone []*file
	for _, file := range listed {
		switch broken := file.brokenClaim(); {
		case errors.Is(file.err, fs.ErrNotExist), errors.Is(file.err, syscall.ENOTDIR):
			gone = append(gone, file)
		case file.err != nil:
			c.reportUnreadable(f.pathOf(file.name), file.err)
		case broken != nil:
			c.report(f.pathOf(file.name), provenance.Changed, c.mismatch(broken))
		default:
			c.found.Intact++
			c.found.Passed = append(c.found.Passed, f.pathOf(file.name))
			c.found.Bytes += file.size
		}
	}
	return c.reportStrays(ctx, f, gone, unlisted)
}

func (c *checker) mismatch(broken *claim) string {
	list := filepath.Base(broken.source)
	if algorithms := c.lastMatch.narrow(broken.algorithms); len(algorithms) == 1 {
		return fmt.Sprintf("its %s is not the one in %s; ask for it again", algorithms[0].name, list)
	}
	return fmt.Sprintf("no known algorithm gives it the sum in %s; ask for it again, or ask how the list was made",
		list)
}

// reportStrays reports the files that are gone or not listed. One of each with
// the same content is a move.
func (c *checker) reportStrays(ctx context.Context, f *folder, gone []*file, unlisted []string) error {
	sought := map[string][]*file{} // by sum
	probes := map[*algorithm]bool{}
	for _, file := range gone {
		first := file.claims[0]
		sought[first.sum] = append(sought[first.sum], file)
		for _, a := range c.lastMatch.narrow(first.algorithms) {
			probes[a] = true
		}
	}
	strays, algorithms := make([]*file, len(unlisted)), slices.Collect(maps.Keys(probes))
	for i, name := range unlisted {
		strays[i] = &file{name: name}
	}
	if len(algorithms) > 0 {
		probe := func(r *scan.Reader, stray *file) error { return stray.hash(ctx, r, algorithms) }
		if err := c.hashAll(ctx, f, strays, probe); err != nil {
			return err
		}
	}
	for _, stray := range strays {
		i := slices.IndexFunc(stray.sums, func(d digest) bool { return len(sought[d.sum]) == 1 })
		if i < 0 || stray.size == 0 {
			c.report(f.pathOf(stray.name), provenance.New, "it is not listed")
			continue
		}
		listed := sought[stray.sums[i].sum][0].name
		c.found.Problems = append(c.found.Problems, provenance.Problem{
			Path: f.pathOf(stray.name), Kind: provenance.Moved, Detail: "it has the content listed for " + listed,
			From: f.pathOf(listed),
		})
		delete(sought, stray.sums[i].sum)
	}
	for _, file := range gone {
		if first := file.claims[0]; sought[first.sum] != nil {
			c.report(f.pathOf(file.name), provenance.Missing,
				filepath.Base(first.source)+" lists it, and it is not there")
		}
	}
	return nil
}

func (c *checker) reportUnreadable(path string, err error) {
	c.found.Problems = append(c.found.Problems, problem.Refused(path, err))
}
