package history

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"os"
)

// A trailer ends an entry's file. Files of earlier versions have none, and are taken as they are.
type trailer struct {
	Summary, Whole extent
	Mark           [8]byte
}

const trailerMark = "checksum"

// An extent is the start of a file, up to a length.
type extent struct {
	Length int64
	Sum    uint32
}

func extentOf(content []byte) extent { return extent{int64(len(content)), crc32.ChecksumIEEE(content)} }

func appendTrailer(content []byte, summaryLength int) []byte {
	t := trailer{extentOf(content[:summaryLength]), extentOf(content), [8]byte([]byte(trailerMark))}
	content, _ = binary.Append(content, binary.BigEndian, t) // it has a fixed size
	return content
}

// intact reports whether a file's summary, or all of it, matches its checksum. It leaves the file's offset alone.
func intact(file *os.File, whole bool) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	var t trailer
	size := int64(binary.Size(t))
	if binary.Read(io.NewSectionReader(file, info.Size()-size, size), binary.BigEndian, &t) != nil {
		return false
	}
	if string(t.Mark[:]) != trailerMark {
		return true
	}
	want := t.Summary
	if whole {
		want = t.Whole
	}
	sum := crc32.NewIEEE()
	length, err := io.Copy(sum, io.NewSectionReader(file, 0, want.Length))
	return err == nil && want == extent{length, sum.Sum32()}
}
