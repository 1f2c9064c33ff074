package provenance

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// ImportOptions adjusts [Ledger.Import].
type ImportOptions struct {
	// Trust holds keys to believe besides the ledger's own and stored ones.
	Trust []PublicKey
	// Accept signs a merge even if that drops an edit which was signed here.
	Accept bool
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
func (l *Ledger) Import(ctx context.Context, sidecar io.Reader, path string, options ImportOptions) (*Reception, error) {
	verdict, err := l.checkSidecar(ctx, sidecar, path, SidecarOptions{Trust: options.Trust})
	s, found, problems := verdict.sidecar, verdict.found, verdict.problems
	if s != nil && s.Latest().Scheme() == Paper {
		problems = []Problem{{Path: found.path, Kind: UnknownSigner, Detail: "its DNA has the paper's scheme, which bears no signature and so cannot be imported"}}
	}
	if err != nil || len(problems) > 0 {
		return &Reception{Problems: problems}, err
	}
	r := &recorder{ledger: l}
	if r.history, err = l.takeHistory(ctx); err != nil {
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
	err = r.commit(ctx, func(b *batch) ([]*Version, error) {
		if ours := found.node.current(); ours != nil && ours.joinable() && !options.Accept && !s.includes(ours) {
			problems = []Problem{conflict(found.path, ours)}
			return nil, b.refuseInPlace(ours, found.hash)
		}
		return b.receive(s, found)
	})
	if err != nil || len(problems) > 0 {
		return &Reception{Problems: problems}, err
	}
	if err := r.recordFolders(ctx, place); err != nil {
		return nil, err
	}
	reception := &Reception{Version: found.node.current(), Signed: len(r.result.Files) > 0}
	return reception, l.finish(ctx, r.history)
}

// refuseInPlace keeps a later record from signing a partner's content as our own edit.
// Any other content may follow, such as the two combined.
func (b *batch) refuseInPlace(ours *Version, theirs Hash) error {
	holds, err := notesIn(b.tx).holds(b.history)
	if held, exists := holds[ours]; err != nil || exists && !held.lifted {
		return err
	}
	return b.putHold(hold{version: ours, found: theirs, reason: conflicting, lifted: true})
}

func (v *Version) joinable() bool { return v.Scheme() == Signed && v.Kind != Folder }

// includes reports whether the sidecar's version was made with knowledge of our content.
// Steps here that kept the content, such as receiving or renaming the file, lose nothing.
func (s *Sidecar) includes(ours *Version) bool {
	sums, contents := map[Hash]bool{}, map[Hash]bool{}
	for _, v := range s.Versions {
		sums[v.Sum], contents[v.Hash] = true, true
	}
	for v := ours; v != nil && v.Hash == ours.Hash; v = v.firstParent() {
		// A first version with content of theirs is a delivery that was recorded and not imported.
		if sums[v.Sum] || len(v.Parents) == 0 && contents[v.Hash] {
			return true
		}
	}
	return s.Latest().Hash == ours.Hash
}

func conflict(path string, ours *Version) Problem {
	cversion, _ := ours.Numbers()
	return Problem{Path: path, Kind: Conflict, Detail: fmt.Sprintf("the partner's version was made without version %s, "+
		"which was signed here; combine the two and record that, or accept theirs in place of yours", cversion)}
}

// receive stores the versions of a sidecar that the log lacks, and the step that goes on from them.
func (b *batch) receive(s *Sidecar, found reading) (added []*Version, err error) {
	base, sum := found.node.current(), s.Latest().Sum
	switch {
	case base == nil:
	case base.Hash == found.hash && slices.ContainsFunc(base.parentsFirst(), func(v *Version) bool { return v.Sum == sum }):
		return nil, nil
	case !base.joinable():
		return nil, fmt.Errorf("%s has a history that a signed file's cannot join; import it under another name", found.path)
	}
	if err := b.begin(); err != nil {
		return nil, err
	}
	for _, v := range s.Versions {
		if err := b.addForeign(v, s.proofs[v]); err != nil {
			return nil, err
		}
	}
	sent := b.history.versions[sum]
	v := RecordOptions{}.draft(found.kind, found.content, sent)
	v.Event = Received
	if base != nil {
		if !slices.Contains(sent.parentsFirst(), base) {
			v.Parents, v.ContentDigit, v.MetadataDigit = append(v.Parents, base), change.Merge, change.Merge
		}
		if err := b.putLines(base, nil); err != nil {
			return nil, err
		}
	}
	return []*Version{v}, b.store(step{found, v})
}

// addForeign appends another signer's version, unless the log has it.
func (b *batch) addForeign(v *Version, p proof) error {
	if b.history.versions[v.Sum] != nil {
		return nil
	}
	text := foreignLeaf(v.Record(), p)
	if err := b.history.replayForeign(storedLeaf{text: text, metadata: v.MetadataText()}); err != nil {
		return err
	}
	return b.append(text, v.MetadataText())
}

// foreignLeaf wraps another signer's record in the proof that it came with, so
// that our log covers both and can hand them on.
func foreignLeaf(record []byte, p proof) canon.Text {
	return append(p.appendPath(p.head.appendTo(canon.Text(foreignTag))), record...)
}

// replayForeign takes in a version that belongs to no path here. Its proof was
// checked before we signed the leaf.
func (h *history) replayForeign(leaf storedLeaf) error {
	r := &canon.Reader{Rest: strings.TrimPrefix(string(leaf.text), foreignTag)}
	p := readProof(r, readTreeHead(r))
	v, err := parseVersion([]byte(r.Rest), leaf.metadata, h.versions)
	if err != nil {
		return err
	}
	if !slices.Equal(foreignLeaf([]byte(r.Rest), p), leaf.text) {
		return errMalformed
	}
	v.Path, v.position, v.origin, v.foreign = v.Name, h.leaves, h.leaves, &p
	h.versions[v.Sum] = v
	return nil
}
