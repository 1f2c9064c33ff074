//go:build linux

package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

func fileRows(b *bench) {
	const few, many = 20_000, 200_000
	b.smallFiles("few", few, 100)
	record, verify := b.recordAndVerify("few", few)
	filePeers(b, record, verify, thousands(few)+" small files")
	repairRow(b, "few", few)
	fewJobs := b.folderJobs("few")
	sidecarRows(b, "few", few)
	bagRows(b, "few", few)
	b.clear("few")

	b.smallFiles("many", many, 100)
	recordMany, verifyMany := b.recordAndVerify("many", many)
	for _, job := range []struct {
		name      string
		few, many sample
	}{{"record", record, recordMany}, {"verify", verify, verifyMany}} {
		growth := times(job.few.wall, job.many.wall)
		row{
			job:  fmt.Sprintf("`dna %s`, %s small files", job.name, thousands(many)),
			ours: fmt.Sprintf("%s; %.1f times as long as %s", short(job.many.wall), growth, thousands(few)), memory: job.many.memory,
			target: "about 10 times (12 at most)", met: growth <= 12,
		}.print()
	}
	printGrowth(fewJobs, b.folderJobs("many"), thousands(many)+" small files")
	b.clear("many")
	largeArchiveRows(b)
	largeFile(b)
	editRows(b)
	chainRows(b)
}

func (b *bench) clear(name string) { check(os.RemoveAll(filepath.Join(b.dir, name))) }

// smallFiles writes tables of up to 200 lines. Folders whose names differ in length get other contents.
func (b *bench) smallFiles(name string, count, perFolder int) {
	random := rand.New(rand.NewPCG(7, uint64(len(name))))
	var text []byte
	for i := range count {
		dir := filepath.Join(b.dir, name, strconv.Itoa(i/perFolder))
		check(os.MkdirAll(dir, 0o755))
		text = text[:0]
		for line := range 1 + random.IntN(200) {
			text = fmt.Appendf(text, "%d,%d,%x,%d\n", i, line, random.Uint64(), random.Uint32())
		}
		check(os.WriteFile(filepath.Join(dir, strconv.Itoa(i)+".csv"), text, 0o644))
	}
	b.once("sync") // or the first commit would wait for these files
}

// recordAndVerify times a first recording, and then a check of it.
func (b *bench) recordAndVerify(path string, files int) (record, verify sample) {
	record = b.median(func() sample {
		b.clear("workspace")
		return b.once(b.program(), "dna", "record", path)
	})
	verify = b.typical(b.ours("dna", "verify", path)...)
	if got := answer[struct{ Intact int }](verify).Intact; got != files {
		log.Panicf("%d files are intact, not %d", got, files)
	}
	return record, verify
}

func filePeers(b *bench, record, verify sample, input string) {
	against := func(job string, ours sample, peer string, theirs sample, target float64) {
		r := row{
			job: fmt.Sprintf("`dna %s`, %s", job, input), ours: short(ours.wall), memory: ours.memory,
			peer: peer + " " + short(theirs.wall), ratio: times(ours.wall, theirs.wall),
		}
		if target > 0 {
			r.target, r.met = fmt.Sprintf("%g×", target), r.ratio >= target
		}
		r.print()
	}
	bagit := b.bagit()
	bagged := b.median(func() sample {
		b.clear("bag")
		b.once("cp", "-al", "few", "bag") // bagit moves what it bags
		return b.once(append(bagit, "--sha256", "bag")...)
	})
	against("record", record, "bagit on all cores", bagged, 2)
	validated := b.typical(append(bagit, "--validate", "bag")...)
	against("verify", verify, "bagit on all cores", validated, 3)
	against("verify --against", b.typical(b.ours("dna", "verify", "bag", "--against", "bag")...), "bagit on all cores, on its own bag", validated, 0)
	b.clear("bag")

	hashdeep := []string{"hashdeep", "-c", "sha256", "-r", "-l"}
	listed := b.typical(append(hashdeep, "few")...)
	check(os.WriteFile(filepath.Join(b.dir, "known"), listed.out, 0o644))
	against("record", record, "hashdeep", listed, 0)
	against("verify", verify, "hashdeep", b.typical(append(hashdeep, "-a", "-k", "known", "few")...), 0)
}

func largeFile(b *bench) {
	b.once("sh", "-c", "openssl rand -out large 1073741824 && sync")
	defer b.clear("large")
	record, verify := b.recordAndVerify("large", 1)
	limit := b.typical("openssl", "dgst", "-sha256", "large").wall
	for i, s := range []sample{record, verify} {
		row{
			job: fmt.Sprintf("`dna %s`, one file of 1 GiB", []string{"record", "verify"}[i]), ours: short(s.wall), memory: s.memory,
			peer: "`openssl dgst -sha256` " + short(limit), ratio: times(s.wall, limit),
			target: "within 1.1× of its time; 100 MB", met: s.wall <= limit+limit/10 && s.memory <= 100e6,
		}.print()
	}
	appended := b.median(func() sample {
		b.once("sh", "-c", "echo more >>large")
		return b.once(b.program(), "dna", "record", "large")
	})
	row{job: "`dna record`, the same file with bytes appended", ours: short(appended.wall), memory: appended.memory}.print()
}
