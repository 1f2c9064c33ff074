//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// workspaceRows times the jobs that belong to no one lab.
func workspaceRows(b *bench) {
	const files, nodes, students = 200_000, 100_000, 300
	printGrowth(b.backupJobs(files/10), b.backupJobs(files), "a ledger of "+thousands(files)+" files")
	printGrowth(b.reportJobs(nodes/10), b.reportJobs(nodes), thousands(nodes)+" nodes")
	printGrowth(b.markingJobs(students/10), b.markingJobs(students), thousands(students)+" hand-ins")
	s := b.typical(b.program(), "scenario", "run", "all-together", "--report", "out.html", "--force")
	row{job: "`scenario run --report`, the lesson `all-together`", ours: short(s.wall), memory: s.memory}.print()
}

func (b *bench) backupJobs(files int) []fileJob {
	b.clear("workspace")
	b.smallFiles("tracked", files, 100)
	b.once(b.program(), "dna", "record", "tracked")
	b.clear("tracked")
	check(os.Setenv("TRUSTBENCH_PASSPHRASE", "a passphrase for the benchmark"))
	backup := b.typical(b.program(), "workspace", "backup", "backup.tar.gz.age", "--force")
	restore := b.median(func() sample {
		b.clear("workspace")
		return b.once(b.program(), "workspace", "restore", "backup.tar.gz.age")
	})
	b.clear("workspace")
	return []fileJob{{"`workspace backup`", backup}, {"`workspace restore`", restore}}
}

func (b *bench) reportJobs(nodes int) []fileJob {
	text := fmt.Sprintf("inputs = [%[1]q]\n[[step]]\nrun = 'net info %[1]s --profile'\nexpect = { nodes = %d }\n",
		filepath.Base(b.generate("radio", nodes, ".json")), nodes)
	check(os.WriteFile(filepath.Join(b.dir, "profile.toml"), []byte(text), 0o644))
	return []fileJob{{"`scenario run --report` of `net info --profile`", b.typical(b.program(), "scenario", "run", "profile.toml", "--report", "out.html", "--force")}}
}

// markingJobs marks attempts that all differ, so that each needs a process of its own.
func (b *bench) markingJobs(students int) []fileJob {
	const lesson = `[[step]]
task = true
allow = ["rules", "seed"]
run = "net elect sample:rooms --rules paper"
solution = "net elect sample:rooms"
expect.rules = "hardened"
`
	check(os.WriteFile(filepath.Join(b.dir, "lesson.toml"), []byte(lesson), 0o644))
	b.clear("hand-ins")
	check(os.Mkdir(filepath.Join(b.dir, "hand-ins"), 0o755))
	for i := range students {
		b.once(b.program(), "scenario", "answer", "lesson.toml", "--name", fmt.Sprint("Student ", i),
			"--task", fmt.Sprint("1=net elect sample:rooms --seed ", i+2), "--out", fmt.Sprintf("hand-ins/%d.json", i))
	}
	return []fileJob{{"`scenario grade`", b.typical(b.program(), "scenario", "grade", "lesson.toml", "hand-ins")}}
}
