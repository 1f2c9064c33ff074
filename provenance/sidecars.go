package provenance

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/sidecar"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// Sidecar returns the sidecar of the latest version of the file at path.
func (l *Ledger) Sidecar(ctx context.Context, path string) (s *Sidecar, err error) {
	err = l.browse(ctx, l.at(path), func(h *history.History) error {
		n, _, err := l.locate(h, path)
		switch {
		case err != nil:
			return err
		case n.Current() == nil:
			return fmt.Errorf("%s: %w", path, ErrNotRecorded)
		case n.IsFolder():
			return fmt.Errorf("%s: a sidecar describes one file; name a file in this folder", path)
		}
		s = sidecarOf(h, n.Current())
		return nil
	})
	return s, err
}

// EachSidecar hands visit the sidecar of each of the versions, which must have
// come from this ledger, until visit fails. It reads the log once for all of them.
func (l *Ledger) EachSidecar(ctx context.Context, versions []*Version, visit func(i int, s *Sidecar) error) error {
	var scope history.Scope
	for _, v := range versions {
		scope.Paths = append(scope.Paths, v.Path)
	}
	return l.browse(ctx, scope, func(h *history.History) error {
		for i, v := range versions {
			if h.Version(v.Sum) == nil {
				return fmt.Errorf("%s: %w", v.Path, ErrNotRecorded)
			}
			if err := visit(i, sidecarOf(h, h.Version(v.Sum))); err != nil {
				return err
			}
		}
		return nil
	})
}

func sidecarOf(h *history.History, latest *Version) *Sidecar {
	s := &Sidecar{Versions: latest.ParentsFirst(), Proofs: map[*Version]signedlog.Proof{}}
	if latest.Scheme() == Signed {
		for _, v := range s.Versions {
			s.Proofs[v] = h.Prove(v)
		}
		if a := h.Audit(latest.Object); a != nil && a.Version == latest {
			s.Audit, s.AuditProof = a, h.Log().Prove(a.Position)
		}
	}
	return s
}

// ErrNoListing reports a folder of which no signed listing can be made.
var ErrNoListing = errors.New("the folder has no signed listing")

// Listing returns the file that lets a partner check that a folder's delivery is
// complete. The error matches [ErrNoListing] if the ledger has signed no such thing.
func (l *Ledger) Listing(ctx context.Context, folder string) (text []byte, err error) {
	var list sidecar.Listing
	err = l.browse(ctx, l.beneath(folder), func(h *history.History) error {
		n, _, err := l.locate(h, folder)
		switch {
		case err != nil:
			return err
		case !n.IsFolder():
			return fmt.Errorf("%w, since it was not recorded as a whole", ErrNoListing)
		case n.Current().Scheme() == Paper:
			return fmt.Errorf("%w, since it has the paper's DNA", ErrNoListing)
		}
		list = sidecar.Listing{Folder: sidecarOf(h, n.Current()), Entries: appendListed(nil, n, "")}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if list.Check() != nil {
		return nil, fmt.Errorf("%w, since its last recording was cut short", ErrNoListing)
	}
	out := bytes.NewBufferString(xml.Header)
	if list.Document().Write(out, ""); out.Len() > sidecar.MaxListing {
		return nil, fmt.Errorf("%w: %w", ErrNoListing, &input.TooLargeError{
			What: "a listing", Limit: sidecar.MaxListing,
		})
	}
	return out.Bytes(), nil
}

func appendListed(entries []sidecar.Entry, folder *history.Node, prefix string) []sidecar.Entry {
	for _, name := range folder.ChildNames() {
		if v := folder.Children[name].Current(); v != nil {
			entries = append(entries, sidecar.Entry{Path: prefix + name, Kind: v.Kind, Hash: v.Hash})
			if v.Kind == Folder {
				entries = appendListed(entries, folder.Children[name], prefix+name+"/")
			}
		}
	}
	return entries
}
