package provenance

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// A history is what the logs say, found by replaying them. After an error it
// may hold leaves that no head covers, and must be thrown away.
type history struct {
	logs     []*signedLog
	leaves   int64 // over all logs, and so the next leaf's position
	versions map[Hash]*Version
	audits   map[ID]*Audit    // the latest of each object
	folders  map[ID]*node     // where each tracked folder is
	tops     map[string]*node // "/", a volume, or a sandbox's "."
}

func newHistory() *history {
	return &history{versions: map[Hash]*Version{}, audits: map[ID]*Audit{}, folders: map[ID]*node{}, tops: map[string]*node{}}
}

func (h *history) lastLog() *signedLog {
	if len(h.logs) == 0 {
		return nil
	}
	return h.logs[len(h.logs)-1]
}

// catchUp replays the leaves that h has not seen, and checks that trusted heads
// cover every leaf.
func (h *history) catchUp(ctx context.Context, tx *bolt.Tx, keys keyring) error {
	if _, err := h.replayLeaves(ctx, tx, math.MaxInt); err != nil {
		return err
	}
	if err := h.checkHeads(tx, keys); err != nil {
		return err
	}
	return keys.checkKeptHead(h.logs)
}

func (h *history) replayLeaf(value []byte) error {
	leaf, intact := decodeLeaf(value)
	var v *Version
	var err error
	if bytes.HasPrefix(leaf.text, []byte(versionTag)) {
		if v, err = parseVersion(leaf.text, leaf.metadata, h.versions); err == nil {
			err = h.addVersion(v)
		}
	} else {
		err = h.replayOther(leaf)
	}
	if intact && errors.Is(err, errAttachedMeanwhile) {
		return err
	}
	if !intact {
		err = errors.New("was altered after it was signed")
	}
	if err != nil {
		fault := broken(Forged, fmt.Sprintf("record %d of the log %v", h.leaves, err))
		if v != nil && h.folders[v.TrackedFolder] != nil {
			fault.Path = h.folders[v.TrackedFolder].descend(v.Name).path
		}
		return fault
	}
	h.count(leaf)
	return nil
}

// replayOther takes in a leaf that is not a version.
func (h *history) replayOther(leaf storedLeaf) error {
	text := string(leaf.text)
	switch {
	case strings.HasPrefix(text, foreignTag) && len(h.logs) > 0:
		return h.replayForeign(leaf)
	case len(leaf.metadata) > 0:
		return errMalformed
	case strings.HasPrefix(text, attachTag) && len(h.logs) > 0:
		return h.replayAttachment(text)
	case strings.HasPrefix(text, auditTag):
		return h.addAudit(text)
	case strings.HasPrefix(text, logTag):
		r := canon.Reader{Rest: text[len(logTag):]}
		log := newLog(PublicKey(r.Line("key")))
		if string(log.openingLeaf(h.lastLog())) != text {
			return errors.New("does not follow from the log before it")
		}
		h.logs = append(h.logs, log)
		return nil
	case strings.HasPrefix(text, folderTag) && len(h.logs) > 0:
		id, path, err := parseFolderLeaf(text)
		if err != nil || h.folders[id] != nil {
			return errMalformed
		}
		h.addFolder(id, h.node(path))
		return nil
	}
	return errMalformed
}

// count adds a leaf, whose meaning has been taken in, to the current log.
func (h *history) count(leaf storedLeaf) {
	h.lastLog().append(leaf.hash)
	h.leaves++
}

func (h *history) addFolder(id ID, n *node) { h.folders[id], n.folder = n, &id }

// addVersion makes v, which is the next leaf, the latest version of its object.
func (h *history) addVersion(v *Version) error {
	folder := h.folders[v.TrackedFolder]
	if folder == nil {
		return errors.New("names a folder that is not tracked")
	}
	if v.Signer != h.lastLog().signer {
		return errors.New("names another signer than its log's")
	}
	n := folder.descend(v.Name)
	v.Path, v.position, v.origin = n.path, h.leaves, h.leaves
	if previous := v.previous(); previous != nil {
		v.origin = previous.origin
		if previous.Path != v.Path {
			h.node(previous.Path).place(nil, v.position)
		}
	}
	n.place(v, v.position)
	h.versions[v.Sum] = v
	return nil
}

// checkHeads checks signatures first and trust second, so that an edit shows as
// forged and an honest stranger as unknown.
func (h *history) checkHeads(tx *bolt.Tx, keys keyring) error {
	if get(tx, headsBucket, int64(len(h.logs))) != nil {
		return broken(Forged, "the records under a signed head are gone")
	}
	own, err := keys.own()
	if err != nil {
		return err
	}
	for i, log := range h.logs {
		head := string(get(tx, headsBucket, int64(i)))
		size, err := log.covered(head)
		if err == nil && size < log.size {
			err = errors.New("does not cover the last records")
		}
		if err != nil {
			return broken(Forged, "the log's head "+err.Error())
		}
		if !slices.Contains(own, log.key) && !slices.Contains(keys.also, log.key) {
			return broken(UnknownSigner, fmt.Sprintf("the log is signed by %s, a key that %s does not list", log.signer, signersFile))
		}
		log.head = head
	}
	return nil
}
