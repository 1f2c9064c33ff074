package prov

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/provenance"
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
	python := testenv.Python(t, "prov")
	first, other := &provenance.Version{Sum: provenance.Hash{1}, Name: "a"}, &provenance.Version{Sum: provenance.Hash{2}, Name: "b c"}
	edit := &provenance.Version{Sum: provenance.Hash{3}, Name: "a", Parents: []*provenance.Version{first}, Metadata: provenance.Metadata{Why: `"<fix>"`}}
	merge := &provenance.Version{Sum: provenance.Hash{4}, Name: "m", Parents: []*provenance.Version{edit, other}, Metadata: provenance.Metadata{Why: "caf\xe9"}}
	var doc bytes.Buffer
	versions, err := Write(t.Context(), &doc, []*provenance.Version{merge, other})
	if err != nil || versions != 4 {
		t.Fatalf("%d versions, %v", versions, err)
	}
	read := exec.CommandContext(t.Context(), python, "-c", listDerivations)
	read.Stdin = &doc
	out, err := read.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if want := `a("<fix>")<a() m(caf%E9)<a("<fix>") m(caf%E9)<b c()` + "\n4 4 1 3 4\n4\n"; string(out) != want {
		t.Errorf("got:\n%swant:\n%s", out, want)
	}
}
