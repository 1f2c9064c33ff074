package provenance

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// ImportOptions adjusts [Ledger.Import] and [Ledger.ImportBag].
type ImportOptions struct {
	// Trust holds keys to believe besides the ledger's own and stored ones.
	Trust []PublicKey
	// Accept signs a merge even if that drops an edit which was signed here.
	Accept bool
	// Progress is told how far [Ledger.ImportBag] has come.
	Progress func(Progress)
}

// A Reception is what [Ledger.Import] did.
type Reception struct {
	// Version is the file's latest, which is nil if there are Problems.
	Version *Version
	// Signed is false if the ledger had the sidecar's version for this file already.
	Signed   bool
	Problems []Problem
}

// Import checks a sidecar as [Ledger.VerifySidecar] does. If it passes, its
// ancestry and proofs go into the log, and the file gets a version under our key
// whose parent is the sidecar's. A history that the path had here is merged in,
// but if the sidecar's version was made without its last edit, that is a [Conflict].
func (l *Ledger) Import(
	ctx context.Context, sidecar io.Reader, path string, options ImportOptions,
) (*Reception, error) {
	verdict, err := l.checkSidecar(ctx, sidecar, path, SidecarOptions{Trust: options.Trust})
	s, found, problems := verdict.sidecar, verdict.found, verdict.problems
	if s != nil && s.Latest().Scheme() == Paper {
		problems = []Problem{{Path: found.path, Kind: UnknownSigner,
			Detail: "its DNA has the paper's scheme, which bears no signature and so cannot be imported"}}
	}
	if err != nil || len(problems) > 0 {
		return &Reception{Problems: problems}, err
	}
	r := &recorder{ledger: l}
	if r.history, err = l.load(ctx, l.beneath(path)); err != nil {
		return nil, err
	}
	place, err := l.survey(ctx, r.history, []string{path})
	if err != nil {
		return nil, err
	}
	if len(place.files) != 1 {
		return nil, fmt.Errorf("%s: not a file that can be recorded", path)
	}
	found.entry = &place.files[0]
	if found.holds(found.base) {
		if err := l.noteIntact(ctx, r.history, *found.entry); err != nil {
			return nil, err
		}
	}
	err = r.commit(ctx, func(b *history.Batch) ([]*Version, error) {
		ours := found.node.Current()
		if ours != nil && joinable(ours) && !options.Accept && !includes(s.Versions, ours) {
			problems = []Problem{conflict(found.path, ours)}
			return nil, refuseInPlace(r.history, b, ours, found.Hash)
		}
		return receive(r.history, b, s.Latest(), func(v *Version) signedlog.Proof { return s.Proofs[v] }, found)
	})
	if err != nil || len(problems) > 0 {
		return &Reception{Problems: problems}, cmp.Or(err, r.history.KeepHead())
	}
	if err := r.recordFolders(ctx, place); err != nil {
		return nil, err
	}
	reception := &Reception{Version: found.node.Current(), Signed: len(r.result.Files) > 0}
	return reception, r.history.KeepHead()
}

// refuseInPlace keeps a later record from signing a partner's content as our own edit.
// Any other content may follow, such as the two combined.
func refuseInPlace(h *history.History, b *history.Batch, ours *Version, theirs Hash) error {
	if h.IsHeld(ours) {
		return nil
	}
	return b.Hold(record.Hold{Version: ours, Found: theirs, Reason: record.Conflicting, Lifted: true})
}

func joinable(v *Version) bool { return v.Scheme() == Signed && v.Kind != Folder }

// includes reports whether the last of a partner's versions was made with knowledge of our content.
// Steps here that kept the content, such as receiving or renaming the file, lose nothing.
func includes(theirs []*Version, ours *Version) bool {
	sums, contents := map[Hash]bool{}, map[Hash]bool{}
	for _, v := range theirs {
		sums[v.Sum], contents[v.Hash] = true, true
	}
	for v := ours; v != nil && v.Hash == ours.Hash; v = v.FirstParent() {
		// A first version with content of theirs is a delivery that was recorded and not imported.
		if sums[v.Sum] || len(v.Parents) == 0 && contents[v.Hash] {
			return true
		}
	}
	return theirs[len(theirs)-1].Hash == ours.Hash
}

func conflict(path string, ours *Version) Problem {
	cversion, _ := ours.Numbers()
	return Problem{Path: path, Kind: Conflict,
		Detail: fmt.Sprintf("the partner's version was made without version %s, "+
			"which was signed here; combine the two and record that, or accept theirs in place of yours", cversion)}
}

// A prover returns the proof that came with a partner's version.
type prover func(*Version) signedlog.Proof

// draftReception stores what the log lacks of a partner's version and its ancestors, and drafts the step from it.
func draftReception(h *history.History, b *history.Batch, theirs *Version, prove prover) (*Version, error) {
	for _, v := range theirs.ParentsFirst() {
		if err := b.AddForeign(v, prove(v)); err != nil {
			return nil, err
		}
	}
	v := RecordOptions{}.draft(theirs.Kind, contentOf(theirs), h.Version(theirs.Sum))
	v.Event = Received
	return v, nil
}

// receive stores the step with which a file goes on from a partner's version, which has its content.
func receive(h *history.History, b *history.Batch, theirs *Version, prove prover, found reading) ([]*Version, error) {
	base, sum := found.node.Current(), theirs.Sum
	switch {
	case base == nil:
	case base.Hash == found.Hash && slices.ContainsFunc(base.ParentsFirst(),
		func(v *Version) bool { return v.Sum == sum }):
		return nil, nil
	case !joinable(base):
		return nil, fmt.Errorf("%s has a history that a signed file's cannot join; import it under another name",
			found.path)
	}
	v, err := draftReception(h, b, theirs, prove)
	if err != nil {
		return nil, err
	}
	if base != nil {
		if !slices.Contains(v.Parents[0].ParentsFirst(), base) {
			v.Parents, v.ContentDigit, v.MetadataDigit = append(v.Parents, base), change.Merge, change.Merge
		}
		if err := b.Notes.PutLines(base, nil); err != nil {
			return nil, err
		}
	}
	return []*Version{v}, step{found, v}.store(b)
}
