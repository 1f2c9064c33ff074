package signedlog

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/input"
)

const receiptTag = "trustbench receipt 1"

// A Receipt is a signed head to keep elsewhere. A log that lacks the records
// under it was rolled back or rewritten, whoever holds the key. It covers the
// logs of earlier keys too, since each log opens by pinning the one before.
type Receipt struct {
	// Key lets a damaged receipt be told from a log that is gone altogether.
	Key  PublicKey
	Head string
}

// String returns the text that [ReadReceipt] reads.
func (r Receipt) String() string { return receiptTag + "\n" + string(r.Key) + "\n" + r.Head }

// ReadReceipt reads a receipt's lines. [Reader.CheckReceipt] checks its signature.
func ReadReceipt(r io.Reader) (Receipt, error) {
	text, err := input.ReadText(r, maxKeyFile, "a receipt")
	if err != nil {
		return Receipt{}, err
	}
	lines := slices.DeleteFunc(trimmedLines(text), func(line string) bool { return line == "" })
	if len(lines) == 0 || lines[0] != receiptTag {
		return Receipt{}, fmt.Errorf("not a receipt, which starts with %q", receiptTag)
	}
	const filled = 6 // the tag, the key, the log's name, size and root, and the signature
	if len(lines) != filled {
		return Receipt{}, fmt.Errorf("the receipt has %d lines of text, not %d", len(lines), filled)
	}
	return Receipt{PublicKey(lines[1]), strings.Join(lines[2:5], "\n") + "\n\n" + lines[5] + "\n"}, nil
}
