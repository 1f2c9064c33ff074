package provenance

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

func TestSha256sumAcceptsTheListWhateverTheNames(t *testing.T) {
	tool := testenv.Tool(t, "sha256sum")
	s := newFixture(t)
	names := []string{"plain", "-", "-c", " lead", "trail ", "*star", "new\nline", "return\r", `back\slash`, "100%", "caf\xe9", "caf\u00e9", "sub/#x"}
	for _, name := range names {
		s.write("d/"+name, name)
	}
	s.must(os.Symlink("nowhere", s.path("d/link")))
	s.recordAll()
	s.move("d/caf\u00e9", "d/cafe\u0301")
	check := func(path string, want int) error {
		var list bytes.Buffer
		listed, _, err := s.WriteSums(t.Context(), &list, path)
		s.must(err)
		s.write("list", list.String())
		command := exec.CommandContext(t.Context(), tool, "--strict", "-c", s.path("list"))
		command.Dir, command.Env = s.path("d"), []string{"LC_ALL=C"}
		out, err := command.CombinedOutput()
		if listed != want || err == nil && strings.Count(string(out), ": OK\n") != want {
			t.Errorf("%d listed, want %d:\n%s", listed, want, out)
		}
		return err
	}
	s.must(check("d", len(names)))
	s.must(check("d/new\nline", 1))
	s.rot("d/new\nline", "new\nlinE")
	if check("d", len(names)) == nil {
		t.Error("the list has the hashes on disk, not the signed ones")
	}
}
