package trace

import (
	"fmt"
	"hash/maphash"
	"io"
)

// texts tells a file from those before it by its text, whatever its name, compression or encoding.
type texts struct {
	seed  maphash.Seed
	names map[uint64]string // by the sum of the text
}

func newTexts() texts { return texts{maphash.MakeSeed(), map[uint64]string{}} }

// summed returns the same text, and a function that gives the sum of what has been read of it.
func (t texts) summed(text io.Reader) (io.Reader, func() uint64) {
	sum := new(maphash.Hash)
	sum.SetSeed(t.seed)
	return io.TeeReader(text, sum), sum.Sum64
}

// add refuses a text that an earlier file had.
func (t texts) add(name string, sum uint64) error {
	if earlier, ok := t.names[sum]; ok {
		return fmt.Errorf("it has the same text as %s, so its requests would count twice; leave one out", earlier)
	}
	t.names[sum] = name
	return nil
}
