package provenance

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

func (s *fixture) timeOf(name string) time.Time {
	info, err := os.Stat(s.path(name))
	s.must(err)
	return info.ModTime()
}

func (s *fixture) setTime(when time.Time, names ...string) {
	for _, name := range names {
		s.must(os.Chtimes(s.path(name), when, when))
	}
}

// touch gives the files one new time, as a copy of them would have.
func (s *fixture) touch(names ...string) {
	s.clock = s.clock.Add(7 * time.Minute)
	s.setTime(s.clock, names...)
}

// wantHeld checks that no command signs the file, and that each gives the reason.
func (s *fixture) wantHeld(name string, why record.Reason) {
	s.Helper()
	for _, problems := range [][]Problem{
		s.recordAll().Problems, s.verify(".").Problems, s.record(RecordOptions{Accept: true}, ".").Problems,
	} {
		s.wantProblems(problems, name+" "+string(kindOfHold(why)))
		if !strings.HasPrefix(problems[0].Detail, why.String()) {
			s.Fatalf("the detail is %q, want %q", problems[0].Detail, why)
		}
	}
}

func (s *fixture) wantSigned(names ...string) {
	s.Helper()
	r := s.recordAll()
	s.wantProblems(r.Problems)
	var got []string
	for _, v := range r.Files {
		got = append(got, v.Name)
	}
	s.wantLines(got, names)
}

func pairSite(t *testing.T) *fixture {
	s := newFixture(t)
	s.write("a", "one\ntwo\n", "b", "three\n")
	s.recordAll()
	return s
}

func TestWhatAFileShowsByItself(t *testing.T) {
	const newTime = time.Hour + time.Minute
	const utf16 = "\xff\xfeo\x00n\x00e\x00"
	for name, c := range map[string]struct {
		before, after string
		later         time.Duration
		want          record.Reason
	}{
		"cut short":                {"one\ntwo\n", "one\n", 0, record.CutShort},
		"emptied under its time":   {"one\n", "", 0, record.CutShort},
		"grown":                    {"one\n", "one\ntwo\n", 0, record.Grown},
		"time rounded up":          {"one\n", "onf\n", 1999 * time.Millisecond, record.Altered},
		"time rounded down":        {"one\n", "onf\n", -1999 * time.Millisecond, record.Altered},
		"emptied":                  {"one\n", "", newTime, record.Emptied},
		"text becomes binary":      {"one\n", "o\x00", newTime, record.TurnedBinary},
		"UTF-16 is zeroed":         {utf16, utf16[:4] + "\x00\x00\x00\x00", newTime, record.TurnedBinary},
		"binary at the same size":  {"\x00ab", "\x00ac", newTime, record.BinaryAltered},
		"binary loses its NUL":     {"\x00ab", "\x01ab", newTime, record.BinaryAltered},
		"an edit one tick later":   {"one\n", "onf\n", 2 * time.Second, record.NoReason},
		"binary of another size":   {"\x00ab", "\x00b", newTime, record.NoReason},
		"an empty file is filled":  {"", "\x00", newTime, record.NoReason},
		"text is saved as UTF-16":  {"one", utf16, newTime, record.NoReason},
		"UTF-16 at the same size":  {utf16, "\xff\xfeO\x00n\x00e\x00", newTime, record.NoReason},
		"an older file is brought": {"one\n", "onf\n", -newTime, record.NoReason},
	} {
		t.Run(name, func(t *testing.T) {
			s := newFixture(t)
			s.write("a", c.before)
			s.recordAll()
			then := s.timeOf("a")
			s.write("a", c.after)
			s.setTime(then.Add(c.later), "a")
			if c.want == record.NoReason {
				s.wantSigned("a")
				return
			}
			s.wantProblems(s.verify(".").Problems, "a "+string(kindOfHold(c.want)))
			s.wantHeld("a", c.want)
			s.wantProblems(s.record(RecordOptions{Accept: true}, "a").Problems)
			s.wantIntact(1)
		})
	}
}

func TestAFileRecordedAsItWasWrittenIsCorruptOnlyUnderItsVeryTimeAndSize(t *testing.T) {
	for name, c := range map[string]struct {
		after string
		later time.Duration
		want  record.Reason
	}{
		"the same":               {"onf\n", 0, record.Altered},
		"edited at once":         {"onf\n", time.Millisecond, record.NoReason},
		"grown within the tick":  {"one\ntwo\n", 0, record.NoReason},
		"shrunk within the tick": {"on", 0, record.NoReason},
		"packed by tar":          {"onf\n", -300 * time.Millisecond, record.Rounded},
	} {
		t.Run(name, func(t *testing.T) {
			s := newFixture(t)
			s.clock = s.clock.Add(300 * time.Millisecond)
			s.write("a", "one\n")
			written := s.clock
			s.config.Now = func() time.Time { return written }
			s.recordAll()
			s.write("a", c.after)
			if s.setTime(written.Add(c.later), "a"); c.want == record.NoReason {
				s.wantSigned("a")
			} else {
				s.wantHeld("a", c.want)
			}
		})
	}
}

