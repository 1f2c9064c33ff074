//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strconv"
)

// bagit returns the command that runs bagit.py on all cores.
func (b *bench) bagit() []string {
	python := filepath.Join(b.top, "bin", "bagit", "bin", "python")
	return []string{python, "-W", "ignore", "-m", "bagit", "--quiet", "--processes", strconv.Itoa(runtime.NumCPU())}
}

// bagRows times a recorded folder's way into a bag, and out of that at a partner's.
func bagRows(b *bench, folder string, files int) {
	defer func() {
		for _, name := range []string{"bag", "copy", "partner", "key.pub"} {
			b.clear(name)
		}
	}()
	afresh := func(made []string, run func() sample) sample {
		return b.median(func() sample {
			for _, name := range made {
				b.clear(name)
			}
			b.once("sync")
			return run()
		})
	}
	against := func(job string, ours sample, from, flag string) {
		theirs := afresh([]string{"copy"}, func() sample {
			copied := b.once("cp", "-r", from, "copy")
			both := b.once(append(b.bagit(), flag, "copy")...)
			both.wall += copied.wall
			return both
		})
		ratio := times(ours.wall, theirs.wall)
		row{
			job:  fmt.Sprintf("`dna %s`, %s small files", job, thousands(files)),
			ours: short(ours.wall), memory: ours.memory,
			peer: fmt.Sprintf("`cp -r`, then `bagit %s` on all cores %s", flag, short(theirs.wall)), ratio: ratio,
			target: "2×", met: ratio >= 2,
		}.print()
	}
	b.once(b.ours("dna", "key", "--out", "key.pub", "--force")...)
	against("export --format bag", afresh([]string{"bag"}, func() sample {
		return b.once(b.program(), "dna", "export", folder, "--format", "bag", "--out", "bag")
	}), folder, "--sha256")
	against("import BAG", afresh([]string{"copy", "partner"}, func() sample {
		return b.once(b.program(), "--workspace", "partner", "dna", "import", "bag", "copy", "--trust", "key.pub")
	}), "bag", "--validate")
}
