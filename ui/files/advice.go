package files

import (
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
)

// adviceOf words a problem for the window, which has a form where a terminal has flags.
func adviceOf(f dnacmd.Finding) string {
	problem, mend, byFlag := strings.Cut(f.Detail, "; record it with --")
	if !byFlag {
		return f.Detail
	}
	return problem + "; " + "under Metadata…, fill in" + " " + capitalised(mend)
}

// withControls has a result's notes point to the tab's menus where they name a command.
func withControls(v view.View) view.View {
	controls := strings.NewReplacer(
		"dna key --out.", "Keys > Share my key.",
		"dna verify --receipt.", "Check > Verify against a receipt.",
		"dna verify --sidecar and --scheme paper.", "Check > Verify against a sidecar, with Paper's DNA ticked.",
		"dna verify --sidecar and --scheme signed.", "Check > Verify against a sidecar.",
		"with: dna attach OLD NEW", "with Open > Re-attach a moved folder.",
	)
	v.Notes = slices.Clone(v.Notes)
	for i, note := range v.Notes {
		v.Notes[i] = controls.Replace(note)
	}
	return v
}
