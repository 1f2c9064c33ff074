package checklist

import (
	"context"
	"errors"
	"hash"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// hashAll has read fill in each file's sums, or its error, on all cores.
func (c *checker) hashAll(ctx context.Context, f *folder, files []*file, read func(*scan.Reader, *file) error) error {
	return scan.Pool[*file]{
		Files: f.root, Progress: c.Progress,
		Examine: func(_ context.Context, r *scan.Reader, i int) *file {
			files[i].err = read(r, files[i])
			return files[i]
		},
		Take: func([]*file) error { return nil },
	}.Run(ctx, len(files))
}

// check hashes a file with the likeliest algorithm of each claim, and with the
// other candidates only if that does not bear it out.
func (f *file) check(ctx context.Context, r *scan.Reader, h *lastMatch) error {
	var likeliest []*algorithm
	for _, c := range f.claims {
		if c.algorithms != nil {
			likeliest = append(likeliest, h.narrow(c.algorithms)[0])
		}
	}
	if err := f.hash(ctx, r, likeliest); err != nil {
		return err
	}
	if likeliest == nil {
		return errors.New("only a manifest of an unknown algorithm lists it")
	}
	for _, c := range f.claims {
		if len(c.algorithms) > 1 && f.bearsOut(c) == nil {
			if err := f.hash(ctx, r, c.algorithms); err != nil {
				return err
			}
		}
		if a := f.bearsOut(c); a != nil {
			h.confirm(a)
		}
	}
	return nil
}

// hash reads a file once, and adds the sums that it does not have yet.
func (f *file) hash(ctx context.Context, r *scan.Reader, algorithms []*algorithm) (err error) {
	hashes := map[*algorithm]hash.Hash{}
	f.size, err = r.Feed(ctx, filepath.FromSlash(f.name), func(fs.FileInfo) (io.Writer, error) {
		clear(hashes)
		var writers []io.Writer
		for _, a := range algorithms {
			if hashes[a] == nil && !slices.ContainsFunc(f.sums, func(d digest) bool { return d.algorithm == a }) {
				hashes[a] = a.new()
				writers = append(writers, hashes[a])
			}
		}
		return io.MultiWriter(writers...), nil
	})
	if err != nil {
		return err
	}
	for a, h := range hashes {
		f.sums = append(f.sums, digest{a, string(h.Sum(nil))})
	}
	return nil
}
