package recorder

import (
	"errors"
	"fmt"
	"path/filepath"
)

// MustFollow returns why the action cannot be played before another, or nil if nothing shows that it cannot.
// A file that the user changed between them is no reason, since each step writes its files as it found them.
func (e Entry) MustFollow(other Entry) error {
	switch {
	case other.Number > e.Number:
		return nil
	case e.used.Request != 0 && e.used.Request == other.stored.Request && other.used.Request != e.used.Request:
		return errors.New("it replays the request which that step sends")
	case e.used.Key != "" && e.used.Key == other.stored.Key:
		return errors.New("it uses the key which that step makes")
	}
	for _, f := range e.before.files {
		if _, written := other.after.find(f.path); written {
			return fmt.Errorf("it reads %s, which that step writes", filepath.Base(f.path))
		}
		if _, read := other.before.find(f.path); !read && other.before.scope.Covers(f.path) {
			return fmt.Errorf("%s did not yet exist at that step, and no step can remove it", filepath.Base(f.path))
		}
	}
	return nil
}
