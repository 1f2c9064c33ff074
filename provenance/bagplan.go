package provenance

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/signedbag"
)

// An arrival is an entry of a bag, with its place in the folder that takes it in.
type arrival struct {
	entry
	sent    signedbag.Entry
	parent  *arrival      // nil for the folder itself
	lacking bool          // nothing is at its path, so it is copied
	blocked bool          // its path or one above it has a problem, so it is left out
	copied  *scan.Content // what was written to its copy, if that was kept in memory
}

// staged returns its name among the copies.
func (a *arrival) staged() string { return filepath.FromSlash(a.sent.Path) }

// plan finds the place of each entry, and what is there. It reads no content.
func (u *unpacking) plan(folder string) error {
	home, onDisk, err := u.ledger.locate(u.history, folder)
	if err != nil {
		return err
	}
	info, err := u.sys.Lstat(onDisk)
	switch {
	case err != nil && !scan.Absent(err):
		return err
	case err == nil && !info.IsDir(), home.Current() != nil && !home.IsFolder():
		return fmt.Errorf("%s is a file; a bag goes into a folder", folder)
	case files.Within(u.bagPath, onDisk):
		return fmt.Errorf("%s lies in the bag; name a folder outside it", folder)
	}
	u.arrivals = make([]arrival, len(u.contents.Entries))
	byName := make(map[string]*arrival, len(u.arrivals))
	for i, sent := range u.contents.Entries {
		at := entry{spot: spot{node: home, home: home}, path: onDisk, kind: sent.Kind}
		u.arrivals[i] = arrival{entry: at, sent: sent}
		byName[sent.Path] = &u.arrivals[i]
	}
	for i := range u.arrivals {
		a := &u.arrivals[i]
		if i > 0 {
			u.locate(a, byName)
		}
		if files.Within(u.ledger.config.Workspace, a.path) {
			return fmt.Errorf("%s: nothing is imported into the workspace", a.path)
		}
		if r := u.history.ReplicaAt(a.node.Path); r != nil {
			return copyError(u.history, a.path, r)
		}
		if r := u.history.ReplicaAt(a.path); r != nil {
			return copyError(u.history, a.path, r)
		}
		if err := u.look(a); err != nil {
			return err
		}
	}
	return nil
}

// locate finds an entry in its folder, where the name may have its other Unicode normal form, unless the bag has both.
func (u *unpacking) locate(a *arrival, byName map[string]*arrival) {
	dir, name := path.Dir(a.sent.Path), path.Base(a.sent.Path)
	a.parent = byName[dir]
	a.node, a.path = a.parent.node.Child(name), filepath.Join(a.parent.path, name)
	for _, twin := range scan.Spellings(name)[1:] {
		if byName[path.Join(dir, twin)] != nil {
			continue
		}
		if twinPath := filepath.Join(a.parent.path, twin); !u.exists(a.path) && u.exists(twinPath) {
			a.path = twinPath
		}
		if spelled := a.parent.node.Child(filepath.Base(a.path)); spelled.Tracked() || !a.node.Tracked() {
			a.node = spelled
		}
		if !a.node.Tracked() && a.parent.node.Child(twin).Tracked() {
			a.node = a.parent.node.Child(twin)
		}
	}
}

func (u *unpacking) exists(path string) bool {
	_, err := u.sys.Lstat(path)
	return err == nil
}

// look says whether an entry is to be copied, compared or left out.
func (u *unpacking) look(a *arrival) error {
	if a.blocked = a.parent != nil && a.parent.blocked; a.blocked {
		return nil
	}
	info, err := fs.FileInfo(nil), fs.ErrNotExist
	if a.parent == nil || !a.parent.lacking {
		info, err = u.sys.Lstat(a.path)
	}
	a.base = a.node.Current()
	inTheWay := func(detail string) Problem { return Problem{Path: a.path, Kind: Conflict, Detail: detail} }
	var p Problem
	switch absent := scan.Absent(err); {
	case err != nil && !absent:
		p = unreadable(a.path, err)
	case !absent && scan.KindOf(info.Mode()) != a.kind:
		p = inTheWay(fmt.Sprintf("the bag has a %s of this name; move this away and import again", a.kind))
	case a.base != nil && (a.base.Scheme() == Paper || (a.base.Kind == Folder) != (a.kind == Folder)):
		p = inTheWay("it has a history here that the bag's cannot join; import the bag into another folder")
	case u.history.Frozen(a.node) && (a.base == nil || a.kind != Folder && a.base.Hash != a.sent.Hash):
		p = inTheWay("the bag would change a frozen folder; thaw that and import again")
	case absent && a.kind != Folder && u.dropsAnEdit(a):
		p = conflict(a.path, a.base)
	case absent && (a.parent == nil || !a.parent.lacking):
		a.lacking = true
		return u.sys.CheckSave(a.path, files.SaveOptions{})
	default:
		a.lacking = absent
		return nil
	}
	a.blocked, u.result.Problems = true, append(u.result.Problems, p)
	return nil
}

// dropsAnEdit reports whether the partner's version was made without one that was signed here, and is not accepted.
func (u *unpacking) dropsAnEdit(a *arrival) bool {
	ours := a.node.Current()
	return ours != nil && !u.options.Accept && !includes(a.sent.ParentsFirst(), ours)
}

// A payload is the names that a bag's payload folder holds, without those of folders.
type payload struct {
	names      []string
	unreadable []Problem
}

func (u *unpacking) listPayload() (p payload) {
	_ = scan.Walk(u.bag, signedbag.PayloadFolder, func(name string, found fs.DirEntry, err error) error {
		if err != nil {
			p.unreadable = append(p.unreadable, unreadable(filepath.Join(u.bagPath, name), err))
		} else if !found.IsDir() {
			p.names = append(p.names, name)
		}
		return nil
	})
	return p
}

// unlisted reports what the payload has besides the signed files. It also gives each
// of those the Unicode normal form that its name has got on the way.
func (u *unpacking) unlisted(signed []signedCopy) []Problem {
	byName := make(map[string]*signedCopy, len(signed))
	for i := range signed {
		byName[norm.NFC.String(signed[i].from)] = &signed[i]
	}
	problems := u.payload.unreadable
	for _, name := range u.payload.names {
		form := norm.NFC.String(name)
		if c := byName[form]; c != nil {
			c.from = name
			delete(byName, form)
		} else if !scan.IgnoredByDefault(filepath.Base(name)) {
			problems = append(problems,
				Problem{Path: filepath.Join(u.bagPath, name), Kind: New, Detail: "it is not in the signed listing"})
		}
	}
	return problems
}
