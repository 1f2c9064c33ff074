package provenance

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/index"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/problem"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// ErrBeyondRepair reports that [Ledger.RebuildFrom] would have to drop a signed record.
var ErrBeyondRepair = signedlog.ErrBeyondRepair

// A Health is what [Ledger.Check] found.
type Health struct {
	Records int64 // that were checked against a signed head
	// Journaled says that each was compared with its second copy, which format 1 does not have.
	Journaled bool
	// Faults has a [BrokenError] for the database, a [DamagedFileError] for a file beside
	// it, [ErrKeyMissing] if the ledger cannot sign, and whatever else stopped a reading.
	Faults []error
}

// Check reads all that the ledger stores: both copies of every record, the index, the notes and the key store.
// It writes nothing, and makes no key.
func (l *Ledger) Check(ctx context.Context) Health {
	var health Health
	h, err := l.load(ctx, history.Scope{All: true})
	if err == nil {
		err = h.View(func(tx *bolt.Tx) error {
			health = l.checkBeside(tx, h.Log())
			return nil
		})
	}
	if err != nil {
		_, signers := l.keyring().Signers()
		health.Faults = []error{err, signers}
		if l.config.Journal != "" {
			health.Faults = append(health.Faults, l.store().Journal.CheckAlone())
		}
	}
	health.Faults = slices.DeleteFunc(health.Faults, func(err error) bool { return err == nil })
	return health
}

// checkBeside checks what a replay of the whole log leaves unread.
func (l *Ledger) checkBeside(tx *bolt.Tx, log *signedlog.Log) Health {
	indexed := bucket.Exists(tx, index.Bucket)
	health := Health{Records: log.Size(), Journaled: l.config.Journal != "" && (indexed || signedlog.HasJournal(tx))}
	// Without its signers, a sound key would be taken for a stranger's.
	health.Faults = []error{cmp.Or(log.CheckSigners(), log.CheckKey())}
	if health.Journaled {
		health.Faults = append(health.Faults, log.CheckJournal(tx), log.CheckHeadFile())
	}
	if health.Journaled && !indexed {
		health.Faults = append(health.Faults, problem.Broken(Forged, "the index is gone"))
	}
	if count := notes.In(tx).Damaged(); count > 0 {
		detail := fmt.Sprintf("the notes on files fail %d of their checksums", count)
		health.Faults = append(health.Faults, problem.Broken(Corrupt, detail))
	}
	return health
}

// RebuildFrom fills an empty ledger with every signed record of a damaged one, and with those of its notes
// that are sound. It copies no private key, and needs none.
//
// The old database is never opened: salvage calls found with each entry that can still be read of it.
func (l *Ledger) RebuildFrom(ctx context.Context, old *Ledger,
	salvage func(found func(bucket string, key, value []byte)) error,
) error {
	return history.Rebuild(ctx, l.store(), old.store(), salvage)
}
