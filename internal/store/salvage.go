package store

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
)

// An Entry is a key and its value as they were found in a file that may be damaged. Either may be wrong.
type Entry struct {
	Bucket     string
	Key, Value []byte
	Latest     bool // it is of the last transaction, and not perhaps of the one before
}

// Salvage calls found with every entry that can be reached in the bbolt file at path, which may
// be damaged or missing. It does without bbolt, passes over what cannot be read, and takes no lock.
func Salvage(path string, found func(Entry)) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	salvage := func(root uint64, pageSize int64, latest bool) {
		s := salvager{pager{file, uint64(pageSize), uint64(info.Size() / pageSize)}, map[uint64]bool{}}
		s.buckets(root, func(bucket string, e element) {
			if bucket != metaBucket {
				found(Entry{bucket, e.key, e.value, latest})
			}
		})
	}
	if m, err := latestMeta(file); err == nil {
		salvage(m.Root, int64(m.PageSize), true)
		return nil
	}
	// Either of the two may be the later, and a damaged one may still name its root.
	for pageSize := int64(1 << 12); pageSize <= 1<<16; pageSize *= 2 {
		first, firstErr := readMeta(file, 0, pageSize)
		second, secondErr := readMeta(file, 1, pageSize)
		if firstErr == nil && int64(first.PageSize) == pageSize || secondErr == nil {
			salvage(first.Root, pageSize, false)
			salvage(second.Root, pageSize, false)
		}
	}
	return nil
}

type salvager struct {
	pager
	seen map[uint64]bool
}

func (s salvager) buckets(root uint64, found func(bucket string, e element)) {
	s.tree(root, 0, func(bucket element) {
		name := string(bucket.key)
		each := func(e element) { found(name, e) }
		if _, inline, _ := bucket.bucket(); inline.bytes != nil {
			inline.Kind = leafPage
			s.page(inline, 0, each)
		} else if len(bucket.value) >= bucketSize {
			s.tree(binary.NativeEndian.Uint64(bucket.value), 0, each)
		}
	})
}

func (s salvager) tree(id uint64, depth int, found func(element)) {
	if s.seen[id] || depth == maxDepth {
		return
	}
	s.seen[id] = true
	p, _ := s.read(id, nil) // with a wrong header its first page may still be of use
	s.page(p, depth, found)
}

func (s salvager) page(p page, depth int, found func(element)) {
	for i := range int(p.Count) {
		switch e, within := p.element(i); {
		case !within:
		case p.Kind == branchPage:
			s.tree(e.child, depth+1, found)
		default:
			found(e)
		}
	}
}
