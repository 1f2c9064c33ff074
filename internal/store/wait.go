package store

import (
	"context"
	"time"

	"github.com/gofrs/flock"
)

// patience is how long a lock is waited for in silence. Not even a cancelled
// command gives up sooner, so it can still store what it has done.
const patience = time.Second

// A Wait says what becomes of a wait for a lock that lasts more than a second.
// The zero value waits in silence for as long as it takes.
type Wait struct {
	// Context ends the wait with its error.
	Context context.Context
	// Notify is told when the wait has lasted a second, and again when it is over.
	Notify func(waiting bool)
}

// Lock takes an exclusive lock on the file at path, which is made if need be.
// Closing the lock frees it.
func (w Wait) Lock(path string) (*flock.Flock, error) {
	lock := flock.New(path)
	return lock, w.take(lock, lock.TryLock, lock.Lock)
}

func (w Wait) sharedLock(path string) (*flock.Flock, error) {
	lock := flock.New(path)
	return lock, w.take(lock, lock.TryRLock, lock.RLock)
}

// take blocks in the system's own queue, since a waiter that polls can starve.
// After an error the caller must not touch the lock.
func (w Wait) take(lock *flock.Flock, try func() (bool, error), block func() error) error {
	if got, err := try(); got || err != nil {
		return err
	}
	taken := make(chan error, 1)
	go func() { taken <- block() }()
	select {
	case err := <-taken:
		return err
	case <-time.After(patience):
	}
	w.notify(true)
	defer w.notify(false)
	select {
	case err := <-taken:
		return err
	case <-w.context().Done():
		// The system call cannot be interrupted, so the lock is freed when it comes.
		go func() {
			if err := <-taken; err == nil {
				_ = lock.Close()
			}
		}()
		return w.context().Err()
	}
}

func (w Wait) context() context.Context {
	if w.Context == nil {
		return context.Background()
	}
	return w.Context
}

func (w Wait) notify(waiting bool) {
	if w.Notify != nil {
		w.Notify(waiting)
	}
}
