package history

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/index"
	"github.com/trustbench/trustbench/provenance/internal/problem"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// The first lines of the leaves that only a history reads.
const (
	folderTag  = "trustbench folder 1\n"  // says where a tracked folder is
	attachTag  = "trustbench attach 1\n"  // says that a folder has moved, with all that is tracked in it
	foreignTag = "trustbench foreign 1\n" // an imported version, with the proof from its signer's log
	trustTag   = "trustbench trust 1\n"   // trusts a key, or withdraws that
	freezeTag  = "trustbench freeze 1\n"  // freezes a folder, or thaws it
)

// replay reads the leaf at a position and takes it in.
func (h *History) replay(leaves *signedlog.Reader, position int64) (row index.Row, err error) {
	leaf, err := leaves.Leaf(position)
	if err == nil {
		row, err = h.apply(leaf, position)
	}
	return row, h.blame(err, leaf, position)
}

// blame makes a leaf's fault a broken ledger, and names the file if it can.
func (h *History) blame(err error, leaf signedlog.Leaf, position int64) error {
	if err == nil || errors.Is(err, errAttachedMeanwhile) {
		return err
	}
	fault, worded := errors.AsType[*problem.BrokenError](err)
	if !worded {
		fault = problem.Broken(problem.Forged, fmt.Sprintf("record %d of the log %v", position, err))
	}
	if v, _ := record.ParseVersion(leaf.Text, leaf.Metadata, nil); h.folders[v.TrackedFolder] != nil {
		fault.Path = h.folders[v.TrackedFolder].Descend(v.Name).Path
	}
	return fault
}

// apply takes in the meaning of a leaf, and returns its row in the index.
func (h *History) apply(leaf signedlog.Leaf, position int64) (index.Row, error) {
	if bytes.HasPrefix(leaf.Text, []byte(record.VersionTag)) {
		v, err := record.ParseVersion(leaf.Text, leaf.Metadata, h.versions)
		if err != nil {
			return index.Row{}, err
		}
		return h.addVersion(v, position)
	}
	switch text := string(leaf.Text); {
	case strings.HasPrefix(text, foreignTag):
		return h.addForeign(leaf, position)
	case len(leaf.Metadata) > 0:
	case h.log.Opens(position):
		return index.Row{Class: index.Opening}, nil
	case strings.HasPrefix(text, folderTag):
		return index.Row{Class: index.Setting}, h.addFolder(text)
	case strings.HasPrefix(text, trustTag):
		return index.Row{Class: index.Setting}, h.addTrust(text)
	case strings.HasPrefix(text, freezeTag):
		return index.Row{Class: index.Setting}, h.addFreeze(text)
	case strings.HasPrefix(text, replicaTag):
		return index.Row{Class: index.Setting}, h.addReplica(text, position)
	case strings.HasPrefix(text, checkTag):
		return h.addCheck(text, position)
	case strings.HasPrefix(text, attachTag):
		return index.Row{Class: index.Attachment}, h.addAttachment(text, position)
	case strings.HasPrefix(text, record.AuditTag):
		return h.addAudit(text, position)
	case strings.HasPrefix(text, record.HoldTag):
		return h.addHold(text)
	}
	return index.Row{}, record.ErrMalformed
}

var errOtherSigner = errors.New("names another signer than its log's")

// know makes a version of our own known, and returns its node.
func (h *History) know(v *record.Version, position int64) (*Node, error) {
	folder := h.folders[v.TrackedFolder]
	if folder == nil {
		return nil, errors.New("names a folder that is not tracked")
	}
	if v.Signer != h.log.Signer(position) {
		return nil, errOtherSigner
	}
	n := folder.Descend(v.Name)
	v.Path, v.Position, v.Origin = n.Path, position, position
	if previous := v.Previous(); previous != nil {
		v.Origin = previous.Origin
	}
	h.versions[v.Sum], h.at[position] = v, v
	return n, nil
}

// addVersion makes v the latest version of its object.
func (h *History) addVersion(v *record.Version, position int64) (index.Row, error) {
	n, err := h.know(v, position)
	if err != nil {
		return index.Row{}, err
	}
	row := index.Row{Class: index.Other, Place: placeOf(v), Parents: positionsOf(v.Parents)}
	switch {
	case v.Event == record.Removed:
		row.Class = index.Removal
	case v.Kind == record.File:
		row.Class, row.Key = index.File, v.Size
	}
	if previous := v.Previous(); previous != nil && previous.Path != v.Path {
		h.Node(previous.Path).place(nil, position)
		row.Replaces = append(row.Replaces, previous.Position)
	}
	if before := cmp.Or(n.Current(), n.Removal()); before != nil {
		row.Replaces = append(row.Replaces, before.Position)
	}
	n.place(v, position)
	return row, nil
}

func positionsOf(versions []*record.Version) (positions []int64) {
	for _, v := range versions {
		positions = append(positions, v.Position)
	}
	return positions
}

// placed reports whether the version at a position has been put at its node.
func (h *History) placed(position int64) bool {
	return h.at[position] != nil && !h.ancestors[h.at[position]]
}

func (h *History) fetchAll(leaves *signedlog.Reader, positions []int64) error {
	for _, position := range positions {
		if err := h.fetch(leaves, position); err != nil {
			return err
		}
	}
	return nil
}

// fetch makes a version that was passed over known with its ancestors, and puts none of them at a node.
func (h *History) fetch(leaves *signedlog.Reader, position int64) error {
	if h.at[position] != nil {
		return nil
	}
	row := h.index.Row(position)
	if err := h.fetchAll(leaves, row.Parents); err != nil {
		return err
	}
	leaf, err := leaves.Leaf(position)
	switch {
	case err != nil:
	case row.Class == index.Foreign:
		_, err = h.addForeign(leaf, position)
	default:
		var v *record.Version
		if v, err = record.ParseVersion(leaf.Text, leaf.Metadata, h.versions); err == nil {
			_, err = h.know(v, position)
			h.ancestors[v] = true
		}
	}
	return h.blame(err, leaf, position)
}

// addAudit makes a record the latest audit of its object.
func (h *History) addAudit(text string, position int64) (index.Row, error) {
	a, err := record.ParseAudit(text, h.versions)
	if err != nil {
		return index.Row{}, err
	}
	if a.Signer != h.log.Signer(position) {
		return index.Row{}, errOtherSigner
	}
	a.Position, h.audits[a.Version.Object] = position, a
	return index.Row{Class: index.Audit, Parents: []int64{a.Version.Position}}, nil
}
