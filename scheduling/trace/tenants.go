package trace

import (
	"encoding/binary"
	"net/netip"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/trustbench/trustbench/scheduling"
)

// A tenant's number depends only on who it is, so that the order of lines and
// files leaves no mark. An IPv4 address is its own number, and needs no memory.
const (
	noTenant   scheduling.Tenant = 0
	ipv4Tenant scheduling.Tenant = 1 << 32
	hashedName scheduling.Tenant = 1 << 62
)

// tenantNames holds the names that a tenant's number does not.
type tenantNames map[scheduling.Tenant]string

func (names tenantNames) named(name string) scheduling.Tenant {
	tenant := scheduling.Tenant(xxhash.Sum64String(name))>>2 | hashedName
	if _, known := names[tenant]; !known {
		names[tenant] = strings.Clone(name)
	}
	return tenant
}

func (names tenantNames) at(address netip.Addr) scheduling.Tenant {
	if address = address.Unmap(); address.Is4() {
		bytes := address.As4()
		return ipv4Tenant | scheduling.Tenant(binary.BigEndian.Uint32(bytes[:]))
	}
	return names.named(address.WithZone("").String())
}

// HasTenants reports whether any request has a key or a client.
func (t *Trace) HasTenants() bool { return t.hasTenants }

// TenantName returns the key or the client's address that a tenant of the trace
// stands for. The requests that have neither are one tenant, named "unknown".
func (t *Trace) TenantName(tenant scheduling.Tenant) string {
	switch {
	case tenant == noTenant:
		return "unknown"
	case tenant&hashedName != 0:
		return t.tenants[tenant]
	}
	var bytes [4]byte
	binary.BigEndian.PutUint32(bytes[:], uint32(tenant))
	return netip.AddrFrom4(bytes).String()
}
