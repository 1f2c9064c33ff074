//go:build !unix

package store

import "os"

// abandon lets go of a file that bbolt has locked and mapped.
func abandon(file *os.File) { _ = file.Close() }
