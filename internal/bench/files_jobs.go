//go:build linux

package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance"
)

// A fileJob is a dna command that has no peer, timed on one input.
type fileJob struct {
	name string
	sample
}

// timeDNA times a dna command, without the file or folder "out" that it may write.
func (b *bench) timeDNA(name string, args ...string) fileJob {
	return fileJob{name, b.median(func() sample {
		b.clear("out")
		return b.once(slices.Concat([]string{b.program(), "dna"}, args)...)
	})}
}

// printGrowth prints jobs on a large input, each beside itself on a tenth of that.
func printGrowth(small, large []fileJob, input string) {
	for i, job := range large {
		row{
			job:  job.name + ", " + input,
			ours: fmt.Sprintf("%s; %s for a tenth", short(job.wall), short(small[i].wall)), memory: job.memory,
		}.print()
	}
}

// folderJobs times what is done with a folder of [bench.smallFiles] once it is recorded.
func (b *bench) folderJobs(dir string) []fileJob {
	b.once(b.program(), "dna", "export", dir, "--format=sha256sum", "--out=sums", "--force")
	return []fileJob{
		b.timeDNA("`dna audit`", "audit", dir),
		b.timeDNA("`dna export --format sha256sum`", "export", dir, "--format=sha256sum", "--out=out"),
		b.timeDNA("`dna export --format prov`", "export", dir, "--format=prov", "--out=out"),
		b.timeDNA("`dna verify --against` a list", "verify", dir, "--against=sums"),
	}
}

func sidecarRows(b *bench, dir string, files int) {
	defer b.clear("out")
	written := b.timeDNA("`dna export --format sidecar`", "export", dir, "--format=sidecar", "--out=out")
	checked := fileJob{"`dna verify --sidecar`", b.typical(b.program(), "dna", "verify", dir, "--sidecar=out")}
	for _, job := range []fileJob{written, checked} {
		row{job: fmt.Sprintf("%s, %s small files", job.name, thousands(files)), ours: short(job.wall), memory: job.memory}.print()
	}
}

func editRows(b *bench) {
	const lines = 1_000_000
	printGrowth(b.editJobs(lines/10), b.editJobs(lines), thousands(lines)+" lines")
}

// editJobs times the recording of a text in which every hundredth line was
// replaced, so that the diff must go through all of it.
func (b *bench) editJobs(lines int) (jobs []fileJob) {
	defer b.clear("text")
	for _, text := range []struct {
		name     string
		distinct uint64
	}{{"unique lines", 1 << 62}, {"10 lines that repeat", 10}} {
		record := func(edited bool) sample {
			random := rand.New(rand.NewPCG(8, 8))
			var content []byte
			for i := range lines {
				if content = strconv.AppendUint(content, random.Uint64N(text.distinct), 10); edited && i%100 == 50 {
					content = append(content, " edited"...)
				}
				content = append(content, '\n')
			}
			check(os.WriteFile(filepath.Join(b.dir, "text"), content, 0o644))
			return b.once(b.ours("dna", "record", "text")...)
		}
		edit := b.median(func() sample {
			b.clear("workspace")
			record(false)
			return record(true)
		})
		if got := answer[struct{ Recorded []struct{ CVersion string } }](edit).Recorded[0].CVersion; got != "05" {
			log.Panicf("the edit of %s has the version %s, not 05", text.name, got)
		}
		jobs = append(jobs, fileJob{"`dna record` of an edit to a text of " + text.name, edit})
	}
	return jobs
}

func chainRows(b *bench) {
	const versions = 4_000
	for _, scheme := range []provenance.Scheme{provenance.Signed, provenance.Paper} {
		printGrowth(b.chainJobs(scheme, versions/10), b.chainJobs(scheme, versions), fmt.Sprintf("a %s chain of %s versions", scheme, thousands(versions)))
	}
}

func (b *bench) chainJobs(scheme provenance.Scheme, versions int) []fileJob {
	b.recordChain(scheme, versions)
	jobs := []fileJob{
		b.timeDNA("`dna verify`", "verify", "chain", "--scheme="+string(scheme)),
		b.timeDNA("`dna lineage`", "lineage", "first", "chain"),
	}
	if scheme == provenance.Paper {
		return jobs
	}
	jobs = append(jobs, b.timeDNA("`dna log`", "log", "chain"), b.timeDNA("`dna export --format sidecar`", "export", "chain", "--format=sidecar", "--out=out"))
	b.once(b.program(), "dna", "key", "--out=key", "--force")
	return append(jobs, fileJob{"`dna import`", b.median(func() sample {
		b.clear("workspace")
		return b.once(b.program(), "dna", "import", "out", "chain", "--trust=key")
	})})
}

// recordChain starts a workspace in which "chain" is that many versions on from
// "first". It uses the library and syncs nothing, or it would take minutes.
func (b *bench) recordChain(scheme provenance.Scheme, versions int) {
	b.clear("workspace")
	b.once("sh", "-c", "echo first | tee first >chain")
	b.once(b.program(), "dna", "record", "first", "--scheme="+string(scheme))
	b.once(b.program(), "dna", "record", "chain", "--from=first")
	workspace, path := filepath.Join(b.dir, "workspace"), filepath.Join(b.dir, "chain")
	db := must(bolt.Open(filepath.Join(workspace, "trustbench.db"), 0o600, &bolt.Options{NoSync: true}))
	defer db.Close()
	ledger := provenance.Open(provenance.Config{DB: db, Keys: firstHeadOnly{provenance.KeyFolder(workspace)}})
	for i := range versions - 2 {
		options := provenance.RecordOptions{Metadata: provenance.Metadata{Why: "step " + strconv.Itoa(i)}}
		must(ledger.Record(context.Background(), []string{path}, options))
	}
}

// firstHeadOnly skips the synced copy of each new head. An older one is still valid.
type firstHeadOnly struct{ provenance.KeyFolder }

func (firstHeadOnly) WriteFile(string, []byte) error { return nil }
