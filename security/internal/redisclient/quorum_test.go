package redisclient

import (
	"strconv"
	"testing"
	"time"
)

// clusterOf returns the views of a primary's neighbours, of which those in the bit set
// name it and the rest its rival, and of the primary itself.
func clusterOf(primary, rival string, neighbours, naming int) *quorum {
	q := &quorum{views: make(map[string]*view), current: make(map[int]string)}
	voters := []string{primary}
	for i := range neighbours {
		id, named := strconv.Itoa(i), rival
		if naming>>i&1 == 1 {
			named = primary
		}
		voters = append(voters, id)
		q.views[id] = &view{asked: time.Unix(int64(10+i), 0), id: id, ranges: []slotRange{{id: named}}}
	}
	q.views[primary] = &view{asked: time.Unix(99, 0), id: primary, voters: voters, ranges: []slotRange{{id: primary}}}
	return q
}

// However the other primaries are divided, one side at most may go on, and one always can.
func TestAPrimaryAndItsSuccessorAreNeverBothConfirmed(t *testing.T) {
	for neighbours := 1; neighbours <= 8; neighbours++ {
		for loyal := range 1 << neighbours {
			old, successor := clusterOf("old", "new", neighbours, loyal), clusterOf("new", "old", neighbours, ^loyal)
			old.current[0], successor.current[0] = "old", "old"
			if keeps, gains := old.byCluster(0).id == "old", successor.byCluster(0).id == "new"; keeps == gains {
				t.Fatalf("with %0*b loyal, the old keeps the slot: %t, and the new gains it: %t",
					neighbours, loyal, keeps, gains)
			}
		}
	}
}

func TestAConfirmationIsAsOldAsTheLastViewThatItNeeds(t *testing.T) {
	q := clusterOf("a", "", 2, 0b11)
	if gained, kept := q.byCluster(0).asOf.Unix(), q.byCluster(0).asOf.Unix(); gained != 10 || kept != 11 {
		t.Errorf("the slot was gained as of %d and kept as of %d, want 10 and 11", gained, kept)
	}
}

func TestSentinelsNeedAMajorityOfAllThatAreKnown(t *testing.T) {
	q := &quorum{views: make(map[string]*view)}
	for i, step := range []struct {
		sentinel, names string
		knows           int
		want            string
		asOf            int64
	}{
		{"a", "old", 3, "", time.Time{}.Unix()},
		{"a", "old", 3, "", time.Time{}.Unix()},
		{"b", "new", 1, "", time.Time{}.Unix()}, // it has just started, and knows no other
		{"c", "old", 3, "old", 1},
		{"a", "new", 3, "new", 2},
	} {
		q.views[step.sentinel] = &view{
			asked: time.Unix(int64(i), 0), voters: make([]string, step.knows), ranges: []slotRange{{id: step.names}},
		}
		if got := q.bySentinels(); got.id != step.want || got.asOf.Unix() != step.asOf {
			t.Errorf("step %d confirms %q as of %d, want %+v", i, got.id, got.asOf.Unix(), step)
		}
	}
}
