package store

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
)

// Salvage calls found with every entry that can be reached in the file, which may be damaged or missing.
// It does without bbolt, and passes over what cannot be read. Any key or value may be wrong,
// and of two under one key the second is the better. The caller must [DB.Hold] the database.
func (db *DB) Salvage(found func(bucket string, key, value []byte)) error {
	file, err := os.Open(db.path)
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
	roots, pageSize := rootsOf(file)
	formats := map[string][]byte{}
	for _, root := range roots {
		s := salvager{pager{file, uint64(pageSize), uint64(info.Size() / pageSize)}, map[uint64]bool{}}
		s.buckets(root, func(bucket string, e element) {
			if bucket == metaBucket {
				formats[string(e.key)] = e.value
			} else {
				found(bucket, e.key, e.value)
			}
		})
	}
	if again := formats[formatAgainKey]; again != nil {
		if _, err := db.parseFormat(formats[formatKey], again); !errors.Is(err, ErrDamaged) {
			return err
		}
	}
	return nil
}

// rootsOf returns the root of the last transaction. If a meta page is damaged,
// either may be the later, so it returns that one's root and then the other's.
func rootsOf(file io.ReaderAt) (roots []uint64, pageSize int64) {
	if m, err := latestMeta(file); err == nil {
		return []uint64{m.Root}, int64(m.PageSize)
	}
	first, err := readMeta(file, 0, 0)
	if err == nil {
		second, _ := readMeta(file, 1, int64(first.PageSize))
		return []uint64{second.Root, first.Root}, int64(first.PageSize)
	}
	for pageSize := int64(1 << 12); pageSize <= 1<<16; pageSize *= 2 {
		if second, err := readMeta(file, 1, pageSize); err == nil {
			return []uint64{first.Root, second.Root}, pageSize
		}
	}
	return nil, 0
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
