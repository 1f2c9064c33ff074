// Package assets holds what is built into the program: its version, icon,
// lessons and sample topologies.
package assets

import (
	"embed"
	"io/fs"
)

// Version is the program's version. FyneApp.toml states the same one.
const Version = "0.2.0"

//go:embed icon.png
var icon []byte

// Icon returns the application's icon as a PNG file.
func Icon() []byte { return icon }

//go:embed lessons
var lessons embed.FS

// Lessons returns the folder of lessons, one scenario file each.
func Lessons() fs.FS {
	folder, _ := fs.Sub(lessons, "lessons") // it fails only on an invalid name
	return folder
}
