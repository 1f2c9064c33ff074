package provenance

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

const listDerivations = `
import sys
from prov.model import *
doc = ProvDocument.deserialize(content=sys.stdin.buffer.read().decode(), format="json")
def name(id):
    entity, = doc.get_record(id)
    return "%s(%s)" % (entity.label, "".join(entity.get_attribute("tb:why")))
print(*sorted("%s<%s" % (name(d.args[0]), name(d.args[1])) for d in doc.get_records(ProvDerivation)))
print(*(len(list(doc.get_records(kind))) for kind in (ProvEntity, ProvActivity, ProvAgent, ProvUsage, ProvAssociation)))
print(sum(g.args[2] is not None for g in doc.get_records(ProvGeneration)))
`

func TestPythonReadsTheLineageFromProvJSON(t *testing.T) {
	python := testenv.Tool(t, "/usr/bin/python3")
	if exec.CommandContext(t.Context(), python, "-c", "import prov").Run() != nil {
		t.Skip("python3-prov is not installed")
	}
	s := newSite(t)
	s.write("a", "one\n", "b c", "two\n", "other", "three\n")
	s.recordAll()
	s.write("a", "one\nmore\n", "m", "one\ntwo\n")
	s.record(RecordOptions{Metadata: Metadata{Why: `"<fix>"`}}, "a")
	s.record(RecordOptions{From: []string{"a", "b c"}, Metadata: Metadata{Why: "caf\xe9"}}, "m")
	var doc bytes.Buffer
	versions, err := s.WriteProv(t.Context(), &doc, "m")
	if err != nil || versions != 4 {
		t.Fatalf("%d versions, %v", versions, err)
	}
	read := exec.CommandContext(t.Context(), python, "-c", listDerivations)
	read.Stdin = &doc
	out, err := read.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	s.wantLines(strings.Split(strings.TrimSpace(string(out)), "\n"),
		[]string{`a("<fix>")<a() m(caf%E9)<a("<fix>") m(caf%E9)<b c()`, "4 4 1 3 4", "4"})
}
