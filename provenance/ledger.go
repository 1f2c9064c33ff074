package provenance

import (
	"context"
	"crypto/rand"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/internal/files"
)

// A Database runs bbolt transactions; a *bolt.DB is one. The ledger keeps them
// short, and reads no tracked file during one.
type Database interface {
	View(func(*bolt.Tx) error) error
	Update(func(*bolt.Tx) error) error
}

// A FileSystem is where the tracked files are. The ledger only reads it. The
// methods behave as their namesakes in package os do.
type FileSystem interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	OpenRoot(name string) (*os.Root, error)
	Stat(name string) (fs.FileInfo, error)
	Lstat(name string) (fs.FileInfo, error)
	// Resolve returns the one clean name under which a path is remembered:
	// absolute, or relative with "." as the top.
	Resolve(name string) (string, error)
}

// A KeyStore holds a few small private files outside the database: the signing
// key, the public keys that are trusted, and the last signed head.
type KeyStore interface {
	// ReadFile gives an error that matches [fs.ErrNotExist] for a file never written.
	ReadFile(name string) ([]byte, error)
	// WriteFile replaces a file atomically and durably.
	WriteFile(name string, content []byte) error
}

// KeyFolder is a [KeyStore] in a folder that exists. Its files have mode 0600.
type KeyFolder string

// ReadFile implements [KeyStore].
func (k KeyFolder) ReadFile(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(string(k), name))
}

// WriteFile implements [KeyStore].
func (k KeyFolder) WriteFile(name string, content []byte) error {
	return files.SaveBytes(files.Host{}, filepath.Join(string(k), name), files.SaveOptions{Overwrite: true, Private: true}, content)
}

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
	// Memory is where the ledger keeps the log between calls; its own if nil.
	Memory *Memory
}

// A Memory holds a replayed log, so that the ledgers that share it read only
// what was added since. The zero value is empty and ready to use.
type Memory struct{ spare atomic.Pointer[history] }

// A Ledger records and checks versions. It is safe for concurrent use, and any
// number of ledgers may share a database. One that is kept remembers the log,
// and reads only what was added since its last call.
type Ledger struct {
	config Config
	// spare is a replayed history that no call is using. A call takes it, and
	// hands it back only if it is still sound.
	spare *atomic.Pointer[history]
}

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
	if config.Memory == nil {
		config.Memory = new(Memory)
	}
	return &Ledger{config: config, spare: &config.Memory.spare}
}

// takeHistory returns the history as it now stands, for the caller's use alone.
func (l *Ledger) takeHistory(ctx context.Context) (*history, error) {
	// The spare one fails to catch up if the workspace was restored meanwhile.
	if h := l.spare.Swap(nil); h != nil && l.catchUp(ctx, h) == nil {
		return h, nil
	}
	return l.replay(ctx)
}

// replay reads and checks every leaf.
func (l *Ledger) replay(ctx context.Context) (*history, error) {
	return l.replayUnder(ctx, l.keyring())
}

func (l *Ledger) catchUp(ctx context.Context, h *history) error {
	return l.config.DB.View(func(tx *bolt.Tx) error { return h.catchUp(ctx, tx, l.keyring()) })
}

func (l *Ledger) keyring() keyring { return keyring{store: l.config.Keys, rand: l.config.Rand} }
