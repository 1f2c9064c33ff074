package store

import (
	"io"
	"reflect"

	bolt "go.etcd.io/bbolt"
)

// A survey checks a file's pages before bbolt follows them. bbolt trusts them all: it follows a cycle
// until the stack overflows, and writes over whatever its freelist names.
//
// Every page must be either free or in exactly one tree. Branches and buckets are always read, and they
// are few. A tree's leaves are all at one depth, so they are known without being read.
type survey struct {
	pager
	everyLeaf bool
	known     []knowledge // by page
	levels    []*level    // buffers, by depth
}

type knowledge uint8

const (
	unknown knowledge = iota
	unreadLeaf
	accounted
)

type level struct {
	bytes    []byte
	elements []element
}

// maxDepth is beyond any tree that fits on a disk, even with the root bucket's above it.
const maxDepth = 128

func pagerOf(file io.ReaderAt, m meta) pager { return pager{file, uint64(m.PageSize), m.Pages} }

// surveyPages checks the transaction that m describes, in a file that is long enough for it.
func surveyPages(file io.ReaderAt, m meta, everyLeaf bool) error {
	s := &survey{pager: pagerOf(file, m), everyLeaf: everyLeaf, known: make([]knowledge, m.Pages)}
	if err := s.freelist(m.Freelist); err != nil {
		return err
	}
	if _, err := s.tree(m.Root, span{}, 0, true); err != nil {
		return err
	}
	return s.gaps()
}

func (s *survey) claim(first uint64, overflow uint32, as knowledge) error {
	for id := first; id <= first+uint64(overflow); id++ {
		if id < 2 || id >= s.count {
			return faultOf(id, "is out of range")
		}
		if s.known[id] != unknown {
			return faultOf(id, "is used twice, or both used and free")
		}
		s.known[id] = as
	}
	return nil
}

func (s *survey) freelist(id uint64) error {
	p, err := s.read(id, nil)
	if err != nil {
		return err
	}
	free, err := p.free()
	if err != nil {
		return err
	}
	for _, id := range free {
		if err := s.claim(id, 0, accounted); err != nil {
			return err
		}
	}
	return s.claim(id, p.Overflow, accounted)
}

// tree checks a page and those below it, and returns how many levels those are.
// Only the file's root holds buckets, since none is nested.
func (s *survey) tree(id uint64, keys span, depth int, ofBuckets bool) (height int, err error) {
	if depth == maxDepth {
		return 0, faultOf(id, "lies too deep")
	}
	if depth == len(s.levels) {
		s.levels = append(s.levels, new(level))
	}
	buffers := s.levels[depth]
	p, err := s.read(id, buffers.bytes)
	if err != nil {
		return 0, err
	}
	elements, err := p.elements(buffers.elements[:0], keys)
	if err != nil {
		return 0, err
	}
	*buffers = level{p.bytes, elements}
	if err := s.claim(id, p.Overflow, accounted); err != nil {
		return 0, err
	}
	switch {
	case p.Kind == leafPage && ofBuckets:
		return 0, s.buckets(id, elements, depth)
	case p.Kind == leafPage:
		return 0, checkValues(id, elements)
	}
	for i, e := range elements {
		if height == 1 && !ofBuckets && !s.everyLeaf {
			if err := s.claim(e.child, 0, unreadLeaf); err != nil {
				return 0, err
			}
			continue
		}
		below, err := s.tree(e.child, spanOf(elements, i, keys), depth+1, ofBuckets)
		if err != nil {
			return 0, err
		}
		if i > 0 && below+1 != height {
			return 0, faultOf(id, "has leaves at two depths")
		}
		height = below + 1
	}
	return height, nil
}

func spanOf(branch []element, i int, whole span) span {
	if i+1 < len(branch) {
		return span{branch[i].key, branch[i+1].key}
	}
	return span{branch[i].key, whole.next}
}

func checkValues(id uint64, leaf []element) error {
	for _, e := range leaf {
		if e.flags != 0 {
			return faultOf(id, "has a wrong entry")
		}
	}
	return nil
}

func (s *survey) buckets(id uint64, leaf []element, depth int) error {
	for _, e := range leaf {
		root, inline, sound := e.bucket()
		if !sound || e.flags != bucketElement {
			return faultOf(id, "has a wrong entry")
		}
		if root != 0 {
			if _, err := s.tree(root, span{}, depth+1, false); err != nil {
				return err
			}
			continue
		}
		inline.ID = id
		values, err := inline.elements(nil, span{})
		if err != nil {
			return err
		}
		if err := checkValues(id, values); err != nil {
			return err
		}
	}
	return nil
}

// gaps checks that the pages which nothing names are the overflow of the leaf before them.
func (s *survey) gaps() error {
	b := make([]byte, headerSize)
	for id := uint64(2); id < s.count; id++ {
		if s.known[id] != unknown {
			continue
		}
		if s.known[id-1] != unreadLeaf {
			return faultOf(id, "is neither used nor free")
		}
		if err := readAt(s.file, b, int64((id-1)*s.size)); err != nil {
			return err
		}
		h := parseHeader(b)
		if h.ID != id-1 || h.Kind != leafPage || h.Overflow == 0 {
			return faultOf(id, "is neither used nor free")
		}
		if err := s.claim(id, h.Overflow-1, accounted); err != nil {
			return err
		}
	}
	return nil
}

// checkChanged reads the leaves that a commit is about to copy and free, in a file that has passed its
// survey. One bit in such a leaf's header would drop its entries, or free pages that are in use.
func checkChanged(file io.ReaderAt, m meta, tx *bolt.Tx) error {
	return tx.ForEach(func(_ []byte, b *bolt.Bucket) error {
		// Only bbolt's cache of nodes tells which pages those are, and it is not exported.
		changed := map[uint64]bool{}
		for id := range reflect.ValueOf(b).Elem().FieldByName("nodes").Seq() {
			changed[id.Uint()] = true
		}
		if root := uint64(b.Root()); root != 0 && changed[root] {
			return pagerOf(file, m).checkBeneath(root, span{}, changed)
		}
		return nil
	})
}

func (p pager) checkBeneath(id uint64, keys span, changed map[uint64]bool) error {
	page, err := p.read(id, nil)
	if err != nil {
		return err
	}
	elements, err := page.elements(make([]element, 0, page.Count), keys)
	if err != nil {
		return err
	}
	if page.Kind == leafPage {
		return checkValues(id, elements)
	}
	for i, e := range elements {
		// A page that has shrunk is merged with a neighbour.
		left, right := elements[max(i-1, 0)], elements[min(i+1, len(elements)-1)]
		if changed[left.child] || changed[e.child] || changed[right.child] {
			if err := p.checkBeneath(e.child, spanOf(elements, i, keys), changed); err != nil {
				return err
			}
		}
	}
	return nil
}
