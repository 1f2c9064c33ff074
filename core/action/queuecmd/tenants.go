package queuecmd

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// listedTenants is how many of the busiest tenants a result lists.
const listedTenants = 100

// TenantResult counts the attempts of one tenant, in all of its classes.
type TenantResult struct {
	Arrived int `json:"arrived"`
	Served  int `json:"served"`
}

// countTenants returns what reads the counts of every tenant, by name, once the simulator has run.
func countTenants(s *sim.Simulator, load Load) func() map[string]TenantResult {
	named := map[string]TenantResult{}
	if load.Tenant == nil {
		return func() map[string]TenantResult {
			for i, class := range load.Classes {
				if counts := s.Counts(i); counts.Arrived > 0 {
					named[class.Name] = TenantResult{counts.Arrived, counts.Served}
				}
			}
			return named
		}
	}
	counts := map[scheduling.Tenant]TenantResult{}
	s.Observe = func(e sim.Event) {
		switch tenant := e.Request.Tenant; e.Kind {
		case sim.Arrived:
			counts[tenant] = counts[tenant].plus(TenantResult{Arrived: 1})
		case sim.Started:
			counts[tenant] = counts[tenant].plus(TenantResult{Served: 1})
		}
	}
	return func() map[string]TenantResult {
		for tenant, own := range counts {
			name := load.Tenant(tenant)
			named[name] = named[name].plus(own)
		}
		return named
	}
}

func (t TenantResult) plus(u TenantResult) TenantResult {
	return TenantResult{t.Arrived + u.Arrived, t.Served + u.Served}
}

// busiest returns the names of the tenants, the busiest first.
func busiest(tenants map[string]TenantResult) []string {
	return slices.SortedFunc(maps.Keys(tenants), func(a, b string) int {
		return cmp.Or(tenants[b].Arrived-tenants[a].Arrived, strings.Compare(a, b))
	})
}

// listTenants gives the result the busiest of the tenants.
func (r *SimResult) listTenants(all map[string]TenantResult) {
	r.Tenants, r.allTenants = map[string]TenantResult{}, len(all)
	for _, name := range busiest(all)[:min(len(all), listedTenants)] {
		r.Tenants[name] = all[name]
	}
}

func (r *SimResult) tenantTable() view.Table {
	title := "Tenants"
	if r.allTenants > len(r.Tenants) {
		title = "The " + view.Figure(len(r.Tenants)) + " busiest of " + view.Count(r.allTenants, "tenant")
	}
	arrived := "Arrived"
	if r.byCalls {
		arrived = "Attempts"
	}
	columns := []view.Column{
		view.Words("Tenant"), view.Figures(arrived), view.Figures("Served"), view.Figures("Share served"),
	}
	return view.NewTable(title, columns, busiest(r.Tenants), func(name string) []view.Cell {
		t := r.Tenants[name]
		return []view.Cell{view.Text(name), view.Int(t.Arrived), view.Int(t.Served), shareCell(t.Served, t.Arrived)}
	})
}
