//go:build linux

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
)

// repairRow fills an empty copy of a recorded folder. The peer leaves its files to be written out later, and we do not.
func repairRow(b *bench, folder string, files int) {
	b.once(b.program(), "dna", "record", folder)
	ours := b.median(func() sample {
		b.clear("copy")
		check(os.Mkdir(filepath.Join(b.dir, "copy"), 0o755))
		b.once(b.program(), "dna", "replica", folder, "copy")
		b.once("sync")
		return b.once(b.ours("dna", "repair", "copy")...)
	})
	if got := len(answer[struct{ Repaired []struct{} }](ours).Repaired); got != files {
		log.Panicf("%d files were repaired, not %d", got, files)
	}
	b.once(b.program(), "dna", "replica", folder, "copy", "--forget")
	theirs := b.median(func() sample {
		b.clear("copy")
		b.once("sync")
		return b.once("sh", "-c", `cp -r "$1" copy && "$2" -W ignore -m bagit --quiet --processes "$3" --sha256 copy`,
			"sh", folder, filepath.Join(b.top, "bin", "bagit", "bin", "python"), strconv.Itoa(runtime.NumCPU()))
	})
	b.clear("copy")
	ratio := times(ours.wall, theirs.wall)
	row{
		job: fmt.Sprintf("`dna repair`, %s small files", thousands(files)), ours: short(ours.wall), memory: ours.memory,
		peer: "`cp -r`, then bagit on all cores " + short(theirs.wall), ratio: ratio, target: "2×", met: ratio >= 2,
	}.print()
}
