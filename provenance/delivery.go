package provenance

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/sidecar"
)

// A delivery is a folder that is checked against a folder of sidecars.
type delivery struct {
	checker *sidecarChecker
	folder  string
	result  *Verification
	listed  bool // it has a listing that is believed

	items     map[string]*deliveryItem // by the path on disk
	spellings map[string]string        // the paths on disk, by their Unicode normal form
}

// A deliveryItem is a name that is on disk, has a sidecar or is listed.
type deliveryItem struct {
	path        string
	sidecarPath string
	listed      *sidecar.Entry
	sidecarVerdict
	recordedAs string // the name in its sidecar
}

func (l *Ledger) verifyDelivery(
	ctx context.Context, sidecars, path string, options VerifyOptions,
) (*Verification, error) {
	checker, err := l.newSidecarChecker(SidecarOptions{Scheme: options.Scheme, Trust: options.Trust})
	if err != nil {
		return nil, err
	}
	// With no history, a survey lists what is on disk and is not ignored.
	held, err := l.survey(ctx, history.Empty(), []string{sidecars})
	if err != nil {
		return nil, err
	}
	data, err := l.survey(ctx, history.Empty(), []string{path})
	if err != nil {
		return nil, err
	}
	d := &delivery{checker: checker, folder: data.given[0].path}
	d.result = &Verification{
		Ignored: data.ignored, Skipped: data.skipped, Problems: slices.Concat(held.problems, data.problems),
	}
	list, err := d.readListing(filepath.Join(held.given[0].path, ListingName))
	if err != nil {
		return nil, err
	}
	if d.match(held, data, list) == 0 && !d.listed {
		return nil, fmt.Errorf("%s holds no sidecar, whose name would end in %s", sidecars, SidecarSuffix)
	}
	if err := d.read(ctx, options.Progress); err != nil {
		return nil, err
	}
	d.judge()
	d.checkEmptyFolders(list)
	sortProblems(d.result.Problems)
	return d.result, nil
}

// readListing returns the entries of the listing, if there is one and it is believed.
func (d *delivery) readListing(path string) (entries []sidecar.Entry, err error) {
	err = d.checker.ledger.openSidecar(path, func(r io.Reader) error {
		root, err := sidecar.ReadListing(r)
		if err != nil {
			return err
		}
		var problems []Problem
		if list, err := sidecar.DecodeListing(root, &d.checker.heads); err != nil {
			problems = []Problem{{Path: d.folder, Kind: Forged, Detail: "in the listing, " + err.Error()}}
		} else if problems = d.checker.strangers(list.Folder, d.folder); len(problems) == 0 {
			entries, d.listed = list.Entries, true
		}
		d.result.Problems = append(d.result.Problems, problems...)
		return nil
	})
	if d.result.Unlisted = scan.Absent(err); d.result.Unlisted {
		return nil, nil
	}
	return entries, err
}

// match makes an item of each name, and counts the sidecars.
func (d *delivery) match(held, data *survey, list []sidecar.Entry) (count int) {
	d.items, d.spellings = map[string]*deliveryItem{}, map[string]string{}
	for _, e := range data.files {
		d.items[e.path], d.spellings[norm.NFC.String(e.path)] = &deliveryItem{path: e.path}, e.path
	}
	sidecars, entries := map[string]string{}, map[string]*sidecar.Entry{}
	for _, e := range held.files {
		name, isSidecar := strings.CutSuffix(e.node.NameIn(e.home), SidecarSuffix)
		if isSidecar {
			sidecars[filepath.Join(d.folder, name)] = e.path
		}
		if isSidecar || name == ListingName { // they may lie among the files
			delete(d.items, e.path)
		}
	}
	for i, e := range list {
		if e.Kind != Folder {
			entries[filepath.Join(d.folder, filepath.FromSlash(e.Path))] = &list[i]
		}
	}
	for path, sidecar := range sidecars {
		d.item(path, func(twin string) bool { return sidecars[twin] != "" }).sidecarPath = sidecar
	}
	for path, e := range entries {
		d.item(path, func(twin string) bool { return entries[twin] != nil }).listed = e
	}
	return len(sidecars)
}

// item finds a name in whichever Unicode normal form it is on disk, unless that form is taken itself.
func (d *delivery) item(path string, taken func(twin string) bool) *deliveryItem {
	if twin := d.spellings[norm.NFC.String(path)]; d.items[path] == nil && d.items[twin] != nil && !taken(twin) {
		return d.items[twin]
	}
	if d.items[path] == nil {
		d.items[path] = &deliveryItem{path: path}
	}
	return d.items[path]
}

