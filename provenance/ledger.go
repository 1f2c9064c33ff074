package provenance

import (
	"context"
	"crypto/rand"
	"io"
	"time"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// Config is what a [Ledger] works with. DB and Keys are required.
type Config struct {
	DB   Database
	Keys KeyStore

	Files FileSystem       // this machine's if nil
	Now   func() time.Time // time.Now if nil
	Rand  io.Reader        // for keys and ids; crypto/rand if nil
	// Workspace is the resolved path of the folder that holds DB and Keys, if
	// Files can see it. It is never tracked.
	Workspace string
	// Journal is the path of a file that gets a second copy of every signed record, if it is not empty.
	Journal string
}

// A Ledger records and checks versions. It is safe for concurrent use, and any number
// of ledgers may share a database. Each call reads the records that it needs afresh.
type Ledger struct{ config Config }

// Open returns the ledger in config.DB. It reads and writes nothing yet.
func Open(config Config) *Ledger {
	if config.Files == nil {
		config.Files = files.Host{}
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Rand == nil {
		config.Rand = rand.Reader
	}
	return &Ledger{config}
}

func (l *Ledger) keyring() signedlog.Keyring {
	return signedlog.Keyring{Store: l.config.Keys, Rand: l.config.Rand}
}

func (l *Ledger) store() history.Store {
	return history.Store{
		DB: l.config.DB, Keys: l.keyring(), Journal: signedlog.Journal(l.config.Journal), Now: l.config.Now,
	}
}

func (l *Ledger) load(ctx context.Context, scope history.Scope) (*history.History, error) {
	return history.Load(ctx, l.store(), scope)
}

// browse shows look the history of a scope.
func (l *Ledger) browse(ctx context.Context, scope history.Scope, look func(*history.History) error) error {
	h, err := l.load(ctx, scope)
	if err != nil {
		return err
	}
	return look(h)
}

// change commits one batch to the history of a scope.
func (l *Ledger) change(
	ctx context.Context, scope history.Scope, fill func(*history.History, *history.Batch) error,
) error {
	return l.browse(ctx, scope, func(h *history.History) error {
		if err := h.Commit(func(b *history.Batch) error { return fill(h, b) }); err != nil {
			return err
		}
		return h.KeepHead()
	})
}
