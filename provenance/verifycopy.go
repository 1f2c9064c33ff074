package provenance

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A copyVerifier compares a copy with the chains of its tracked folder. It keeps notes of its
// own on the copy's files and signs no hold, so nothing in a copy changes how the original is judged.
type copyVerifier struct {
	pass *pass
	part *part

	began, saved time.Time
	noted        map[*Version]notes.Copy // as they were loaded, by the latest version
	updates      []copyNote
	hasFiles     bool
	// A file of its old size and with a new time is undecided, until it is known whether others got that time too.
	retimed   timeChanges
	undecided []reading
}

type copyNote struct {
	version *Version
	notes.Copy
}

func (c *copyVerifier) run(ctx context.Context) error {
	l, result := c.pass.ledger, &c.pass.result
	s, err := l.surveyCopy(ctx, c.pass.history, c.part.site, c.part.given)
	if err != nil {
		return err
	}
	c.began, c.retimed = l.config.Now(), newTimeChanges()
	c.saved, c.part.problems = c.began, s.problems
	result.Ignored, result.Skipped = result.Ignored+s.ignored, result.Skipped+s.skipped
	c.pass.leftovers = append(c.pass.leftovers, s.leftovers...)
	if err := c.load(s); err != nil {
		return err
	}
	if err := l.readAll(ctx, s.files, c.pass.options.Progress, c.examine, c.take); err != nil {
		return err
	}
	for _, found := range c.undecided {
		why := record.NoReason
		if c.retimed.hasLike(timeChange{from: found.notes.Modified, to: found.Modified}) {
			why = found.reasonInCopying()
		}
		c.reportDifference(found, why)
	}
	c.checkNames(s)
	return nil
}

// surveyCopy is survey for nodes of a tracked folder, which it looks for in a copy.
func (l *Ledger) surveyCopy(ctx context.Context, h *history.History, in site, given []*history.Node) (*survey, error) {
	s := l.newSurvey(h)
	for _, n := range given {
		s.named[n] = true
		s.given = append(s.given, entry{spot: spot{node: n}, path: in.pathOf(n)})
	}
	return s, s.visitAll(ctx)
}

// load gives each entry the notes on the original, with the time that the file had in the copy if that is known.
func (c *copyVerifier) load(s *survey) error {
	c.noted = make(map[*Version]notes.Copy, len(s.files))
	return c.pass.history.View(func(tx *bolt.Tx) error {
		store := notes.In(tx)
		for i := range s.files {
			e := &s.files[i]
			if e.base == nil {
				continue
			}
			noted := store.Copy(c.part.replica.Number, e.base)
			e.notes, _ = store.File(e.base)
			e.notes.Stamp, e.hold = cmp.Or(noted.Stamp, e.notes.Stamp), noted.Held
			c.noted[e.base], c.hasFiles = noted, true
		}
		return nil
	})
}

// examine reads a tracked file, and another only if a version was once at its path.
func (c *copyVerifier) examine(ctx context.Context, files *scan.Reader, e *entry) reading {
	last := cmp.Or(e.base, e.node.Last())
	if last == nil || c.recent(files, e) {
		return reading{entry: e}
	}
	return c.pass.ledger.readEntry(ctx, files, e, scan.Want{Expect: &last.Hash, MD5: last.Paper != nil})
}

// recent reports whether a file was found intact within OlderThan, and has not been written to since.
func (c *copyVerifier) recent(files *scan.Reader, e *entry) bool {
	noted := c.noted[e.base]
	age := c.began.Sub(time.Unix(0, noted.Read))
	if e.base == nil || e.base.Paper != nil || !noted.Intact(e.base) || age < 0 || age >= c.pass.options.OlderThan {
		return false
	}
	info, err := files.Lstat(e.path)
	return err == nil && e.hasRecordedSize(info) && info.ModTime().UnixNano() == noted.Modified &&
		scan.InodeOf(info).Changed < noted.Read
}

func (c *copyVerifier) take(readings []reading) error {
	for _, found := range readings {
		switch {
		case found.base == nil:
			c.reportExtra(found)
		case scan.Absent(found.err):
			c.fail(found.base, missingFromCopy(found.path), found.hold)
		case found.err != nil:
			c.fail(found.base, unreadable(found.path, found.err), found.hold)
		case !found.read:
			c.part.recent++
			c.pass.result.Recent++
		case found.holds(found.base):
			if other, is := c.sharedWith(found); is {
				c.fail(found.base, shared(found.path, other), record.NoReason)
			} else {
				c.foundIntact(found)
			}
		default:
			c.judge(found)
		}
	}
	// A new time is evidence about the undecided files, and storing it would lose that.
	if now := c.pass.ledger.config.Now(); now.Sub(c.saved) >= saveEvery && len(c.undecided) == 0 {
		c.saved = now
		if c.pass.history.Commit(func(b *history.Batch) error { c.put(b); return nil }) == nil {
			c.updates = c.updates[:0]
		}
	}
	return nil
}

// sharedWith returns another site whose file is this very one, which is then no further copy of the bytes.
// Nothing tells which of two copies was linked to the other, so each is reported when it is checked.
func (c *copyVerifier) sharedWith(found reading) (site, bool) {
	sys := c.pass.ledger.config.Files
	isOwn := func(path string) bool {
		other, err := sys.Lstat(path)
		if err != nil || found.kind != File || scan.InodeOf(other).Number != found.Inode.Number {
			return false
		}
		own, err := sys.Lstat(found.path)
		return err == nil && os.SameFile(other, own)
	}
	if isOwn(found.node.Path) {
		return site{top: c.part.top}, true
	}
	for _, s := range c.pass.sites {
		if s.replica != nil && s.replica != c.part.replica && found.node.Within(s.top) && isOwn(s.pathOf(found.node)) {
			return s, true
		}
	}
	return site{}, false
}

