//go:build linux

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"
)

// largeArchiveRows are about archives in folders of 1,000.
func largeArchiveRows(b *bench) {
	const half, perFolder = 100_000, 1000
	b.clear("workspace")
	few := b.oneFileJobs("archive/few", 400, perFolder)
	b.clear("archive")
	b.clear("workspace")
	b.smallFiles("archive/first", half, perFolder)
	time.Sleep(2 * time.Second) // a file that is recorded sooner after its writing is read once more
	b.once(b.program(), "dna", "record", "archive/first")
	nothingNew(b, "archive/first", half)
	verifyBesideSums(b, "archive/first", half)
	for i, job := range b.oneFileJobs("archive/second", half, perFolder) {
		slower, larger := times(few[i].wall, job.wall), float64(job.memory)/float64(few[i].memory)
		row{
			job:  fmt.Sprintf("%s one file among %s", job.name, thousands(2*half)),
			ours: short(job.wall), memory: job.memory,
			peer: fmt.Sprintf("the same among 400, %s and %d MB", short(few[i].wall), few[i].memory/1e6), ratio: 1 / slower,
			target: "3 times the time and memory", met: slower <= 3 && larger <= 3,
		}.print()
	}
	b.clear("archive")
}

// oneFileJobs adds so many files to the archive, and times the commands on one of them.
func (b *bench) oneFileJobs(dir string, files, perFolder int) []fileJob {
	b.smallFiles(dir, files, perFolder)
	b.once(b.program(), "dna", "record", dir)
	file := filepath.Join(dir, "0", "7.csv")
	return []fileJob{
		b.timeDNA("`dna log` of", "log", file),
		b.timeDNA("`dna verify` of", "verify", file),
		{"`dna record` of an edit to", b.median(func() sample {
			path := filepath.Join(b.dir, file)
			check(os.WriteFile(path, append(must(os.ReadFile(path)), "one more line\n"...), 0o644))
			return b.once(b.program(), "dna", "record", file)
		})},
	}
}

func nothingNew(b *bench, dir string, files int) {
	defer b.clear("git")
	// Git's status reads no content, so its objects need not be written.
	const commit = `export GIT_DIR=$PWD/git GIT_WORK_TREE=$PWD/$0 && cd "$0" && git init --quiet &&
		git ls-files --others | git update-index --add --info-only --stdin && tree=$(git write-tree --missing-ok) &&
		git update-ref HEAD "$(git -c user.name=bench -c user.email=bench@example.org commit-tree -m all "$tree")"`
	b.once("sh", "-c", commit, dir)
	status := []string{"git", "--git-dir=git", "--work-tree=" + dir, "status", "--porcelain"}
	ours, theirs := b.typical(b.ours("dna", "record", dir)...), b.typical(status...)
	if got := answer[struct{ Unchanged int }](ours).Unchanged; got != files || len(theirs.out) > 0 {
		log.Panicf("%d files are unchanged, and Git says %.200q", got, theirs.out)
	}
	ratio := times(ours.wall, theirs.wall)
	row{
		job:  fmt.Sprintf("`dna record` with nothing new, %s small files", thousands(files)),
		ours: fmt.Sprintf("%s; %s CPU", short(ours.wall), short(ours.cpu)), memory: ours.memory,
		peer:  fmt.Sprintf("`git status` %s; %s CPU", short(theirs.wall), short(theirs.cpu)),
		ratio: ratio, target: "0.7×", met: ratio >= 0.7,
	}.print()
}

func verifyBesideSums(b *bench, dir string, files int) {
	b.once("sh", "-c", `find "$0" -type f -exec sha256sum {} + >sums`, dir)
	ours, theirs := b.typical(b.ours("dna", "verify", dir)...), b.typical("sha256sum", "--quiet", "-c", "sums")
	ratio := times(ours.cpu, theirs.cpu)
	row{
		job:  fmt.Sprintf("`dna verify`, %s small files", thousands(files)),
		ours: fmt.Sprintf("%s CPU; %s by the clock", short(ours.cpu), short(ours.wall)), memory: ours.memory,
		peer: "`sha256sum -c` " + short(theirs.cpu) + " CPU", ratio: ratio, target: "1× in CPU time", met: ratio >= 1,
	}.print()
}
