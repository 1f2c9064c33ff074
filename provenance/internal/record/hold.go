package record

import (
	"errors"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// A Hold says that other content was found in the place of a version, and may not be
// signed. It lapses when the object gets its next version.
type Hold struct {
	Version *Version
	Found   Hash
	Reason  Reason
	// Lifted is set once the file has been restored, or if it never was held. The content that was found
	// is still refused, here and under any other name.
	Lifted bool
}

// Record returns the canonical text that is the hold's leaf in the log:
//
//	trustbench hold 1
//	version SHA-256      of the record of the version that should be there
//	found SHA-256        of the content that is
//	reason 4             the number of a [Reason]
//	state lifted         only if Lifted
func (h Hold) Record() []byte {
	t := canon.Text(HoldTag).HexLine("version", h.Version.Sum[:]).HexLine("found", h.Found[:]).
		Line("reason", strconv.Itoa(int(h.Reason)))
	if h.Lifted {
		t = t.Line("state", "lifted")
	}
	return t
}

// ParseHold reads a hold's record. known holds the versions that it may be of.
func ParseHold(text string, known map[Hash]*Version) (h Hold, err error) {
	r := canon.Reader{Rest: strings.TrimPrefix(text, HoldTag)}
	var sum Hash
	r.HexLine("version", sum[:])
	if h.Version = known[sum]; h.Version == nil {
		return h, errors.New("holds a version that is not in the log")
	}
	r.HexLine("found", h.Found[:])
	reason, _ := strconv.ParseUint(r.Line("reason"), 10, 8)
	h.Reason, h.Lifted = Reason(reason), r.Line("state") != ""
	if !h.Reason.Known() || string(h.Record()) != text {
		return h, ErrMalformed
	}
	return h, nil
}
