package provenance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/signedbag"
)

// A BagImport is what [Ledger.ImportBag] did.
type BagImport struct {
	// Refused says that the bag has the Problems, so that nothing was copied or signed.
	// Otherwise they are of single paths in the folder, and the rest was taken in.
	Refused  bool
	Problems []Problem // sorted by path

	Signer    ID         // of the bag's listing
	Copied    int        // the files and links that the folder lacked
	Received  []*Version // the steps that were signed for files and links, sorted by path
	Unchanged int        // the files and links that had the bag's content and history already
}

// ImportBag takes in a bag that [Ledger.ExportBag] wrote. Only if all its signers are trusted and its whole payload
// is what they signed does it create the folder, or copy what that lacks. Each file then goes on with its chain, as
// after [Ledger.Import]. It replaces nothing: a path that holds something else is a [Conflict].
// A call that was cut short is completed by another.
func (l *Ledger) ImportBag(ctx context.Context, bag, folder string, options ImportOptions) (*BagImport, error) {
	sys, err := l.filesForBags()
	if err != nil {
		return nil, err
	}
	if bag, err = sys.Resolve(bag); err != nil {
		return nil, err
	}
	root, err := sys.OpenRoot(bag)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	u := &unpacking{ledger: l, sys: sys, bag: files.Sandbox{Root: root}, bagPath: bag, options: options}
	err = u.run(ctx, folder)
	sortProblems(u.result.Problems)
	return &u.result, err
}

// An unpacking is one call of ImportBag.
type unpacking struct {
	ledger  *Ledger
	sys     files.System
	bag     files.Sandbox // which none of the partner's names or links can leave
	bagPath string
	options ImportOptions

	contents *signedbag.Contents
	payload  payload
	history  *history.History
	arrivals []arrival // one for each entry of the contents
	result   BagImport
}

func (u *unpacking) run(ctx context.Context, folder string) (err error) {
	if err := u.readContents(); err != nil || u.result.Refused {
		return err
	}
	if u.history, err = u.ledger.load(ctx, u.ledger.beneath(folder)); err != nil {
		return err
	}
	if err := u.plan(folder); err != nil {
		return err
	}
	if err := u.copyIn(ctx); err != nil || u.result.Refused {
		return err
	}
	return cmp.Or(u.sign(ctx), u.history.KeepHead())
}

func (u *unpacking) readContents() error {
	if _, err := u.bag.Lstat(signedbag.DeclarationFile); err != nil {
		return fmt.Errorf("%s: a folder without %s is not a bag", u.bagPath, signedbag.DeclarationFile)
	}
	trusted, err := u.ledger.trustedKeys()
	if err != nil {
		return err
	}
	var listing sync.WaitGroup
	listing.Go(func() { u.payload = u.listPayload() })
	defer listing.Wait()
	var problems []Problem
	u.contents, problems, err = signedbag.Read(u.bag.Root, u.bagPath, append(trusted, u.options.Trust...))
	if errors.Is(err, signedbag.ErrUnsigned) {
		problems, err = []Problem{{Path: u.bagPath, Kind: UnknownSigner, Detail: "the bag bears no signature, " +
			"so it has no history to go on with; verify it against itself, copy its data folder and record that"}}, nil
	}
	if u.contents != nil {
		u.result.Signer = u.contents.Entries[0].Signer
	}
	u.refuse(problems)
	return err
}

// refuse turns the whole bag away if it has problems.
func (u *unpacking) refuse(problems []Problem) {
	if len(problems) > 0 {
		u.result.Refused, u.result.Problems = true, problems
	}
}

// copyIn checks the whole payload, and only then lets the copies appear in the folder.
func (u *unpacking) copyIn(ctx context.Context) error {
	top := u.arrivals[0]
	within := top.path
	if top.lacking {
		within = filepath.Dir(top.path)
		if err := u.sys.MkdirAll(within, 0o777); err != nil {
			return err
		}
	}
	staging, err := files.NewStaging(u.sys, within)
	if err != nil {
		return err
	}
	defer staging.Close()
	if err := u.stage(ctx, staging); err != nil || u.result.Refused {
		return err
	}
	if err := staging.Sync(); err != nil {
		return err
	}
	for _, a := range u.arrivals {
		if !a.lacking {
			continue
		}
		if a.kind != Folder {
			u.result.Copied++
		}
		if a.parent != nil && a.parent.lacking { // it has come with its folder
			continue
		}
		name, _ := filepath.Rel(within, a.path) // the path was made from the folder
		if err := staging.Place(a.staged(), name); err != nil {
			return err
		}
	}
	return staging.Sync() // before anything is signed to be here
}

// keptLines bounds the bytes of fingerprints that wait from copying until signing. Further files are read back.
const keptLines = 64 << 20

// stage copies what the folder lacks, and only reads the rest.
func (u *unpacking) stage(ctx context.Context, staging *files.Staging) error {
	var kept atomic.Int64
	copies := make([]signedCopy, 0, len(u.arrivals))
	for i, name := range u.contents.PayloadNames() {
		switch a := &u.arrivals[i]; {
		case a.kind == Folder && !a.blocked:
			if err := staging.MkdirAll(a.staged()); err != nil {
				return err
			}
		case a.kind == File:
			from := filepath.Join(signedbag.PayloadFolder, filepath.FromSlash(name))
			c := signedCopy{version: a.sent.Version, from: from}
			if a.lacking {
				c.to, c.keep = a.staged(), func(found scan.Content) {
					if kept.Add(int64(len(found.Lines))) <= keptLines {
						a.copied = &found
					}
				}
			}
			copies = append(copies, c)
		}
	}
	problems := u.unlisted(copies)
	faulty, err := copySigned(ctx, u.bag, staging, copies, u.options.Progress)
	if err != nil {
		return err
	}
	for _, c := range faulty {
		problems = append(problems, c.problem(filepath.Join(u.bagPath, c.from)))
	}
	u.refuse(problems)
	for _, a := range u.arrivals {
		if a.kind == Link && a.lacking {
			err = cmp.Or(err, staging.Symlink(a.sent.Target, a.staged()))
		}
	}
	return err
}
