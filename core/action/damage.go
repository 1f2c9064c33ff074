package action

import (
	"errors"

	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/store"
	"github.com/trustbench/trustbench/provenance"
)

// CheckWorkspace is the remedy for a damaged file of the workspace.
func CheckWorkspace() view.Remedy {
	return view.Remedy{
		Goal: "find and mend the damage", Flag: "run workspace check",
		Control: "press Check workspace under Files > Keys",
	}
}

// WithDamageRemedy attaches [CheckWorkspace] to an error that a damaged file of the workspace can cause.
func WithDamageRemedy(err error) error {
	broken, isBroken := errors.AsType[*provenance.BrokenError](err)
	_, isFile := errors.AsType[*provenance.DamagedFileError](err)
	if isBroken && broken.InLedger || isFile || errors.Is(err, provenance.ErrKeyMissing) ||
		errors.Is(err, store.ErrDamaged) || errors.Is(err, history.ErrDamaged) {
		return CheckWorkspace().For(err)
	}
	return err
}
