package httpcmd

import (
	"errors"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// A ByteSize is a number of bytes that is written with a unit, such as 32GiB or 1.5GB.
type ByteSize uint64

// ParseByteSize reads a size. It refuses a comma, since "1,5GiB" would be read as 15.
func ParseByteSize(text string) (ByteSize, error) {
	bytes, err := humanize.ParseBytes(strings.TrimSpace(text))
	if err != nil || strings.Contains(text, ",") {
		return 0, errors.New("give a size with no comma, such as 32GiB or 1.5GB")
	}
	return ByteSize(bytes), nil
}

// String writes the size exactly, in the largest unit that divides it.
func (s ByteSize) String() string {
	for _, unit := range []struct {
		bytes uint64
		name  string
	}{
		{humanize.TiByte, "TiB"}, {humanize.TByte, "TB"}, {humanize.GiByte, "GiB"}, {humanize.GByte, "GB"},
		{humanize.MiByte, "MiB"}, {humanize.MByte, "MB"}, {humanize.KiByte, "KiB"}, {humanize.KByte, "kB"},
	} {
		if s > 0 && uint64(s)%unit.bytes == 0 {
			return strconv.FormatUint(uint64(s)/unit.bytes, 10) + unit.name
		}
	}
	return strconv.FormatUint(uint64(s), 10) + "B"
}

// MarshalText implements [encoding.TextMarshaler].
func (s ByteSize) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *ByteSize) UnmarshalText(text []byte) (err error) {
	*s, err = ParseByteSize(string(text))
	return err
}
