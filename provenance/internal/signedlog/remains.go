package signedlog

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// ErrBeyondRepair reports that a log cannot be put together again without dropping what was signed.
var ErrBeyondRepair = errors.New("the signed records cannot all be recovered")

// The ways in which a log is beyond repair.
var (
	ErrLost   = fmt.Errorf("%w: one is whole in neither the database nor the journal", ErrBeyondRepair)
	errForked = fmt.Errorf("%w: the database, the journal and the kept head tell of different ones", ErrBeyondRepair)
)

// Remains are the leaves and heads that can still be read of a damaged log. The zero value has none.
type Remains struct {
	database, journal copyOfLeaves
	heads             []string
}

// A copyOfLeaves has those whose text matches their hash, by position.
type copyOfLeaves map[int64][]byte

func (c *copyOfLeaves) add(position int64, value []byte) {
	if *c == nil {
		*c = copyOfLeaves{}
	}
	if _, intact := DecodeLeaf(value); intact {
		(*c)[position] = value
	}
}

// AddEntry takes an entry of the database if it is the log's. The value must stay as it is.
func (r *Remains) AddEntry(bucket string, key, value []byte) {
	switch {
	case bucket == HeadsBucket:
		r.heads = append(r.heads, string(value))
	case bucket == LeavesBucket && len(key) == 8:
		r.database.add(int64(binary.BigEndian.Uint64(key)), value)
	}
}

// AddJournal takes as much of a journal as the disk gives.
func (r *Remains) AddJournal(j Journal) error {
	content, err := os.ReadFile(string(j))
	if errors.Is(err, fs.ErrPermission) {
		return err
	}
	for frame := range Frames(content) {
		if frame.IsHead {
			r.heads = append(r.heads, string(frame.Value))
		} else {
			r.journal.add(frame.Number, frame.Value)
		}
	}
	return nil
}

// A Recovered log has every leaf that any sound head of ours covers, and no other.
type Recovered struct {
	trees   []*tree
	leaves  [][]byte
	signers []string // the lines of the signers file that are sound
}

// Recover puts the log together. The journal is asked first, since its checksums also cover
// metadata. If that gives no log that the signed heads vouch for, the database is.
func (r *Remains) Recover(old Keyring) (*Recovered, error) {
	// A file that cannot be read is one more that is damaged.
	signers, _ := old.read(SignersFile)
	kept, _ := old.read(HeadFile)
	keyText, _ := old.read(KeyFile)

	var own []PublicKey
	var lines []string
	for line := range strings.Lines(signers) {
		signer, sound := parseSigner(line)
		if sound {
			lines = append(lines, strings.TrimSpace(line))
		}
		if sound && signer.Own {
			own = append(own, signer.Key)
		}
	}
	key, noKey := parseSigningKey(keyText)
	if noKey == nil {
		own = append(own, key.Public)
	}

	heads := append(slices.Clip(r.heads), kept)
	var failure error
	for _, order := range [][2]copyOfLeaves{{r.journal, r.database}, {r.database, r.journal}} {
		log := &Recovered{signers: lines}
		log.grow(order[0], order[1])
		reached := len(log.leaves)
		err := log.seal(heads, own)
		if last := log.last(); err == nil && last != nil && !slices.Contains(own, last.key) {
			// Each tree pins those before it, so only the last needs someone to vouch for its key.
			if _, unsigned := openHead(last.key, kept); noKey == nil || unsigned != nil {
				err = fmt.Errorf("%w: their signer, %s, is not this workspace's key", ErrBeyondRepair, last.signer)
			}
		}
		if err == nil && len(log.leaves) == 0 && r.hadRecords(kept) {
			err = ErrLost
		}
		if err == nil {
			return log, nil
		}
		if errors.Is(err, ErrLost) {
			err = fmt.Errorf("%w (record %d)", err, reached)
		}
		failure = cmp.Or(failure, err)
	}
	return nil, failure
}

func (r *Remains) hadRecords(keptHead string) bool {
	return len(r.heads)+len(r.database) > 0 || keptHead != "" && keptHead != noHeadYet
}

func (log *Recovered) last() *tree { return (&Log{trees: log.trees}).last() }

// grow takes leaves until one is in neither copy, or opens a tree that does not follow.
func (log *Recovered) grow(first, second copyOfLeaves) {
	for position := int64(0); ; position++ {
		value := first[position]
		if value == nil {
			value = second[position]
		}
		leaf, intact := DecodeLeaf(value)
		rest, opens := bytes.CutPrefix(leaf.Text, []byte(openingTag))
		if !intact || !opens && position == 0 {
			return
		}
		if opens {
			lines := canon.Reader{Rest: string(rest)}
			t := newTree(PublicKey(lines.Line("key")), position)
			if !bytes.Equal(t.openingLeaf(log.last()), leaf.Text) {
				return
			}
			log.trees = append(log.trees, t)
		}
		log.last().add(leaf.Hash)
		log.leaves = append(log.leaves, value)
	}
}

// seal gives each tree its largest head, and drops the leaves beyond the last, which a crash has left unsigned.
func (log *Recovered) seal(heads []string, own []PublicKey) error {
	for _, key := range own {
		if !slices.ContainsFunc(log.trees, func(t *tree) bool { return t.key == key }) {
			if _, err := newTree(key, 0).adopt(heads); err != nil {
				return err
			}
		}
	}
	for i, t := range log.trees {
		size, err := t.adopt(heads)
		if err != nil {
			return err
		}
		if size < t.size && i < len(log.trees)-1 {
			return ErrLost
		}
		log.leaves = log.leaves[:int64(len(log.leaves))-(t.size-size)]
		if size == 0 {
			log.trees = log.trees[:i]
		}
	}
	return nil
}

// adopt makes the largest head that bears the tree's signature its own, and returns how many leaves that covers.
func (t *tree) adopt(heads []string) (covered int64, err error) {
	for _, head := range heads {
		if !strings.HasPrefix(head, originOf(t.signer)) {
			continue
		}
		switch text, size, err := t.open(head); {
		case err != nil:
		case size > t.size:
			return 0, ErrLost
		case text != t.headText(size):
			return 0, errForked
		case size > covered:
			covered, t.head = size, head
		}
	}
	return covered, nil
}

// Store writes the leaves and heads to an empty database, and the signers to an empty key store.
func (log *Recovered) Store(tx *bolt.Tx, keys KeyStore) error {
	lines := slices.Clone(log.signers)
	for i, t := range log.trees {
		if line := "own " + string(t.key); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
		if err := bucket.Put(tx, HeadsBucket, int64(i), []byte(t.head)); err != nil {
			return err
		}
	}
	for position, value := range log.leaves {
		if err := bucket.Put(tx, LeavesBucket, int64(position), value); err != nil {
			return err
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return keys.WriteFile(SignersFile, []byte(strings.Join(lines, "\n")+"\n"))
}