// findings are the commands that find the file "a" intact, and are not given "b".
var findings = map[string]func(*fixture){
	"verify":   func(s *fixture) { s.verify("a") },
	"record":   func(s *fixture) { s.record(RecordOptions{}, "a") },
	"metadata": func(s *fixture) { s.record(RecordOptions{Metadata: Metadata{Why: "a study"}}, "a") },
	"audit": func(s *fixture) {
		_, err := s.Audit(s.Context(), "a", AuditOptions{})
		s.must(err)
	},
	"parent": func(s *fixture) {
		s.write("child", "one\n")
		s.record(RecordOptions{From: []string{"a"}}, "child")
	},
	"extract": func(s *fixture) { s.must(s.extractFrom("a")) },
	"import":  func(s *fixture) { s.receive(s.sidecarOf("a"), "a") },
}

func (s *fixture) extractFrom(source string) error {
	save := func(write func(io.Writer) error) error {
		var text strings.Builder
		err := write(&text)
		if err == nil {
			s.write("part", text.String())
		}
		return err
	}
	_, err := s.Extract(s.Context(), Fragment{Source: source, Lines: LineRange{1, 1}, Out: "part", Save: save})
	return err
}

func TestEveryCommandStoresANewTimeWithWhatFollowsFromIt(t *testing.T) {
	for name, find := range findings {
		t.Run(name, func(t *testing.T) {
			s := pairSite(t)
			s.rot("b", "thref\n")
			s.touch("a", "b")
			find(s)
			s.rot("a", "one\ntwp\n")
			s.wantProblems(s.verify(".").Problems, "a corrupt", "b suspect")
		})
	}
}

func TestACopyIsSeenFromOneFileAndAcrossNestedFolders(t *testing.T) {
	s := newFixture(t)
	s.write("top/sub/a", "one\n", "top/b", "two\n", "apart/c", "three\n", "apart/d", "four\n")
	s.record(RecordOptions{}, "top/sub")
	s.record(RecordOptions{}, "top", "apart")
	s.rot("top/sub/a", "onf\n")
	s.rot("apart/c", "THREE\n") // an edit, since nothing of its own folder was copied
	s.touch("top/sub/a", "top/b", "apart/c")
	s.wantHeldBack(s.record(RecordOptions{}, "top/sub/a"), "top/sub/a suspect")
	s.wantVersions(s.record(RecordOptions{}, "top", "apart").Files, "apart/c 05/02 edit")
}

func TestACopyExplainsAMinuteAndNoMore(t *testing.T) {
	for apart, held := range map[time.Duration]bool{-61 * time.Second: false, -time.Minute: true, time.Minute: true, 61 * time.Second: false} {
		s := pairSite(t)
		s.write("a", "one\ntwp\n")
		if s.setTime(s.clock.Add(apart), "b"); held {
			s.wantHeld("a", record.Copied)
		} else {
			s.wantSigned("a")
		}
	}
}

func TestAnEditRightAfterACheckedCopyIsSigned(t *testing.T) {
	s := pairSite(t)
	s.touch("a", "b")
	s.verify("a")
	s.rot("b", "THREE\n")
	s.setTime(s.clock.Add(time.Second), "b")
	s.wantSigned("b")
}

// An interrupted pass may store a new time only together with the holds.
func TestNoTransactionLeavesRotUnguarded(t *testing.T) {
	for failAt := range 3 {
		s := pairSite(t)
		s.rot("b", "thref\n")
		s.touch("a", "b")
		db := s.config.DB
		s.config.DB = &dyingDisk{db, failAt}
		_, _ = s.Record(t.Context(), []string{"."}, RecordOptions{Metadata: Metadata{Why: "a study"}})
		s.config.DB = db
		s.wantHeld("b", record.Copied)
	}
}

// dyingDisk commits only so many transactions.
type dyingDisk struct {
	Database
	left int
}

func (d *dyingDisk) Update(fn func(*bolt.Tx) error) error {
	if d.left--; d.left < 0 {
		return errors.New("the disk has gone")
	}
	return d.Database.Update(fn)
}

func TestAHoldLastsUntilASignedVersionIsBack(t *testing.T) {
	for _, restored := range []string{"first\n", "second\n"} {
		s := newFixture(t)
		for _, content := range []string{"first\n", "second\n"} {
			s.write("a", content)
			s.recordAll()
		}
		s.rot("a", "secone\n")
		s.verify("a")
		for _, content := range []string{"sebone\n", "edited by hand\n", ""} {
			s.write("a", content)
			s.wantHeld("a", record.Altered)
		}
		s.write("a", restored)
		s.wantProblems(s.recordAll().Problems)
		s.write("a", "third\n")
		s.wantSigned("a")
	}
}

func TestRotThatWasOnceFoundStaysRefusedAfterARestore(t *testing.T) {
	s := rottenSite(t)
	s.verify(".")
	s.write("a", "one\ntwo\n")
	s.wantIntact(2)
	s.write("a", "one\ntwp\n")
	s.wantHeld("a", record.Altered)
}

