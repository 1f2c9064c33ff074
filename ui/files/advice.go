package files

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
)

// adviceOf words a problem for the window, which has a form where a terminal has flags.
func adviceOf(f dnacmd.Finding) string {
	problem, mend, byFlag := strings.Cut(f.Detail, "; record it with --")
	if !byFlag {
		return f.Detail
	}
	return problem + "; " + lang.L("under Metadata…, fill in") + " " + capitalised(mend)
}

// withControls has a result's notes point to the tab's menus where they name a command.
func withControls(view action.View) action.View {
	controls := strings.NewReplacer(
		"dna key --out.", lang.L("Keys > Share my key."),
		"dna verify --receipt.", lang.L("Check > Verify against a receipt."),
		"dna verify --sidecar and --scheme paper.", lang.L("Check > Verify against a sidecar, with Paper's DNA ticked."),
		"dna verify --sidecar and --scheme signed.", lang.L("Check > Verify against a sidecar."),
		"with: dna attach OLD NEW", lang.L("with Open > Re-attach a moved folder."),
	)
	view.Notes = slices.Clone(view.Notes)
	for i, note := range view.Notes {
		view.Notes[i] = controls.Replace(note)
	}
	return view
}
