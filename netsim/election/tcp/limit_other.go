//go:build !unix

package tcp

import "math"

// fileLimit is unbounded where a process has no such setting.
func fileLimit() (uint64, error) { return math.MaxUint64, nil }
