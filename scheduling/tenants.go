package scheduling

// A Tenant is whoever sends a request: a key, or else an address. Any number that tells
// one from another will do. Under overload, [Adaptive] shares a class among its tenants.
type Tenant uint64

// tenants are those of one class that have a request waiting. Nothing is kept of any other.
//
// While all of a line is one tenant's, the line itself is that tenant's list. They are
// tracked from when a second one joins until the line is empty.
type tenants struct {
	tracked bool
	sole    tenant // while they are not tracked; without its list

	slab slab[tenant]
	byID tenantIndex
	// A tenant is on one of these two: in the order in which they began to wait
	// if it has had no turn since, and else in the order of their last turns.
	unserved, served list
	bySize           []list // indexed by how many requests a tenant has waiting
	most             int    // the last of bySize that is not empty
}

type tenant struct {
	id         Tenant
	sameBucket int32 // the next in its [tenantIndex]
	hadTurn    bool
	hasLost    bool // a request, for want of time or room
	requests   list
}

// The chains of a tenant.
const (
	inTurns chain = iota
	inSizes
)

// joinTenant gives a request to its tenant, before it joins its line.
func (q *Queue[T]) joinTenant(l *line, at int32) {
	ts, id := &l.tenants, q.slab.at(at).Tenant
	switch {
	case l.length == 0:
		ts.sole = tenant{id: id}
	case id != ts.sole.id && q.config.Policy == Adaptive:
		q.trackTenants(l)
	}
	if ts.tracked {
		q.addToTenant(ts, at)
	}
}

// trackTenants sorts a line's requests by tenant, unless they are. No request is sorted twice.
func (q *Queue[T]) trackTenants(l *line) {
	ts := &l.tenants
	if ts.tracked || l.length == 0 {
		return
	}
	if ts.tracked = true; ts.bySize == nil {
		ts.slab, ts.byID, ts.bySize = newSlab[tenant](), newTenantIndex(), make([]list, 1)
	}
	for at := l.oldest; at != 0; at = q.slab.slots[at].links[ofClass].newer {
		q.addToTenant(ts, at)
	}
	if sole := ts.byID.find(&ts.slab, ts.sole.id); sole != 0 {
		ts.slab.at(sole).hasLost = ts.sole.hasLost
		if ts.sole.hadTurn {
			ts.noteTurn(sole)
		}
	}
}

func (q *Queue[T]) addToTenant(ts *tenants, at int32) {
	e := q.slab.at(at)
	if e.tenant = ts.byID.find(&ts.slab, e.Tenant); e.tenant == 0 {
		e.tenant = ts.admit(e.Tenant)
	}
	requests := &ts.slab.at(e.tenant).requests
	q.slab.append(requests, ofTenant, at)
	ts.resize(e.tenant, requests.length-1, requests.length)
}

// leaveTenant takes a request from its tenant, after it has left its line.
func (q *Queue[T]) leaveTenant(l *line, at int32) {
	ts, whose := &l.tenants, q.slab.at(at).tenant
	requests := &ts.slab.at(whose).requests
	q.slab.unlink(requests, ofTenant, at)
	ts.resize(whose, requests.length+1, requests.length)
	if requests.length == 0 {
		ts.forget(whose)
	}
	ts.tracked = l.length > 0
}

func (ts *tenants) admit(id Tenant) (at int32) {
	at = ts.slab.take()
	ts.slab.at(at).id = id
	ts.byID.add(&ts.slab, at)
	ts.slab.append(&ts.unserved, inTurns, at)
	return at
}

func (ts *tenants) forget(at int32) {
	ts.slab.unlink(ts.turnsOf(at), inTurns, at)
	ts.byID.remove(&ts.slab, at)
	ts.slab.release(at)
}

// resize moves a tenant between two sizes that differ by one.
func (ts *tenants) resize(at int32, from, to int) {
	if from > 0 {
		ts.slab.unlink(&ts.bySize[from], inSizes, at)
	}
	if to == len(ts.bySize) {
		ts.bySize = append(ts.bySize, list{})
	}
	if to > 0 {
		ts.slab.append(&ts.bySize[to], inSizes, at)
	}
	if to > ts.most || ts.bySize[ts.most].length == 0 {
		ts.most = to
	}
}

func (ts *tenants) turnsOf(at int32) *list {
	if ts.slab.at(at).hadTurn {
		return &ts.served
	}
	return &ts.unserved
}

// noteTurn puts a tenant behind all the others.
func (ts *tenants) noteTurn(at int32) {
	if !ts.tracked {
		ts.sole.hadTurn = true
		return
	}
	ts.slab.unlink(ts.turnsOf(at), inTurns, at)
	ts.slab.at(at).hadTurn = true
	ts.slab.append(&ts.served, inTurns, at)
}

// noteLoss takes in that a tenant's request is being dropped.
func (ts *tenants) noteLoss(at int32) {
	if ts.tracked {
		ts.slab.at(at).hasLost = true
	} else {
		ts.sole.hasLost = true
	}
}

// ofFullestTenant returns the requests of the tenant that has most waiting; of two,
// the one that has had so many for longer.
func (l *line) ofFullestTenant() *list {
	if ts := &l.tenants; ts.tracked {
		return &ts.slab.at(ts.bySize[ts.most].oldest).requests
	}
	return &l.list
}