func (d *delivery) read(ctx context.Context, progress func(Progress)) error {
	var entries []entry
	for _, path := range slices.Sorted(maps.Keys(d.items)) {
		if d.listed || d.items[path].sidecarPath != "" {
			entries = append(entries, entry{path: path})
		}
	}
	l := d.checker.ledger
	examine := func(ctx context.Context, files *scan.Reader, e *entry) reading {
		item := d.items[e.path]
		if item.sidecarPath == "" {
			item.found = l.readOne(ctx, files, e.path, scan.Want{})
			return reading{}
		}
		return reading{err: l.openSidecar(item.sidecarPath, func(sidecar io.Reader) error {
			verdict, err := d.checker.check(ctx, files, sidecar, e.path)
			if verdict.sidecar != nil { // which is too large to keep for each file of a folder
				item.recordedAs = verdict.sidecar.Latest().Name
				verdict.sidecar, verdict.found.base, verdict.found.Lines = nil, nil, nil
			}
			item.sidecarVerdict = verdict
			return err
		})}
	}
	return l.readAll(ctx, entries, progress, examine, func(readings []reading) (err error) {
		for _, found := range readings {
			err = cmp.Or(err, found.err)
		}
		return err
	})
}

// inPlace reports whether the item has the content that is listed under its name.
func (i *deliveryItem) inPlace() bool {
	return i.listed != nil && i.found.read && i.found.Hash == i.listed.Hash && i.found.kind == i.listed.Kind
}

func (d *delivery) judge() {
	items := slices.SortedFunc(maps.Values(d.items), func(a, b *deliveryItem) int {
		return strings.Compare(a.path, b.path)
	})
	// A listed content that is not in its place may be in another's. Empty ones are all alike.
	displaced := map[Hash][]*deliveryItem{}
	for _, item := range items {
		if item.listed != nil && !item.inPlace() {
			displaced[item.listed.Hash] = append(displaced[item.listed.Hash], item)
		}
	}
	sources, movedAway := map[*deliveryItem]*deliveryItem{}, map[*deliveryItem]bool{}
	for _, item := range items {
		if from := displaced[item.found.Hash]; item.found.Size > 0 && item.found.read && !item.inPlace() && len(from) > 0 {
			sources[item], movedAway[from[0]], displaced[item.found.Hash] = from[0], true, from[1:]
		}
	}
	for _, item := range items {
		switch {
		case sources[item] != nil:
			d.result.Problems = append(d.result.Problems, moved(item.path, sources[item].path))
		case scan.Absent(item.found.err) && movedAway[item]:
		case scan.Absent(item.found.err) && d.listed && item.listed == nil: // a sidecar left from an earlier export
		default:
			item.problems = d.problemsOf(item)
			d.result.takeVerdict(d.checker.ledger.config.Files, item.sidecarVerdict)
		}
	}
}

func (d *delivery) problemsOf(item *deliveryItem) []Problem {
	one := func(kind ProblemKind, detail string) []Problem {
		return []Problem{{Path: item.path, Kind: kind, Detail: detail}}
	}
	switch {
	case item.listed != nil && scan.Absent(item.found.err):
		return one(Missing, "it is in the signed listing, and not here")
	case len(item.problems) > 0:
		return item.problems
	case d.listed && item.listed == nil:
		return one(New, "it is not in the signed listing")
	case item.found.err != nil:
		return []Problem{unreadable(item.path, item.found.err)}
	case d.listed && !item.inPlace():
		return one(Changed, "it differs from the signed listing")
	case item.sidecarPath == "":
		return one(New, "it has no sidecar")
	case !sameEnding(item.path, item.recordedAs, d.folder):
		return []Problem{moved(item.path, filepath.Join(d.folder, filepath.FromSlash(item.recordedAs)))}
	}
	return nil
}

// sameEnding reports whether a file in a folder can be the one that was recorded under a
// name. The name starts at the tracked folder, which may lie above or below this one.
func sameEnding(path, name, folder string) bool {
	within, _ := filepath.Rel(folder, path) // the path was made from the folder
	a, b := norm.NFC.String("/"+filepath.ToSlash(within)), norm.NFC.String("/"+name)
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}

// checkEmptyFolders reports the listed folders that are gone, and for which no file inside them speaks.
func (d *delivery) checkEmptyFolders(list []sidecar.Entry) {
	empty := scan.ContentIn(nil).Hash
	for _, e := range list {
		if e.Kind != Folder || e.Hash != empty {
			continue
		}
		path := filepath.Join(d.folder, filepath.FromSlash(e.Path))
		if !slices.ContainsFunc(scan.Spellings(path), d.checker.ledger.isFolderOnDisk) {
			d.result.Problems = append(d.result.Problems, Problem{
				Path: path, Kind: Missing, Detail: "it is an empty folder in the signed listing, and not here",
			})
		}
	}
}
