package provenance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/signedbag"
)

// A BagExport is what [Ledger.ExportBag] did.
type BagExport struct {
	Files int // in the payload
	Bytes int64
	Links int // which only the signed listing holds
	// StandIns counts the files and folders that have another name in the payload, since a
	// manifest cannot spell theirs. [Ledger.ImportBag] gives it back.
	StandIns int
	// Unrecorded are the files that were left out because they have no version.
	Unrecorded []string
	// Problems are the files that are not what was signed. If there are any, no bag was written.
	Problems []Problem
}

// ExportBag writes a folder that was recorded whole as a BagIt 1.0 bag at out, which must not exist or be
// an empty folder. One tag file holds the signed listing and the ancestry of all that is in it. Each file
// is checked against its version as it is copied, and the bag appears whole or not at all. progress may be nil.
func (l *Ledger) ExportBag(ctx context.Context, folder, out string, progress func(Progress)) (*BagExport, error) {
	sys, err := l.filesForBags()
	if err != nil {
		return nil, err
	}
	h, err := l.load(ctx, l.beneath(folder))
	if err != nil {
		return nil, err
	}
	s, err := l.survey(ctx, h, []string{folder})
	if err != nil {
		return nil, err
	}
	p := &packing{sys: sys, contents: signedbag.Contents{Prove: h.Prove, Locate: h.Locate}}
	if err := p.list(s); err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	if out, err = freeForBag(sys, out, s.given[0].path); err != nil {
		return nil, err
	}
	if len(p.result.Problems) == 0 {
		err = p.write(ctx, l, out, progress)
	}
	sortProblems(p.result.Problems)
	return &p.result, err
}

// freeForBag returns the resolved path of a new bag of a folder.
func freeForBag(sys files.System, out, folder string) (string, error) {
	resolved, err := sys.Resolve(out)
	if err != nil {
		return "", err
	}
	if files.Within(folder, resolved) {
		return "", fmt.Errorf("%s: a bag cannot lie in the folder that it holds", out)
	}
	if _, err := sys.Lstat(resolved); err == nil {
		if listing, err := scan.List(sys, resolved); err != nil || len(listing) > 0 {
			return "", fmt.Errorf("%s is there already, and a bag replaces nothing; name a new or empty folder", out)
		}
	}
	return resolved, sys.CheckSave(resolved, files.SaveOptions{})
}

// A packing is one call of ExportBag.
type packing struct {
	sys      files.System
	contents signedbag.Contents
	onDisk   []string // the path of each entry; empty if it is gone
	result   BagExport
}

// list makes an entry of all that is signed in the surveyed folder.
func (p *packing) list(s *survey) error {
	top := s.given[0].node
	switch {
	case !top.Tracked():
		return ErrNotRecorded
	case !top.IsFolder():
		return errors.New("a bag holds a folder that was recorded as a whole, and this is none")
	}
	spelled := make(map[*history.Node]string, len(s.files))
	for _, e := range s.files {
		if spelled[e.node] = e.path; e.base == nil {
			p.result.Unrecorded = append(p.result.Unrecorded, e.path)
		}
	}
	p.result.Problems = s.problems
	if err := p.add(top, ".", spelled); err != nil || len(p.result.Problems) > 0 {
		return err
	}
	if p.contents.Check() != nil {
		return fmt.Errorf("%w, since its last recording was cut short; record it again", ErrNoListing)
	}
	return nil
}

func (p *packing) add(n *history.Node, name string, spelled map[*history.Node]string) error {
	e := signedbag.Entry{Path: name, Version: n.Current()}
	switch {
	case e.Version == nil:
		return nil
	case e.Scheme() == Paper:
		return fmt.Errorf("%s has the paper's DNA, which bears no signature for a bag to carry", n.Path)
	case e.Kind != Folder && spelled[n] == "":
		p.result.Problems = append(p.result.Problems, missing(n.Path))
	case e.Kind == Link:
		p.result.Links++
		e.Target, _ = p.sys.Readlink(spelled[n]) // what is no link has changed
		if scan.ContentIn([]byte(e.Target)).Hash != e.Hash {
			p.result.Problems = append(p.result.Problems, new(signedCopy).problem(spelled[n]))
		}
	}
	p.contents.Entries, p.onDisk = append(p.contents.Entries, e), append(p.onDisk, spelled[n])
	for _, child := range n.ChildNames() {
		if err := p.add(n.Children[child], path.Join(name, child), spelled); err != nil {
			return err
		}
	}
	return nil
}

func (p *packing) write(ctx context.Context, l *Ledger, out string, progress func(Progress)) error {
	if err := p.sys.MkdirAll(filepath.Dir(out), 0o777); err != nil {
		return err
	}
	bag, err := files.NewStaging(p.sys, filepath.Dir(out))
	if err != nil {
		return err
	}
	defer bag.Close()
	copies, err := p.layOut(bag)
	if err != nil {
		return err
	}
	var tags errgroup.Group
	tags.Go(func() error { return p.contents.WriteTagFiles(bag, l.config.Now()) })
	faulty, err := copySigned(ctx, p.sys, bag, copies, progress)
	for _, c := range faulty {
		p.result.Problems = append(p.result.Problems, c.problem(c.from))
	}
	if err := cmp.Or(err, tags.Wait()); err != nil || len(faulty) > 0 {
		return err
	}
	if err := bag.Sync(); err != nil {
		return err
	}
	if info, err := p.sys.Lstat(out); err == nil && info.IsDir() {
		_ = p.sys.Remove(out) // only an empty one goes, and Place reports any other
	}
	defer files.SyncFolder(p.sys, filepath.Dir(out))
	return bag.Place(".", filepath.Base(out))
}

// layOut makes the payload's folders, and returns its files.
func (p *packing) layOut(bag *files.Staging) (copies []signedCopy, err error) {
	for i, name := range p.contents.PayloadNames() {
		e, to := p.contents.Entries[i], filepath.Join(signedbag.PayloadFolder, filepath.FromSlash(name))
		if e.Kind != Link && path.Base(name) != path.Base(e.Path) {
			p.result.StandIns++
		}
		switch e.Kind {
		case Folder:
			if err := bag.MkdirAll(to); err != nil {
				return nil, err
			}
		case File:
			copies = append(copies, signedCopy{version: e.Version, from: p.onDisk[i], to: to})
			p.result.Files++
			p.result.Bytes += e.Size
		}
	}
	return copies, nil
}
