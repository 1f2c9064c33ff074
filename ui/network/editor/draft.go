package editor

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

// A draft is a file that holds a window's unsaved network. The window keeps it
// locked. The system frees the lock when the program ends in any way, so a draft
// that can be locked is one that was left behind.
type draft struct {
	path string
	lock *flock.Flock
}

// claimDraft locks the draft at path. It returns nil if a window has it.
func claimDraft(path string) (*draft, error) {
	d := &draft{path, flock.New(path + ".lock")}
	if got, err := d.lock.TryLock(); !got {
		return nil, err
	}
	return d, nil
}

// abandonedDraft claims the newest draft in a folder that no window has, if there is one.
func abandonedDraft(folder string) *draft {
	entries, _ := os.ReadDir(folder) // there is no folder until the first edit
	for _, entry := range slices.Backward(entries) {
		if filepath.Ext(entry.Name()) != nativeExtension {
			continue
		}
		if d, _ := claimDraft(filepath.Join(folder, entry.Name())); d != nil {
			if _, err := os.Stat(d.path); err == nil {
				return d
			}
			_ = d.remove() // its window has just saved
		}
	}
	return nil
}

// release leaves the draft for the next start. A nil draft has nothing to release.
func (d *draft) release() {
	if d != nil {
		_ = d.lock.Close()
	}
}

func (d *draft) remove() error {
	err := os.Remove(d.path)
	d.release()
	_ = os.Remove(d.lock.Path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// drafter keeps a draft up to date, on a goroutine of its own.
type drafter struct {
	folder string
	draft  *draft // nil while nothing is unsaved

	next            chan *topology.Graph // holds at most the latest
	closing, closed chan struct{}
}

// newDrafter starts a drafter, which takes over inherited unless that is nil.
// failed is called on the drafter's goroutine.
func newDrafter(folder string, inherited *draft, failed func(error)) *drafter {
	d := &drafter{folder: folder, draft: inherited, next: make(chan *topology.Graph, 1), closing: make(chan struct{}), closed: make(chan struct{})}
	go func() {
		const rest = 500 * time.Millisecond // so that a run of edits costs few writes
		defer close(d.closed)
		for g := range d.next {
			if err := d.write(g); err != nil {
				failed(err)
			}
			select {
			case <-time.After(rest):
			case <-d.closing:
			}
		}
		d.draft.release()
	}()
	return d
}

// keep asks for the draft to hold g, or to be removed if g is nil. It never
// waits. A nil drafter keeps nothing.
func (d *drafter) keep(g *topology.Graph) {
	if d == nil {
		return
	}
	select {
	case <-d.next:
	default:
	}
	d.next <- g
}

// close returns once the last request has been carried out.
func (d *drafter) close() {
	if d != nil {
		close(d.next)
		close(d.closing)
		<-d.closed
	}
}

func (d *drafter) write(g *topology.Graph) (err error) {
	if g == nil {
		if d.draft != nil {
			err, d.draft = d.draft.remove(), nil
		}
		return err
	}
	if d.draft == nil {
		if err := os.MkdirAll(d.folder, 0o700); err != nil {
			return err
		}
		// The time puts drafts in order, and the rest keeps windows apart.
		name := time.Now().UTC().Format("20060102-150405-") + rand.Text() + nativeExtension
		if d.draft, err = claimDraft(filepath.Join(d.folder, name)); d.draft == nil {
			return err
		}
	}
	return files.Save(files.Host{}, d.draft.path, files.SaveOptions{Overwrite: true, Private: true}, func(w io.Writer) error {
		return format.Write(nativeExtension, w, g)
	})
}
