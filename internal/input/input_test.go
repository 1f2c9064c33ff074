package input

import (
	"errors"
	"strings"
	"testing"
)

func TestEachWayOfSavingGivesTheSameText(t *testing.T) {
	for _, saved := range []string{"é1", "\xef\xbb\xbfé1", "\xff\xfe\xe9\x001\x00", "\xfe\xff\x00\xe9\x001"} {
		if text, err := ReadText(strings.NewReader(saved), 6, "a test"); err != nil || string(text) != "é1" {
			t.Errorf("%q read as %q, %v", saved, text, err)
		}
	}
}

func TestOneBytePastTheLimitIsRefused(t *testing.T) {
	_, err := ReadText(strings.NewReader(strings.Repeat("x", 1025)), 1024, "a test")
	if _, ok := errors.AsType[*TooLargeError](err); !ok || err.Error() != "larger than 1.0 KiB, the limit for a test" {
		t.Errorf("got %v", err)
	}
}
