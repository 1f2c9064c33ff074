package files

import (
	"cmp"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
)

// drafts are the values that the forms start with: those of the last command
// of each kind, whether the user or a lesson ran it.
type drafts struct {
	sidecar, receipt, list, key, signer string
	believed                            string // a key for one check only
	first, second                       string // of a lineage test
	parents                             []string
	lines                               string
}

// note keeps the values of a command for its form, and for the forms that take its output.
func (d *drafts) note(a action.Action) {
	switch a := a.(type) {
	case *dnacmd.Record:
		d.parents = a.From
	case *dnacmd.Verify:
		d.sidecar, d.receipt = cmp.Or(a.Sidecar, d.sidecar), cmp.Or(a.Receipt, d.receipt)
		if a.Against != a.Paths[0] { // a bag is no list
			d.list = cmp.Or(a.Against, d.list)
		}
		d.believed = cmp.Or(a.Trust...)
	case *dnacmd.Lineage:
		d.first, d.second = a.A, a.B
	case *dnacmd.Extract:
		d.lines = a.Lines.String()
	case *dnacmd.Import:
		d.sidecar = a.Sidecar
	case *dnacmd.Forge:
		d.sidecar = a.Out
	case *dnacmd.Trust:
		d.key, d.signer = a.KeyFile, a.Name
	case *dnacmd.Export:
		switch a.Format {
		case dnacmd.FormatSidecar:
			d.sidecar = a.Out
		case dnacmd.FormatReceipt:
			d.receipt = a.Out
		case dnacmd.FormatSums:
			d.list = a.Out
		}
	}
}
