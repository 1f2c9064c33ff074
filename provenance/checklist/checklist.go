// Package checklist checks files against the checksums that a partner sent: a
// list from sha256sum, hashdeep, an SFV tool, PowerShell or their like, or a
// BagIt bag (RFC 8493). It needs no ledger. It shows that files agree with the list, and who vouches for
// them only if a bag was written by [provenance.Ledger.ExportBag].
//
// Start at [Check].
package checklist

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// Options adjusts [Check]. The zero value will do.
type Options struct {
	Files provenance.FileSystem // this machine's if nil
	// Workspace is the resolved path of a folder to leave out.
	Workspace string
	Progress  func(provenance.Progress)

	// Trust holds keys whose signatures on a bag are believed. If there are any, a bag without signatures fails.
	Trust []provenance.PublicKey
	// Ledger, if set, adds the keys that it trusts. It is asked only about a bag that bears signatures.
	Ledger *provenance.Ledger
}

// Check reads every byte at or under path and compares it with against, which
// is a checksum list, a bag's folder, or a bag's bagit.txt or manifest. With a
// bag, path is the bag itself or a folder that should equal its payload.
//
// A file that differs is [provenance.Changed], one that is not there
// [provenance.Missing] or [provenance.Moved], and one that is not listed
// [provenance.New]. A list that cannot be understood, or that names a path
// outside the folder, is an error.
func Check(ctx context.Context, path, against string, options Options) (*provenance.Verification, error) {
	if options.Files == nil {
		options.Files = files.Host{}
	}
	c := &checker{Options: options}
	path, err := c.Files.Resolve(path)
	if err != nil {
		return nil, err
	}
	if against, err = c.Files.Resolve(against); err != nil {
		return nil, err
	}
	if bag, ok := c.bagOf(against); ok {
		err = c.checkBag(ctx, path, bag)
	} else {
		err = c.checkList(ctx, path, against)
	}
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(c.found.Problems, func(a, b provenance.Problem) int { return cmp.Compare(a.Path, b.Path) })
	return &c.found, nil
}

// A checker gathers the findings of one call of [Check].
type checker struct {
	Options
	found     provenance.Verification
	lastMatch lastMatch
}

func (c *checker) report(path string, kind provenance.ProblemKind, detail string) {
	c.found.Problems = append(c.found.Problems, provenance.Problem{Path: path, Kind: kind, Detail: detail})
}

func (c *checker) exists(path string) bool {
	_, err := c.Files.Lstat(path)
	return err == nil
}

func (c *checker) isFolder(path string) bool {
	info, err := c.Files.Lstat(path)
	return err == nil && info.IsDir()
}

func (c *checker) checkList(ctx context.Context, path, list string) error {
	if c.isFolder(list) {
		return fmt.Errorf("%s: a folder without %s is neither a bag nor a checksum list", list, declarationFile)
	}
	if len(c.Trust) > 0 {
		return fmt.Errorf("%s: a checksum list bears no signature that a trusted key could check", list)
	}
	text, err := c.readText(list, nil)
	if err != nil {
		return err
	}
	l, err := parseList(text, list)
	if err != nil {
		return err
	}
	c.found.UncheckedPGP = l.pgp.seen
	if _, err := c.Files.Lstat(path); err != nil {
		return err
	}
	if !c.isFolder(path) {
		return c.checkOne(ctx, path, l)
	}
	return c.checkFolder(ctx, path, l)
}

func (c *checker) checkFolder(ctx context.Context, path string, l *list) error {
	f, err := c.openFolder(ctx, path)
	if err != nil {
		return err
	}
	defer f.close()
	if extension := filepath.Ext(l.path); extension != "" { // as in disk.iso.sha256
		l.nameBareSum(strings.TrimSuffix(filepath.Base(l.path), extension))
	}
	absolute := l.absolute()
	if absolute {
		l.startIn(path, f.has)
	}
	claims, err := l.claims()
	if err != nil {
		return err
	}
	// "sha256sum delivery/*" is as common as running it inside the folder.
	if base := filepath.Base(path); !absolute && !c.exists(filepath.Join(path, base)) {
		claims = beneath(base, claims)
	}
	listed := f.match(claims)
	return c.compare(ctx, f, listed, c.strangers(f, listed, l.path))
}

// checkOne checks one file against its line of a list, as for a single download.
func (c *checker) checkOne(ctx context.Context, path string, l *list) error {
	dir, name, list := filepath.Dir(path), filepath.Base(path), l.path
	l.nameBareSum(name)
	if l.absolute() {
		l.keepOnly(path)
	}
	claims, err := l.claims()
	if err != nil {
		return err
	}
	own := claimsOf(name, claims)
	if relative, err := filepath.Rel(filepath.Dir(list), path); err == nil {
		if placed := claimsOf(filepath.ToSlash(relative), claims); placed != nil {
			own = placed
		}
	}
	if own == nil {
		c.report(path, provenance.New, "it is not in "+filepath.Base(list))
		return nil
	}
	root, err := c.Files.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return c.compare(ctx, newFolder(dir, root), []*file{{name: name, claims: own}}, nil)
}

// strangers returns the files of f that no line lists, without the list itself
// and what checksum tools or desktops leave out or behind.
func (c *checker) strangers(f *folder, listed []*file, list string) []string {
	return slices.DeleteFunc(f.unlisted(listed), func(name string) bool {
		switch {
		case f.pathOf(name) == list:
		case slices.ContainsFunc(strings.Split(name, "/"), scan.IgnoredByDefault):
			c.found.Ignored++
		case !f.types[name].IsRegular():
			c.found.Skipped++
		default:
			return false
		}
		return true
	})
}
