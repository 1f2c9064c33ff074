package provenance

import (
	"context"
	"fmt"

	"github.com/trustbench/trustbench/provenance/internal/history"
)

// Receipt returns a receipt for the whole ledger as it stands, provided that
// something was recorded at path.
func (l *Ledger) Receipt(ctx context.Context, path string) (receipt Receipt, err error) {
	err = l.browse(ctx, l.beneath(path), func(h *history.History) error {
		n, _, err := l.locate(h, path)
		if err != nil {
			return err
		}
		if n.Last() == nil && !n.Tracked() {
			return fmt.Errorf("%s: %w", path, ErrNotRecorded)
		}
		receipt = h.Log().Receipt()
		return nil
	})
	return receipt, err
}
