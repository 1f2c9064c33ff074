package files

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// line joins the words of a command, its flags, and the arguments that must stay values.
func line(words string, flags []string, args ...string) []string {
	return slices.Concat(strings.Fields(words), flags, []string{"--"}, args)
}

func (t *Tab) fileField(label, value string) *field {
	return &field{label: label, value: value, choose: t.chooseFile}
}

func (t *Tab) folderField(label, value string) *field {
	return &field{label: label, value: value, choose: t.chooseFolder}
}

func (t *Tab) recordedField(label, value string) *field {
	return &field{label: label, value: value, choose: t.chooseRecorded}
}

func (t *Tab) askForSidecar() {
	subject := t.model.subject()
	file, sidecar, key := t.fileField("File", subject), t.fileField("Sidecar", t.likelySidecar(subject)), t.fileField("Signer's key", t.drafts.believed)
	if t.isFolder(subject) {
		file, sidecar = t.folderField("Folder", subject), t.folderField("Folder of sidecars", sidecar.value)
	}
	key.optional, key.hint = true, "Only if you do not trust the signer already"
	t.ask(form{
		title: "Verify against a sidecar", verb: "Verify", fields: []*field{file, sidecar, key},
		about: "A sidecar carries a file's whole signed ancestry. The file need not be recorded here.",
		submit: func() {
			t.run(t.model.command("verify", []string{file.value}, slices.Concat(sidecar.flag("sidecar"), key.flag("trust"))...))
		},
	})
}

// sidecarSuffix ends the name of a file's sidecar, or of a folder's folder of them.
func (t *Tab) sidecarSuffix(path string) string {
	if t.isFolder(path) {
		return ".sidecars"
	}
	return provenance.SidecarSuffix
}

// likelySidecar looks for one of path's name: beside it, and in or beside the
// last one that was used. Failing that it returns the last, if that is of the right kind.
func (t *Tab) likelySidecar(path string) string {
	last, own := t.drafts.sidecar, path+t.sidecarSuffix(path)
	for _, place := range []string{own, filepath.Join(last, relativeTo(t.model.root(), own)), filepath.Join(filepath.Dir(last), filepath.Base(own))} {
		if _, err := t.desk.Env.Files.Lstat(place); err == nil {
			return place
		}
	}
	if t.isFolder(last) != t.isFolder(path) {
		return ""
	}
	return last
}

func (t *Tab) askForReceipt() {
	path, receipt := t.recordedField("File or folder", t.model.scope[0]), t.fileField("Receipt", t.drafts.receipt)
	t.ask(form{
		title: "Verify against a receipt", verb: "Verify", fields: []*field{path, receipt},
		about:  "A receipt that was kept elsewhere shows whether the history before it has been rolled back or rewritten.",
		submit: func() { t.run(t.model.command("verify", []string{path.value}, receipt.flag("receipt")...)) },
	})
}

func (t *Tab) askForList() {
	folder, list := t.folderField("Folder", t.model.root()), t.fileField("List", t.drafts.list)
	list.hint = "Such as SHA256SUMS"
	t.ask(form{
		title: "Verify against a partner's list", verb: "Verify", fields: []*field{folder, list},
		about:  "Checks a folder against a list from md5sum, sha256sum or sha512sum.",
		submit: func() { t.run(line("dna verify", list.flag("against"), folder.value)) },
	})
}

// askForBag needs no form, since a bag holds both the files and their list.
func (t *Tab) askForBag() { t.chooseFolder(t.verifyBag) }

func (t *Tab) verifyBag(bag string) { t.run(line("dna verify", []string{"--against=" + bag}, bag)) }

func (t *Tab) askWhatIsDue() {
	age := &field{label: "Older than", hint: "Such as 720h for 30 days", value: "720h", check: checkAge}
	t.ask(form{
		title: "Verify only what is due", verb: "Verify", fields: []*field{age},
		about:  "Passes over files that were found intact within this time, which also resumes a pass that was stopped.",
		submit: func() { t.run(t.model.command("verify", t.model.scope, age.flag("older-than")...)) },
	})
}

func checkAge(text string) error {
	if age, err := time.ParseDuration(text); err != nil || age < 0 {
		return errors.New("write hours or minutes, as in 720h or 30m")
	}
	return nil
}

func (t *Tab) audit() { t.run(line("dna audit", nil, t.model.subject())) }

// testLineage needs no form if two objects are ticked.
func (t *Tab) testLineage() {
	if pair := pathsOf(t.model.picked()); len(pair) == 2 {
		t.run(line("dna lineage", nil, pair...))
		return
	}
	t.askForLineage()
}

func (t *Tab) askForLineage() {
	a, b := t.recordedField("First", t.model.subject()), t.recordedField("Second", t.drafts.second)
	if pair := pathsOf(t.model.picked()); len(pair) == 2 {
		a.value, b.value = pair[0], pair[1]
	} else if a.value == b.value {
		b.value = t.drafts.first
	}
	t.ask(form{
		title: "Test the lineage of two objects", verb: "Test", fields: []*field{a, b},
		about:  "Finds whether one comes from the other, or both from a shared ancestor, along recorded parents.",
		submit: func() { t.run(line("dna lineage", nil, a.value, b.value)) },
	})
}

