//go:build !unix

package mend

import (
	"io/fs"
	"os"
)

func copyOwner(*os.File, fs.FileInfo) {}
