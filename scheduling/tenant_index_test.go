package scheduling

import (
	"math/rand/v2"
	"testing"
)

func TestATenantIndexEqualsAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tenants, index, want := newSlab[tenant](), newTenantIndex(), map[Tenant]int32{}
	for range 50_000 {
		id := Tenant(random.IntN(3000)) << random.IntN(2)
		at := index.find(&tenants, id)
		switch {
		case at != want[id] || index.count != len(want):
			t.Fatalf("tenant %d of %d is at %d, want %d of %d", id, index.count, at, want[id], len(want))
		case at == 0:
			want[id] = tenants.take()
			tenants.at(want[id]).id = id
			index.add(&tenants, want[id])
		default:
			index.remove(&tenants, at)
			tenants.release(at)
			delete(want, id)
		}
	}
}