func shared(path string, with site) Problem {
	other := "the tracked folder"
	if with.replica != nil {
		other = "“" + with.replica.Name + "”"
	}
	detail := "it is the same file as in " + other + ", by a link or mount; it needs bytes of its own"
	return Problem{Path: path, Kind: Shared, Detail: detail}
}

func (c *copyVerifier) report(p Problem) { c.part.problems = append(c.part.problems, p) }

// fail reports a file, and notes that it is no good copy of its version.
func (c *copyVerifier) fail(v *Version, p Problem, held record.Reason) {
	c.report(p)
	noted := c.noted[v]
	noted.Failed, noted.Held = true, held
	c.updates = append(c.updates, copyNote{v, noted})
}

// note says that the file of the latest version v has the content of a version, which may be an earlier one.
func (c *copyVerifier) note(v, content *Version, stamp notes.Stamp) {
	c.updates = append(scan.RoomFor(c.updates, 1), copyNote{v, notes.Copy{Stamp: stamp, Version: content.Position}})
}

func (c *copyVerifier) foundIntact(found reading) {
	if found.kind == File && found.hasNewTime(found.Modified) {
		c.retimed.add(timeChange{from: found.notes.Modified, to: found.Modified})
	}
	c.note(found.base, found.base, notes.Stamp{Modified: found.Modified, Read: found.at})
	if found.base.Paper != nil {
		if p, failed := paperProblem(found, c.pass.options.Scheme); failed {
			c.report(p)
			return
		}
		c.pass.result.Consistent++
	}
	c.part.count(found.Content)
	c.pass.result.countIntact(c.pass.ledger.config.Files, found)
}

// judge tells a file that is behind from an edit and from damage, by the rules for a tracked folder.
func (c *copyVerifier) judge(found reading) {
	if earlier := found.earlierVersion(found.base); earlier != nil {
		c.report(Problem{Path: found.path, Kind: Behind, Detail: fmt.Sprintf(
			"it is the version of %s, and a later one was signed", readableTime(earlier.Time))})
		c.note(found.base, earlier, notes.Stamp{Modified: found.Modified, Read: found.at})
		c.pass.differing[found.path] = found
		return
	}
	// The noted time is that of the version which the copy had, so the size to compare is that one's too.
	asNoted := *found.entry
	for v := found.base; v != nil; v = v.Previous() {
		if v.Position == c.noted[found.base].Version {
			asNoted.base = v
		}
	}
	compared := found
	compared.entry = &asNoted
	// Damage that was copied from the tracked folder has a time of its own.
	why := cmp.Or(compared.reasonToHold(false), c.pass.history.HeldFor(found.base, found.Hash))
	switch {
	case why == record.NoReason && c.pass.history.Frozen(found.node):
		why = record.ChangedFrozen
	case why == record.NoReason && found.kind == File && compared.mayBeDamagedCopy():
		c.undecided = append(c.undecided, found)
		return
	}
	c.reportDifference(found, why)
}

// earlierVersion returns the latest version up to v that has the content which was read, or nil.
func (r reading) earlierVersion(v *Version) *Version {
	for ; v != nil && r.read; v = v.Previous() {
		if v.Event != Removed && r.holds(v) {
			return v
		}
	}
	return nil
}

func (c *copyVerifier) reportDifference(found reading, why record.Reason) {
	if why == record.NoReason {
		sizes := fmt.Sprintf("%d bytes then, %d in the copy", found.base.Size, found.Size)
		c.fail(found.base, changed(found.entry, sizes+"; unless it is an edit, move it away and repair the copy"), why)
		return
	}
	p := Problem{Path: found.path, Kind: kindOfHold(why), Reason: why.String()}
	p.Detail = p.Reason + "; repair it"
	if p.Kind == Suspect {
		p.Detail += " by name, unless it is an edit"
	}
	c.fail(found.base, p, why)
	c.pass.differing[found.path] = found
}

// reportExtra reports a file that the tracked folder does not have.
func (c *copyVerifier) reportExtra(found reading) {
	if found.earlierVersion(found.node.Last()) == nil {
		c.report(neverRecorded(found.path))
		return
	}
	detail := "its removal was signed; delete it from the copy"
	if found.node.Removal() == nil { // it may be the only good copy of the file
		detail = "its renaming was signed; delete it once the copy has it under its new name"
	}
	c.report(Problem{Path: found.path, Kind: Behind, Detail: detail})
}

func missingFromCopy(path string) Problem {
	return Problem{Path: path, Kind: Missing, Detail: "it was recorded, and the copy lacks it"}
}

// checkNames reports what the copy lacks, a folder in the place of a file, and a path that names nothing.
func (c *copyVerifier) checkNames(s *survey) {
	for _, at := range s.gone {
		c.fail(at.base, missingFromCopy(c.part.pathOf(at.node)), record.NoReason)
	}
	for _, e := range s.folders {
		if e.base != nil && e.base.Kind != Folder {
			c.fail(e.base, changed(&e, ""), record.NoReason)
		}
	}
	for _, e := range s.given {
		reported := func(p Problem) bool { return p.Path == e.path }
		if !e.node.Tracked() && !slices.ContainsFunc(c.part.problems, reported) {
			c.report(neverRecorded(e.path))
		}
	}
}

func (c *copyVerifier) put(b *history.Batch) {
	number := c.part.replica.Number
	for _, u := range c.updates {
		b.Notes.PutCopy(number, u.version, u.Copy)
	}
	if c.hasFiles && b.Notes.Blank(number).Empty {
		b.Notes.PutBlank(number, notes.Blank{})
	}
}
