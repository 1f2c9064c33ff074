package provenance

import (
	"strconv"
	"testing"
)

func TestALogLongerThanOneViewIsReplayedWhole(t *testing.T) {
	s := newFixture(t)
	h := newHistory()
	s.must(s.commit(t.Context(), h, func(b *batch) error {
		home := h.node(".")
		for i := range leavesPerView + 1 {
			s.must(b.add(RecordOptions{}.draft(File, content{}), spot{node: home.child(strconv.Itoa(i)), home: home}))
		}
		return nil
	}))
	replayed, err := s.replay(t.Context())
	if s.must(err); replayed.leaves != h.leaves || replayed.lastLog().head != h.lastLog().head {
		t.Errorf("replayed %d leaves of %d, under the head %q", replayed.leaves, h.leaves, replayed.lastLog().head)
	}
}
