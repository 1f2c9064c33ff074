//go:build !linux && !darwin

package workspace

import "errors"

// exchange fails, since this system cannot make two folders trade names in one step.
func exchange(_, _ string) error { return errors.ErrUnsupported }
