//go:build !unix

package files

import "os"

// Windows removes no file that is open, so one that is being written needs no mark.

func claim(*os.File) (release func()) { return func() {} }

func claimed(*os.File) bool { return false }