func TestAcceptingByNameExemptsAFileFromThatReasonAlone(t *testing.T) {
	s := newFixture(t)
	s.write("db", "\x00one", "other", "text\n")
	s.recordAll()
	s.write("db", "\x00two")
	s.record(RecordOptions{Accept: true}, "db")
	s.move("db", "renamed")
	s.recordAll()
	s.write("renamed", "\x00six")
	s.wantSigned("renamed")
	s.write("renamed", "")
	s.wantHeld("renamed", record.Emptied)

	s.write("renamed", "\x00six")
	s.wantSigned()
	s.rot("renamed", "\x00siy")
	s.touch("renamed", "other")
	s.wantHeld("renamed", record.Copied)
}

func TestAcceptingAFolderAsksAboutItsSuspects(t *testing.T) {
	s := pairSite(t)
	s.write("a", "")
	s.rot("b", "thref\n")
	s.verify(".")
	for _, yes := range []bool{false, true} {
		asked := 0
		r := s.record(RecordOptions{Accept: true, Confirm: func(suspects []Problem) bool {
			asked++
			s.wantProblems(suspects, "a suspect")
			return yes
		}}, ".")
		if asked != 1 {
			t.Fatalf("asked %d times", asked)
		}
		if yes {
			s.wantVersions(r.Files, "a 03/02 edit")
			s.wantProblems(r.Problems, "b corrupt")
		} else {
			s.wantHeldBack(r, "a suspect", "b corrupt")
		}
	}
	s.write("a", "again\n")
	s.record(RecordOptions{}, "a")
	s.write("a", "")
	s.wantHeldBack(s.record(RecordOptions{}, "a"), "a suspect") // only a name makes a file exempt
}

func TestASuspectFileIsNoParentAndNoSource(t *testing.T) {
	s := pairSite(t)
	s.rot("a", "one\ntwp\n")
	s.touch("a", "b")
	if err := s.extractFrom("a"); err == nil || !strings.Contains(err.Error(), "a is suspect") {
		t.Errorf("extract: %v", err)
	}
	s.write("child", "twp\n")
	s.wantHeldBack(s.record(RecordOptions{From: []string{"a"}}, "child"), "a suspect")
}

func TestFilesThatReturnRejoinTheirChains(t *testing.T) {
	s := newFixture(t)
	s.write("disk/good", "one\n", "disk/empty", "", "disk/bad", "two\n", "disk/reused", "three\n")
	s.record(RecordOptions{}, "disk")
	s.move("disk", "unplugged")
	s.record(RecordOptions{Accept: true}, "disk")
	s.rot("unplugged/bad", "twp\n")
	s.write("unplugged/reused", "another file altogether\n")
	s.move("unplugged", "disk")
	s.wantProblems(s.verify("disk/bad").Problems, "disk/bad suspect")

	r := s.record(RecordOptions{Accept: true}, "disk")
	s.wantProblems(r.Problems, "disk/bad suspect")
	s.wantVersions(append(r.Files, r.Folders...),
		"disk/empty 032/022 edit", "disk/good 031/022 edit", "disk/reused 0/0 create", "disk 031/022 edit")
	s.write("disk/bad", "edited on top of the damage\n")
	s.wantHeld("disk/bad", record.CameBack)
	s.wantVersions(s.record(RecordOptions{Accept: true}, "disk/bad").Files, "disk/bad 031/022 edit")

	report, err := s.Audit(t.Context(), "disk", AuditOptions{})
	if s.must(err); report.Linkability != PartPoints || report.Integrity != PartPoints {
		t.Errorf("the audit finds %+v", report.Findings)
	}
	s.wantProblems(s.checkWith(s.sidecarOf("disk/good"), "disk/good").Problems)
}

func TestAPassThatFindsNothingNewWritesNoNotes(t *testing.T) {
	s := pairSite(t)
	s.config.Now = func() time.Time { return time.Now().Add(time.Minute) }
	s.verify(".")
	stored := func() (all string) {
		s.must(s.config.DB.View(func(tx *bolt.Tx) error {
			return tx.Bucket([]byte(notes.FilesBucket)).ForEach(func(_, value []byte) error { all += string(value); return nil })
		}))
		return all
	}
	before := stored()
	var read int64
	s.verify(".")
	s.record(RecordOptions{Progress: func(p Progress) { read = p.Bytes }}, ".")
	if stored() != before || read != 0 {
		t.Errorf("the notes changed, or record read %d bytes", read)
	}
}

func TestAFileDatedInTheFutureIsNotSignedWhenCutShort(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\ntwo\n")
	s.setTime(time.Now().Add(5*time.Hour), "a")
	s.recordAll()
	s.rot("a", "one\n")
	s.wantHeld("a", record.CutShort)
}

func TestACopyThatBrokeOffIsSuspect(t *testing.T) {
	s := newFixture(t)
	s.write("scan", "\x00one two", "b", "three\n")
	s.recordAll()
	s.write("scan", "\x00one")
	s.touch("scan", "b")
	s.wantHeld("scan", record.CopiedShort)
}
