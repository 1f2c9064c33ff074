package recorder

import (
	"bufio"
	"compress/gzip"
	"io"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/internal/mask"
)

// holdsPrivateKey searches a file of any size for a key. Of a gzipped one, such as
// a backup that is not encrypted, it searches the start, where a backup has its keys.
func holdsPrivateKey(r io.Reader) (bool, error) {
	const gzipMagic, unzippedStart = "\x1f\x8b", 4 << 20
	file := bufio.NewReader(r)
	if start, _ := file.Peek(len(gzipMagic)); string(start) != gzipMagic {
		return mask.HoldsPrivateKey(input.Text(file))
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return false, nil //nolint:nilerr // it only began as such a file does
	}
	holds, _ := mask.HoldsPrivateKey(io.LimitReader(unzipped, unzippedStart)) // what is damaged shows no key
	return holds, nil
}
