package provenance

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/internal/testenv"
)

// shell runs a script in the fixture's folder.
func (s *fixture) shell(script string) {
	s.Helper()
	cmd := exec.CommandContext(s.Context(), "sh", "-ec", script)
	cmd.Dir = s.dir
	cmd.Env = append(os.Environ(), "HOME="+s.workspace, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		s.Fatalf("%s: %v\n%s", script, err, out)
	}
}

// archiveSite has recorded the folder "data", whose files are old and have fractions of a second in their times.
func archiveSite(t *testing.T) *fixture {
	testenv.Unix(t, "a shell and its tools")
	s := newFixture(t)
	s.clock = s.clock.Add(600 * time.Millisecond)
	s.write("data/a", "one\ntwo\n", "data/sub/b", "three\n", "data/c.bin", "\x00\x01")
	s.record(RecordOptions{}, "data")
	return s
}

func (s *fixture) shiftTimes(by time.Duration) {
	for _, name := range []string{"data/a", "data/sub/b", "data/c.bin"} {
		s.setTime(s.timeOf(name).Add(by), name)
	}
}

// transports are ways to move the folder about, and what each makes of rot from before.
var transports = map[string]struct {
	run  func(*fixture)
	want ProblemKind
}{
	"cp -r":         {func(s *fixture) { s.shell("cp -r data copy; rm -r data; mv copy data") }, Suspect},
	"cp -pR":        {func(s *fixture) { s.shell("cp -pR data copy; rm -r data; mv copy data") }, Corrupt},
	"tar":           {func(s *fixture) { s.shell("tar cf x.tar data; rm -r data; tar xf x.tar") }, Corrupt},
	"chmod -R":      {func(s *fixture) { s.shell("chmod -R go-r data") }, Corrupt},
	"daylight time": {func(s *fixture) { s.shiftTimes(-time.Hour) }, Suspect},
	"attach": {func(s *fixture) {
		s.shell("cp -r data copy; rm -r data")
		s.must(s.attach("data", "copy"))
		s.shell("mv copy data")
		s.must(s.attach("copy", "data"))
	}, Suspect},
}

func TestRealToolsDoNotHideRot(t *testing.T) {
	for name, transport := range transports {
		t.Run("before "+name, func(t *testing.T) {
			s := archiveSite(t)
			s.rot("data/a", "one\ntwp\n")
			transport.run(s)
			s.wantHeldBack(s.record(RecordOptions{Accept: true}, "data"), "data/a "+string(transport.want))
			s.shell("touch data/a")
			s.wantProblems(s.verify("data").Problems, "data/a "+string(transport.want))
		})
		t.Run("after "+name, func(t *testing.T) {
			s := archiveSite(t)
			transport.run(s)
			s.wantProblems(s.verify("data").Problems)
			s.rot("data/a", "one\ntwp\n")
			s.wantProblems(s.verify("data").Problems, "data/a corrupt")
			s.wantHeldBack(s.record(RecordOptions{}, "data"), "data/a corrupt")
		})
	}
}

func TestAFileReplacedUnderItsSizeAndTimeIsRead(t *testing.T) {
	s := archiveSite(t)
	s.config.Now = func() time.Time { return time.Now().Add(time.Minute) } // so that the notes are trusted
	s.verify("data")
	s.shell("cp -p data/a time; sed -i.bak s/two/twp/ data/a; rm data/a.bak; touch -r time data/a")
	s.wantHeldBack(s.record(RecordOptions{}, "data"), "data/a corrupt")

	s.config.Now = time.Now
	s.verify("data/sub")
	s.shell("sleep 0.05; cp -p data/sub/b time; echo thref > data/sub/b; touch -r time data/sub/b")
	v, err := s.Verify(t.Context(), []string{"data/sub"}, VerifyOptions{OlderThan: time.Hour})
	s.must(err)
	s.wantProblems(v.Problems, "data/sub/b corrupt")
}

func TestOrdinaryWorkNeedsNoAccept(t *testing.T) {
	s := archiveSite(t)
	git := "'" + testenv.Tool(t, "git") + "' -C data -c user.name=A -c user.email=a@example.org "
	s.shell(git + "init -q; " + git + "add .; " + git + "commit -qm one; " + git + "tag one")
	for _, step := range []struct{ script, signed string }{
		{"sed -i.bak s/two/2wo/ data/a; rm data/a.bak", "a"},
		{"printf 'one\\n2WO\\n' > data/a.new; mv data/a.new data/a", "a"},
		{"echo four >> data/sub/b", "b"},
		{"printf '\\000\\001\\002' > data/c.bin", "c.bin"},
		{"printf '\\000\\002' > data/c.bin; " + git + "commit -qam two; " + git + "tag two", "c.bin"},
		{git + "checkout -q one", "a c.bin b"},
		{git + "checkout -q two", "a c.bin b"},
		{"chmod -R go-r data", ""},
		{"cp -r data copy; rm -rf data; mv copy data", ""},
		{"echo 'one 2wo' > data/a", "a"},
	} {
		s.shell("sleep 0.02; " + step.script) // the system's clock must tick between two writes
		r := s.record(RecordOptions{}, "data")
		var signed []string
		for _, v := range r.Files {
			signed = append(signed, filepath.Base(v.Name))
		}
		if len(r.Problems) > 0 || strings.Join(signed, " ") != step.signed {
			t.Fatalf("after %s: signed %v, problems %v", step.script, signed, r.Problems)
		}
	}
}
