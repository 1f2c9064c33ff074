package drafts

import (
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/desk"
)

// A Keeper keeps one draft up to date, on a goroutine of its own. Its methods are
// called on the window's goroutine. A nil Keeper keeps nothing.
type Keeper struct {
	folder, extension string
	draft             *Draft // nil while nothing is unsaved

	next            chan func(io.Writer) error // holds at most the latest; nil removes the draft
	closing, closed chan struct{}
}

// Start returns a keeper, which takes over inherited unless that is nil.
func Start(d *desk.Desk, extension string, inherited *Draft) *Keeper {
	k := &Keeper{
		folder: Folder(d), extension: extension, draft: inherited,
		next: make(chan func(io.Writer) error, 1), closing: make(chan struct{}), closed: make(chan struct{}),
	}
	do := d.Do
	go func() {
		const rest = 500 * time.Millisecond // so that a run of edits costs few writes
		defer close(k.closed)
		for write := range k.next {
			if err := k.store(write); err != nil {
				do(func() { d.Status("No draft could be kept, so save your work: " + err.Error()) })
			}
			select {
			case <-time.After(rest):
			case <-k.closing:
			}
		}
		k.draft.Release()
	}()
	return k
}

// Keep asks for the draft to hold what write gives, on another goroutine. It never waits.
func (k *Keeper) Keep(write func(io.Writer) error) {
	if k == nil {
		return
	}
	select {
	case <-k.next:
	default:
	}
	k.next <- write
}

// Remove asks for the draft to go. It never waits.
func (k *Keeper) Remove() { k.Keep(nil) }

// Close returns once the last request has been carried out.
func (k *Keeper) Close() {
	if k != nil {
		close(k.next)
		close(k.closing)
		<-k.closed
	}
}

func (k *Keeper) store(write func(io.Writer) error) (err error) {
	if write == nil {
		if k.draft != nil {
			err, k.draft = k.draft.remove(), nil
		}
		return err
	}
	if k.draft == nil {
		if err := os.MkdirAll(k.folder, 0o700); err != nil {
			return err
		}
		// The time puts drafts in order, and the rest keeps windows apart.
		name := time.Now().UTC().Format("20060102-150405-") + rand.Text() + k.extension
		if k.draft, err = claim(filepath.Join(k.folder, name)); k.draft == nil {
			return err
		}
	}
	return files.Save(files.Host{}, k.draft.path, files.SaveOptions{Overwrite: true, Private: true}, write)
}
