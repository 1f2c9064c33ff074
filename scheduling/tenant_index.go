package scheduling

import (
	"math/bits"
	"math/rand/v2"
)

// A tenantIndex finds a tenant's slot by its id. It is a hash table whose chains run through
// the tenants themselves. Among many clients nearly every request adds one and removes one,
// for which a map took a fifth of the time of a simulation.
type tenantIndex struct {
	buckets    []int32 // the first slot of each chain
	count      int
	multiplier uint64 // odd and random, so that no choice of ids makes long chains
}

func newTenantIndex() tenantIndex {
	return tenantIndex{buckets: make([]int32, 16), multiplier: rand.Uint64() | 1}
}

// link returns the link to a tenant's slot. If it has none, that is the 0 at the end of its chain.
func (x *tenantIndex) link(tenants *slab[tenant], id Tenant) *int32 {
	bucket, _ := bits.Mul64(uint64(id)*x.multiplier, uint64(len(x.buckets)))
	link := &x.buckets[bucket]
	for *link != 0 && tenants.at(*link).id != id {
		link = &tenants.at(*link).sameBucket
	}
	return link
}

// find returns a tenant's slot, or 0.
func (x *tenantIndex) find(tenants *slab[tenant], id Tenant) int32 { return *x.link(tenants, id) }

func (x *tenantIndex) add(tenants *slab[tenant], at int32) {
	tenants.at(at).sameBucket = 0
	*x.link(tenants, tenants.at(at).id) = at
	if x.count++; 2*x.count > len(x.buckets) {
		x.grow(tenants)
	}
}

func (x *tenantIndex) remove(tenants *slab[tenant], at int32) {
	*x.link(tenants, tenants.at(at).id) = tenants.at(at).sameBucket
	x.count--
}

func (x *tenantIndex) grow(tenants *slab[tenant]) {
	before := x.buckets
	x.buckets, x.count = make([]int32, 2*len(before)), 0
	for _, at := range before {
		for at != 0 {
			next := tenants.at(at).sameBucket
			x.add(tenants, at)
			at = next
		}
	}
}