// askForParents takes the ticked objects as parents, and offers room for one more.
func (t *Tab) askForParents() {
	file := t.fileField("File", t.model.subject())
	parents := slices.DeleteFunc(slices.Clone(t.model.ticked), func(path string) bool { return path == file.value })
	if len(parents) == 0 {
		parents = t.drafts.parents
	}
	fields := []*field{file}
	for i := range max(len(parents), 2) + 1 {
		parent := t.recordedField("Parent "+strconv.Itoa(i+1), "")
		if i < len(parents) {
			parent.value = parents[i]
		}
		if parent.optional = i > 0; parent.optional {
			parent.hint = "Only for a merge"
		}
		fields = append(fields, parent)
	}
	t.ask(form{
		title: "Record with parents", verb: "Record", fields: fields,
		about: "Says what a file was made from. One parent gives the digit of the diff against it; several give 7, a merge.",
		submit: func() {
			var flags []string
			for _, parent := range fields[1:] {
				flags = append(flags, parent.flag("from")...)
			}
			t.run(t.model.command("record", []string{file.value}, flags...))
		},
	})
}

func (t *Tab) askToExtract() {
	file := t.recordedField("File", t.model.subject())
	lines := &field{label: "Lines", hint: "First and last, such as 2-5", value: t.drafts.lines, check: checkLines}
	suggested := t.freeFragmentName(file.value)
	out := &field{label: "New file", value: suggested, choose: func(chosen func(string)) {
		t.chooseFolder(func(folder string) { chosen(filepath.Join(folder, filepath.Base(suggested))) })
	}}
	t.ask(form{
		title: "Extract a fragment", verb: "Extract", fields: []*field{file, lines, out},
		about:  "Writes some lines of a recorded file to a new file, and records that as its child.",
		submit: func() { t.run(line("dna extract", slices.Concat(lines.flag("lines"), out.flag("out")), file.value)) },
	})
}

// freeFragmentName returns a path beside source at which there is no file yet.
func (t *Tab) freeFragmentName(source string) string {
	for n, name := 2, "fragment"; ; n, name = n+1, "fragment-"+strconv.Itoa(n) {
		path := filepath.Join(filepath.Dir(source), name+filepath.Ext(source))
		if _, err := t.desk.Env.Files.Lstat(path); err != nil {
			return path
		}
	}
}

func checkLines(text string) error {
	_, err := provenance.ParseLineRange(text)
	return err
}

// askToExport exports the selection as a sidecar, and what is open in any other format.
func (t *Tab) askToExport(format dnacmd.Format, suffix string) {
	path := t.model.root()
	if format == dnacmd.FormatSidecar {
		path = t.model.subject()
		suffix = t.sidecarSuffix(path)
	} else if len(t.model.scope) == 1 {
		path = t.model.scope[0]
	}
	name := baseName(path)
	t.desk.ChooseTarget("Export"+" "+view.Printable(name), name+suffix, func(out string) {
		t.run(line("dna export", []string{"--format=" + string(format), "--out=" + out, "--force"}, path))
	})
}

func (t *Tab) askToImport() {
	file := t.fileField("File", "")
	if o := t.model.selected; o != nil && o.version == nil && !o.isFolder() && !o.isGone() {
		file.value = o.path
	}
	sidecar := t.fileField("Sidecar", t.likelySidecar(file.value))
	t.ask(form{
		title: "Import a partner's file", verb: "Import", fields: []*field{file, sidecar},
		about:  "Checks the file against its sidecar and signs that you received it. Trust its signer first, under Keys.",
		submit: func() { t.run(line("dna import", nil, sidecar.value, file.value)) },
	})
}

func (t *Tab) askToAttach() {
	old := &field{label: "It was at", value: t.model.root(), choose: func(chosen func(string)) {
		t.chooseAmong("Tracked folders", "", t.tracked, chosen)
	}}
	moved := t.folderField("It is now at", "")
	t.ask(form{
		title: "Re-attach a moved folder", verb: "Attach", fields: []*field{old, moved},
		about:  "Lets the history of a tracked folder follow it to its new place.",
		submit: func() { t.run(line("dna attach", nil, old.value, moved.value)) },
	})
}

func (t *Tab) askToTrust() {
	key, name := t.fileField("Public key", t.drafts.key), &field{label: "Name", hint: "What you call this signer", value: t.drafts.signer}
	t.ask(form{
		title: "Trust a signer", verb: "Trust", fields: []*field{key, name},
		about:  "Whatever this key has signed will pass. Compare its fingerprint with the signer by another route.",
		submit: func() { t.run(line("dna trust", name.flag("name"), key.value)) },
	})
}

func (t *Tab) askToShareKey() {
	t.desk.ChooseTarget("Share my public key", "signer.pub", func(out string) {
		t.run([]string{"dna", "key", "--out=" + out, "--force"})
	})
}

func (t *Tab) askToBackUp() {
	name := "trustbench-" + t.desk.Env.Now().Format(time.DateOnly) + ".tar.gz.age"
	t.desk.ChooseTarget("Back up the workspace, with its secret keys", name, func(out string) {
		t.run(line("workspace backup", []string{"--force"}, out))
	})
}

func (t *Tab) askToRestore() {
	backup := t.fileField("Backup", "")
	t.ask(form{
		title: "Restore from a backup", verb: "Restore", fields: []*field{backup},
		about:  "The backup's ledger, keys and trusted signers take the place of yours. Your present workspace is kept beside it.",
		submit: func() { t.run(line("workspace restore", []string{"--force"}, backup.value)) },
	})
}
