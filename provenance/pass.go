package provenance

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/history"
)

// earlierChecks is how many of the checks before a pass its Verification holds.
const earlierChecks = 10

// A pass is one reading of paths in any tracked folders and copies. Each of those
// that it touches is a part, and becomes a signed check.
type pass struct {
	ledger  *Ledger
	history *history.History
	options VerifyOptions
	// skipUnmounted has a tracked folder that is not there reported as one problem, as a copy always is.
	skipUnmounted bool

	sites      []site
	parts      []*part  // by site; nil where the pass does not reach
	paths      []string // those that are in no copy
	inspection *inspection
	result     Verification
	// differing is what was found in place of a version, by path, where a repair may replace it.
	differing map[string]reading
	leftovers []string // the folders that hold what a killed repair was writing
}

// A part is what a pass does in one site.
type part struct {
	site
	tally
	given     []*history.Node
	unmounted bool
	problems  []Problem
	repaired  []Repaired
	copy      *copyVerifier
}

// plan loads the history of the paths, and sorts them by site.
func (l *Ledger) plan(ctx context.Context, paths []string, options VerifyOptions) (*pass, error) {
	scope := l.beneath(paths...)
	scope.All = options.All
	for _, path := range paths {
		scope.Paths = append(scope.Paths, l.resolveAll([]string{withoutLastSeparator(path)})...)
	}
	h, err := loadThroughCopies(scope, func(s history.Scope) (*history.History, error) {
		return l.loadToVerify(ctx, s, options)
	})
	if err != nil {
		return nil, err
	}
	p := &pass{ledger: l, history: h, options: options, skipUnmounted: options.All, sites: sitesOf(h)}
	p.parts, p.differing = make([]*part, len(p.sites)), map[string]reading{}
	switch {
	case options.All:
		p.addAll()
	case len(paths) == 0:
		return nil, errors.New("no file or folder was given")
	}
	for _, path := range paths {
		if err := p.add(path); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *pass) reach(i int, n *history.Node) {
	if p.parts[i] == nil {
		p.parts[i] = &part{site: p.sites[i]}
	}
	p.parts[i].given = append(p.parts[i].given, n)
}

func (p *pass) addAll() {
	for _, s := range p.ledger.usersSites(p.history) {
		p.reach(slices.Index(p.sites, s), s.top)
		if s.replica == nil {
			for _, n := range s.tops(p.sites) {
				p.paths = append(p.paths, n.Path)
			}
		}
	}
}

func (p *pass) add(path string) error {
	if path == "" {
		return errors.New("a path is empty")
	}
	if err := p.ledger.checkNotRedirected(p.history, path); err != nil {
		return err
	}
	n, replica, err := p.ledger.locateThroughCopies(p.history, path)
	if err != nil {
		return err
	}
	if replica != nil {
		p.reach(slices.Index(p.sites, copySite(p.history, replica)), n)
		return nil
	}
	for i, s := range p.sites {
		if s.root() != n.Path && files.Within(n.Path, s.root()) && s.top.Tracked() {
			p.reach(i, s.top)
		}
	}
	if i := innermost(p.sites, n.Path); i >= 0 && (n.Tracked() || p.sites[i].top.IsFolder()) {
		p.reach(i, n)
	}
	p.paths = append(p.paths, path)
	return nil
}

// reached returns the parts that there are.
func (p *pass) reached() []*part {
	return slices.DeleteFunc(slices.Clone(p.parts), func(pt *part) bool { return pt == nil })
}

// partAt returns the part that holds a path, or nil.
func (p *pass) partAt(path string) *part {
	if i := innermost(p.sites, path); i >= 0 {
		return p.parts[i]
	}
	return nil
}

// read compares every part with its chains. If it fails, it has saved the notes so far.
func (p *pass) read(ctx context.Context) error {
	if err := p.findUnmounted(ctx); err != nil {
		return err
	}
	if err := p.readOriginals(ctx); err != nil {
		return err
	}
	for _, pt := range p.reached() {
		if pt.replica == nil || pt.unmounted {
			continue
		}
		pt.copy = &copyVerifier{pass: p, part: pt}
		if err := pt.copy.run(ctx); err != nil {
			_ = p.history.Commit(p.putNotes) // see sign
			return err
		}
	}
	return nil
}

func (p *pass) findUnmounted(ctx context.Context) error {
	for _, pt := range p.reached() {
		if pt.replica == nil && !p.skipUnmounted {
			continue
		}
		there, err := p.ledger.mounted(ctx, p.history, pt.site)
		if err != nil {
			return err
		}
		if pt.unmounted = !there; pt.unmounted {
			pt.problems = []Problem{unmounted(pt.root())}
		}
	}
	p.paths = slices.DeleteFunc(p.paths, func(path string) bool {
		resolved, _ := p.ledger.config.Files.Resolve(path)
		pt := p.partAt(resolved)
		if p.options.All { // its paths are those that were recorded, wherever they lead now
			pt = p.partAt(path)
		}
		return pt != nil && pt.unmounted
	})
	return nil
}

// readOriginals reads all tracked folders at once, so that a file which moved from one to another is found.
func (p *pass) readOriginals(ctx context.Context) error {
	if len(p.paths) == 0 {
		return nil
	}
	v, err := p.ledger.verifyFiles(ctx, p.history, p.paths, p.options)
	if err != nil {
		return err
	}
	p.result, p.inspection, p.leftovers = v.result, v.inspection, v.leftovers
	for _, found := range v.held {
		p.differing[found.path] = found
	}
	for id, counted := range v.tallies {
		if pt := p.partAt(p.history.Folder(id).Path); pt != nil {
			pt.add(*counted)
		}
	}
	p.result.Problems = slices.DeleteFunc(p.result.Problems, func(found Problem) bool {
		pt := p.partAt(found.Path)
		if pt != nil && !pt.unmounted {
			pt.problems = append(pt.problems, found)
		}
		return pt != nil
	})
	return nil
}

func (p *pass) putNotes(b *history.Batch) error {
	for _, pt := range p.reached() {
		if pt.copy != nil {
			pt.copy.put(b)
		}
	}
	if p.inspection == nil {
		return nil
	}
	return p.inspection.put(b)
}

// conclude returns what was found, once it has stored the notes and signed a check for each part, all in one
// commit. Without the key it stores the notes alone. Its error says why the result is not signed.
func (p *pass) conclude(repair bool) (*Verification, error) {
	v, now := &p.result, p.ledger.config.Now().UTC().Truncate(time.Second)
	var checks []*history.Check
	var tops []*history.Node
	for _, pt := range p.reached() {
		sortProblems(pt.problems)
		checks, tops = append(checks, p.checkOf(pt, repair, now)), append(tops, pt.top)
	}
	var err error
	if !repair { // whose result lists no checks
		err = p.history.EachCheck(tops, func(c *history.Check) bool {
			v.Earlier = append(v.Earlier, publicCheck(p.history, c, nil))
			return len(v.Earlier) < earlierChecks
		})
	}
	if err == nil {
		err = p.sign(checks)
	}
	for i, pt := range p.reached() {
		v.Problems = append(v.Problems, pt.problems...)
		if !repair {
			v.Checks = append(v.Checks, publicCheck(p.history, checks[i], nil))
		}
	}
	sortProblems(v.Problems)
	v.Time = now
	return v, errors.Join(err, p.ledger.nameGoodCopies(p.history, v.Problems))
}

func (p *pass) sign(checks []*history.Check) error {
	signs := len(checks) > 0 && p.history.CanSign()
	err := p.history.Commit(func(b *history.Batch) error {
		err := p.putNotes(b)
		for i := 0; signs && err == nil && i < len(checks); i++ {
			err = b.AddCheck(checks[i])
		}
		return err
	})
	if err != nil || !signs {
		for _, c := range checks {
			c.Signer = ID{}
		}
		return err
	}
	p.result.Signer = checks[0].Signer
	return p.history.KeepHead()
}

func (p *pass) checkOf(pt *part, repair bool, now time.Time) *history.Check {
	folder := pt.top
	for folder.Folder == nil {
		folder = folder.Parent
	}
	finding := func(kind ProblemKind, path string) history.Finding {
		return history.Finding{Kind: kind, Name: p.ledger.nodeIn(p.history, pt.site, path).NameIn(folder)}
	}
	c := &history.Check{
		Repair: repair, Folder: *folder.Folder, Replica: pt.replica, Time: now,
		Intact: pt.intact, Recent: pt.recent, Bytes: pt.bytes,
	}
	for _, n := range pt.given {
		c.Names = append(c.Names, n.NameIn(folder))
	}
	slices.Sort(c.Names)
	c.Names = slices.Compact(c.Names)
	for _, found := range pt.problems {
		c.Problems = append(c.Problems, finding(found.Kind, found.Path))
	}
	for _, r := range pt.repaired {
		c.Repaired = append(c.Repaired, history.Repaired{Finding: finding(r.Was, r.Path), From: r.From})
	}
	return c
}
