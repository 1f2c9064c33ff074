package provenance

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A signedCopy is a file that must have a version's content, on its way into a bag or out of one.
type signedCopy struct {
	version *Version
	from    string
	to      string // in the staging; empty if the file is only checked

	// keep, if set, is given the content once the copy is whole, with the fingerprints of its lines.
	keep func(scan.Content)

	written error // a failure of the copy, which says nothing of the file
	read    error
	differs bool
}

// copySigned checks each file as it copies it, and returns those that are not their version.
func copySigned(
	ctx context.Context, from FileSystem, to *files.Staging, copies []signedCopy, progress func(Progress),
) (faulty []*signedCopy, err error) {
	err = scan.Pool[*signedCopy]{
		Files: from, Progress: progress, Apart: true,
		Examine: func(ctx context.Context, r *scan.Reader, i int) *signedCopy {
			copies[i].run(ctx, r, to)
			return &copies[i]
		},
		Take: func(done []*signedCopy) error {
			for _, c := range done {
				if c.written != nil {
					return fmt.Errorf("%s could not be copied: %s", c.from, unreadable(c.to, c.written).Detail)
				}
				if c.read != nil || c.differs {
					faulty = append(faulty, c)
				}
			}
			return nil
		},
	}.Run(ctx, len(copies))
	return faulty, err
}

func (c *signedCopy) run(ctx context.Context, r *scan.Reader, to *files.Staging) {
	var file *files.StagedFile
	want := scan.Want{Expect: &c.version.Hash, Lines: c.keep != nil}
	if c.to != "" {
		want.Tee = func(info fs.FileInfo) (io.Writer, error) {
			file.Discard() // that of an earlier attempt
			file, c.written = to.Create(c.to, info.Mode().Perm()|0o600)
			return watchedWriter{file, &c.written}, c.written
		}
	}
	found, err := r.Read(ctx, c.from, File, want)
	c.read, c.differs = err, found.Hash != c.version.Hash || found.Size != c.version.Size
	if c.read != nil || c.differs {
		file.Discard()
	} else if file != nil {
		c.written = file.Finish(time.Unix(0, found.Modified))
		if c.keep != nil {
			c.keep(found)
		}
	}
}

// A watchedWriter keeps its failure, so that a full disk is not taken for an unreadable file.
type watchedWriter struct {
	io.Writer
	failure *error
}

func (w watchedWriter) Write(p []byte) (n int, err error) {
	n, *w.failure = w.Writer.Write(p)
	return n, *w.failure
}

// problem says what is wrong with a faulty file, which is shown as path.
func (c *signedCopy) problem(path string) Problem {
	switch {
	case scan.Absent(c.read):
		return Problem{Path: path, Kind: Missing, Detail: "it is in the signed listing, and not here"}
	case c.read != nil:
		return unreadable(path, c.read)
	}
	return Problem{Path: path, Kind: Changed, Detail: "it differs from its signed version"}
}

// filesForBags returns the ledger's file system, if bags and their files can be written to it.
func (l *Ledger) filesForBags() (files.System, error) {
	sys, ok := l.config.Files.(files.System)
	if !ok {
		return nil, errors.New("the ledger's file system can only be read")
	}
	return sys, nil
}
