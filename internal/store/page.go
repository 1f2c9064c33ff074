package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"syscall"
)

// The layout of bbolt's pages, in the byte order of the machine.
const (
	headerSize  = 16 // a page's id, kind, count of elements, and count of further pages
	elementSize = 16
	bucketSize  = 16 // a bucket's root page and its sequence; with root 0, its one page follows

	branchPage   = 0x01
	leafPage     = 0x02
	metaPage     = 0x04
	freelistPage = 0x10

	bucketElement = 0x01
)

// A fault is what is wrong with a file's pages.
type fault string

func (f fault) Error() string { return string(f) }

func faultOf(id uint64, what string) error { return fault(fmt.Sprintf("page %d %s", id, what)) }

type header struct {
	ID          uint64
	Kind, Count uint16
	Overflow    uint32
}

func parseHeader(b []byte) header {
	order := binary.NativeEndian
	return header{order.Uint64(b), order.Uint16(b[8:]), order.Uint16(b[10:]), order.Uint32(b[12:])}
}

// A meta is page 0 or 1. Transactions write the two in turn.
type meta struct {
	Header                          header
	Magic, Version, PageSize, Flags uint32
	Root, Sequence, Freelist        uint64
	Pages                           uint64 // how many are in use or free
	Transaction, Checksum           uint64
}

// readMeta returns whatever the page holds, even with a fault.
func readMeta(file io.ReaderAt, id uint64, pageSize int64) (m meta, err error) {
	b := make([]byte, binary.Size(m))
	if err := readAt(file, b, int64(id)*pageSize); err != nil {
		return m, err
	}
	_, _ = binary.Decode(b, binary.NativeEndian, &m) // b has its size
	sum := fnv.New64a()
	sum.Write(b[headerSize : len(b)-8])
	if m.Checksum != sum.Sum64() || m.Header != (header{ID: id, Kind: metaPage}) {
		return m, faultOf(id, "fails its checksum")
	}
	return m, nil
}

// latestMeta needs both to be sound. bbolt would settle for one, and so undo a transaction in silence.
func latestMeta(file io.ReaderAt) (meta, error) {
	first, err := readMeta(file, 0, 0)
	if err != nil {
		return meta{}, err
	}
	second, err := readMeta(file, 1, int64(first.PageSize))
	switch {
	case err != nil:
		return meta{}, err
	case first.Transaction == second.Transaction+1:
		return first, nil
	case second.Transaction == first.Transaction+1:
		return second, nil
	}
	return meta{}, fault("its first two pages do not belong together")
}

const errCutShort = fault("the file is cut short")

func readAt(file io.ReaderAt, b []byte, offset int64) error {
	_, err := file.ReadAt(b, offset)
	if err == io.EOF { //nolint:errorlint // ReadAt returns it bare
		return errCutShort
	}
	if errors.Is(err, syscall.EIO) {
		return fault("the disk cannot read it")
	}
	return err
}

// A pager reads pages without mapping them, and trusts nothing in them.
type pager struct {
	file  io.ReaderAt
	size  uint64 // of a page
	count uint64
}

type page struct {
	header
	bytes []byte
}

// read returns a page with its overflow, in the buffer if that has room.
func (p pager) read(id uint64, buffer []byte) (page, error) {
	if id < 2 || id >= p.count {
		return page{}, faultOf(id, "is out of range")
	}
	b := slices.Grow(buffer[:0], int(p.size))[:p.size]
	if err := readAt(p.file, b, int64(id*p.size)); err != nil {
		return page{}, err
	}
	h := parseHeader(b)
	if h.ID != id || id+uint64(h.Overflow) >= p.count {
		return page{h, b}, faultOf(id, "has a wrong header")
	}
	more := uint64(h.Overflow) * p.size
	b = slices.Grow(b, int(more))[:p.size+more]
	return page{h, b}, readAt(p.file, b[p.size:], int64((id+1)*p.size))
}

// An element is a key with the page below it in a branch, or with a value in a leaf.
type element struct {
	key, value []byte
	child      uint64
	flags      uint32
	start      uint64 // where the key is in the page
}

// element reports whether the one at an index lies within the page.
func (p page) element(index int) (e element, within bool) {
	at, order := uint64(headerSize+index*elementSize), binary.NativeEndian
	if at+elementSize > uint64(len(p.bytes)) {
		return e, false
	}
	b := p.bytes[at:]
	var valueSize uint32
	if p.Kind == branchPage {
		e.child = order.Uint64(b[8:])
	} else {
		e.flags, valueSize, b = order.Uint32(b), order.Uint32(b[12:]), b[4:]
	}
	e.start = at + uint64(order.Uint32(b))
	middle := e.start + uint64(order.Uint32(b[4:]))
	end := middle + uint64(valueSize)
	if end > uint64(len(p.bytes)) {
		return e, false
	}
	e.key, e.value = p.bytes[e.start:middle], p.bytes[middle:end]
	return e, true
}

// A span is the keys that a branch allots to a child: first is its first, and all come before next. Nil is any.
type span struct{ first, next []byte }

// elements appends those of a branch or a leaf, which must follow each other with no gap and in order.
func (p page) elements(list []element, keys span) ([]element, error) {
	if p.Kind != leafPage && p.Kind != branchPage || p.Count == 0 && (p.Kind == branchPage || keys.first != nil) {
		return nil, faultOf(p.ID, "has a wrong header")
	}
	end := uint64(headerSize + int(p.Count)*elementSize)
	var last []byte
	for i := range int(p.Count) {
		e, within := p.element(i)
		if !within || e.start != end {
			return nil, faultOf(p.ID, "has an entry out of place")
		}
		if bytes.Compare(last, e.key) >= 0 || i == 0 && keys.first != nil && !bytes.Equal(e.key, keys.first) {
			return nil, faultOf(p.ID, "has keys out of order")
		}
		list, last, end = append(list, e), e.key, end+uint64(len(e.key)+len(e.value))
	}
	if keys.next != nil && bytes.Compare(last, keys.next) >= 0 {
		return nil, faultOf(p.ID, "has keys out of order")
	}
	// bbolt gives a page no more overflow than it needs.
	if size := uint64(len(p.bytes)); end <= size-size/(uint64(p.Overflow)+1) {
		return nil, faultOf(p.ID, "has a wrong header")
	}
	return list, nil
}

// bucket returns the root page of the bucket that an element holds, or with root 0 its inline page.
func (e element) bucket() (root uint64, inline page, sound bool) {
	if len(e.value) < bucketSize {
		return 0, page{}, false
	}
	root, rest := binary.NativeEndian.Uint64(e.value), e.value[bucketSize:]
	if root != 0 || len(rest) < headerSize {
		return root, page{}, root != 0 && len(rest) == 0
	}
	inline = page{parseHeader(rest), rest}
	return 0, inline, inline.header == header{Kind: leafPage, Count: inline.Count}
}

// free returns the ids in a freelist's page.
func (p page) free() ([]uint64, error) {
	const long = 0xFFFF // says that the count is the first entry
	list, count := p.bytes[headerSize:], uint64(p.Count)
	if count == long {
		list, count = list[8:], binary.NativeEndian.Uint64(list)
	}
	if p.Kind != freelistPage || count > uint64(len(list)/8) {
		return nil, faultOf(p.ID, "is not the list of free pages")
	}
	ids := make([]uint64, count)
	_, err := binary.Decode(list, binary.NativeEndian, ids)
	return ids, err
}
