package signedlog

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// A tile is a run of leaves under one stored hash. To check a leaf takes its tile's hashes alone.
const (
	tileHeight = 8
	tileSize   = 1 << tileHeight
)

// merkle is a Merkle tree (RFC 6962) in memory.
type merkle struct {
	size   int64
	hashes []tlog.Hash // in the order of tlog.StoredHashIndex
}

// ReadHashes implements [tlog.HashReader].
func (m *merkle) ReadHashes(indexes []int64) ([]tlog.Hash, error) {
	hashes := make([]tlog.Hash, len(indexes))
	for i, index := range indexes {
		hashes[i] = m.hashes[index]
	}
	return hashes, nil
}

func (m *merkle) at(level int, n int64) tlog.Hash { return m.hashes[tlog.StoredHashIndex(level, n)] }

// add stores a leaf's hash, and those of the subtrees that it completes.
func (m *merkle) add(hash tlog.Hash) {
	m.hashes = append(m.hashes, hash)
	for level, n := 0, m.size; n&1 == 1; level, n = level+1, n>>1 {
		hash = tlog.NodeHash(m.at(level, n-1), hash)
		m.hashes = append(m.hashes, hash)
	}
	m.size++
}

func newTile() *merkle { return &merkle{hashes: make([]tlog.Hash, 0, 2*tileSize-1)} }

// A tree is the leaves that one key signed. It knows the hash of every full
// tile, and the hashes within the last tile and within those that have been read.
type tree struct {
	key    PublicKey
	signer record.ID
	first  int64 // the position of its first leaf, among those of all trees
	size   int64
	head   string // the signed head that covers all of size
	parsed Head   // the last that parsedHead gave

	upper merkle // whose leaves are the full tiles
	tiles map[int64]*merkle
}

func newTree(key PublicKey, first int64) *tree {
	return &tree{key: key, signer: key.Fingerprint(), first: first, tiles: map[int64]*merkle{}}
}

// ReadHashes implements [tlog.HashReader]. The tiles that it needs must have been read.
func (t *tree) ReadHashes(indexes []int64) ([]tlog.Hash, error) {
	hashes := make([]tlog.Hash, len(indexes))
	for i, index := range indexes {
		if level, n := tlog.SplitStoredHashIndex(index); level >= tileHeight {
			hashes[i] = t.upper.at(level-tileHeight, n)
		} else {
			perTile := int64(tileSize >> level)
			hashes[i] = t.tiles[n/perTile].at(level, n%perTile)
		}
	}
	return hashes, nil
}

func (t *tree) add(leaf tlog.Hash) {
	if t.size%tileSize == 0 {
		t.tiles[t.size/tileSize] = newTile()
	}
	tile := t.tiles[t.size/tileSize]
	tile.add(leaf)
	t.size++
	if tile.size == tileSize {
		t.upper.add(tile.at(tileHeight, 0))
	}
}

// addTile takes in a full tile by its hash alone.
func (t *tree) addTile(hash tlog.Hash) {
	t.upper.add(hash)
	t.size += tileSize
}

// root returns the hash of the first size leaves.
func (t *tree) root(size int64) tlog.Hash {
	hash, _ := tlog.TreeHash(size, t) // only ReadHashes could fail
	return hash
}

// originOf is the first line of a signer's heads.
func originOf(signer record.ID) string { return "trustbench/" + signer.String() + "\n" }

// headText is what a head signs: the tree's name, its size and its root hash.
func headText(signer record.ID, size int64, root tlog.Hash) string {
	return fmt.Sprintf("%s%d\n%s\n", originOf(signer), size, root)
}

func (t *tree) headText(size int64) string { return headText(t.signer, size, t.root(size)) }

func (t *tree) sign(signer note.Signer) error {
	head, err := note.Sign(&note.Note{Text: t.headText(t.size)}, signer)
	t.head = string(head)
	return err
}

var (
	errBadSignature = errors.New("does not bear its signer's signature")
	errOtherLeaves  = errors.New("was signed over records that the log does not hold")
)

// open checks a head's signature, and returns what it signs and for how many leaves.
func (t *tree) open(head string) (text string, size int64, err error) {
	signed, err := openHead(t.key, head)
	if err != nil {
		return "", 0, err
	}
	count, _, _ := strings.Cut(strings.TrimPrefix(signed.Text, originOf(t.signer)), "\n")
	if size, err = strconv.ParseInt(count, 10, 64); err != nil || size < 1 {
		return "", 0, errOtherLeaves
	}
	return signed.Text, size, nil
}

// openingLeaf is the first leaf of a tree. It pins where the tree before it
// ended, so trees can be neither reordered, dropped nor cut short.
func (t *tree) openingLeaf(before *tree) canon.Text {
	text := canon.Text(openingTag).Line("key", string(t.key))
	if before != nil {
		text = text.Line("follows", fmt.Sprintf("%s %d %s", before.signer, before.size, before.root(before.size)))
	}
	return text
}

// prove returns the proof of the leaf at an index of the tree, under its last head.
func (t *tree) prove(index int64) Proof {
	path, _ := tlog.ProveRecord(t.size, index, t) // only an index outside the tree could fail
	return Proof{t.parsedHead(), index, path}
}

func (t *tree) parsedHead() Head {
	signature := strings.TrimSpace(t.head[strings.LastIndexByte(t.head, ' '):])
	if t.parsed.size != t.size || t.parsed.signature != signature {
		t.parsed = Head{t.key, t.size, t.root(t.size), signature}
	}
	return t.parsed
}
