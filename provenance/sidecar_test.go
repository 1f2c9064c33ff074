package provenance

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/text/encoding/unicode"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/sidecar"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
	"github.com/trustbench/trustbench/provenance/internal/xmltree"
)

const sentText = "a\nb\nc\n"

// newSender has a file "sent" with an edit, a merge, an audit and awkward metadata behind it.
func newSender(t testing.TB, scheme Scheme) *fixture {
	s := newFixture(t)
	other := "other %"
	if runtime.GOOS == "linux" {
		other = "other \xff%"
	}
	s.write("sent", "a\n", other, "c\n")
	awkward := Metadata{Who: " 李 <&> ", Why: "100%\r\nsure", What: "e\u0301", Copyright: "© Zoë"}
	s.record(RecordOptions{Scheme: scheme, Metadata: awkward}, ".")
	s.write("sent", "a\nb\n")
	s.recordAll()
	s.write("sent", sentText)
	s.record(RecordOptions{From: []string{other}}, "sent")
	_, err := s.Audit(t.Context(), "sent", AuditOptions{Auditor: "archive desk"})
	s.must(err)
	return s
}

func (s *fixture) sidecarOf(path string) []byte {
	s.Helper()
	sidecar, err := s.open().Sidecar(s.Context(), path)
	s.must(err)
	return s.xmlOf(sidecar)
}

func (s *fixture) xmlOf(sidecar *Sidecar) []byte {
	s.Helper()
	text, err := sidecar.XML()
	s.must(err)
	return text
}

func (s *fixture) checkWith(sidecar []byte, path string, trust ...PublicKey) *Verification {
	s.Helper()
	v, err := s.VerifySidecar(s.Context(), bytes.NewReader(sidecar), path, SidecarOptions{Scheme: Paper, Trust: trust})
	s.must(err)
	return v
}

func TestSidecarVerifiesWithoutAWorkspace(t *testing.T) {
	sender, partner := newSender(t, Signed), newFixture(t)
	sidecar := sender.sidecarOf("sent")
	partner.write("got", sentText, "edited", "a\nB\nc\n")
	if v := partner.checkWith(sidecar, "got", sender.publicKey()); !v.OK() || v.Consistent != 0 {
		t.Errorf("got %+v, want it intact", v)
	}
	partner.wantProblems(partner.checkWith(sidecar, "got").Problems, "got unknown-signer")
	partner.wantProblems(partner.checkWith(sidecar, "edited", sender.publicKey()).Problems, "edited changed")
	partner.wantProblems(partner.checkWith(sidecar, "gone", sender.publicKey()).Problems, "gone missing")
	if made, _ := os.ReadDir(partner.workspace); len(made) > 0 {
		t.Errorf("verifying created %v", made)
	}
	for _, want := range []string{"<CVersion>017</CVersion>", "<CopyrightInfo>© Zoë<", "<isFirstVersion>false<", "<URI>sent<", "<Auditor>archive desk<"} {
		if !bytes.Contains(sidecar, []byte(want)) {
			t.Errorf("the sidecar lacks %s", want)
		}
	}
}

func walk(e *xmltree.Element, visit func(*xmltree.Element)) {
	visit(e)
	for _, child := range e.Children {
		walk(child, visit)
	}
}

// alterations returns e as it would be after each small change to it alone.
func alterations(e xmltree.Element) (altered []xmltree.Element) {
	texts := []string{e.Text + "1", "0" + e.Text, "", strings.ToUpper(e.Text)}
	if last := len(e.Text) - 2; last >= 0 && e.Text[last] > '0' && e.Text[last] < 'z' {
		texts = append(texts, e.Text[:last]+string(e.Text[last]+1)+e.Text[last+1:]) // base64's spare bits
	}
	for _, text := range texts {
		if text != e.Text && len(e.Children) == 0 {
			altered = append(altered, xmltree.Element{Name: e.Name, Text: text})
		}
	}
	for i, child := range e.Children {
		renamed, swapped := slices.Clone(e.Children), slices.Clone(e.Children)
		renamed[i] = &xmltree.Element{Name: child.Name + "x", Text: child.Text, Children: child.Children}
		next := (i + 1) % len(swapped)
		swapped[i], swapped[next] = swapped[next], swapped[i]
		dropped, doubled := slices.Delete(slices.Clone(e.Children), i, i+1), slices.Insert(slices.Clone(e.Children), i, child)
		altered = append(altered, *xmltree.Group(e.Name, renamed...), *xmltree.Group(e.Name, dropped...), *xmltree.Group(e.Name, doubled...))
		if next != i {
			altered = append(altered, *xmltree.Group(e.Name, swapped...))
		}
	}
	return altered
}

func TestEveryChangeToASidecarIsCaught(t *testing.T) {
	sender := newSender(t, Signed)
	root, err := sidecar.Read(bytes.NewReader(sender.sidecarOf("sent")))
	sender.must(err)
	tried := 0
	walk(root, func(e *xmltree.Element) {
		genuine := *e
		for _, *e = range alterations(genuine) {
			if _, err := sidecar.Decode(root, new(sidecar.GoodHeads)); err == nil {
				t.Errorf("%s passed as %+v", genuine.Name, *e)
			}
			tried++
		}
		*e = genuine
	})
	if _, err := sidecar.Decode(root, new(sidecar.GoodHeads)); err != nil || tried < 500 {
		t.Errorf("after %d changes the genuine sidecar gave %v", tried, err)
	}
}

// signAnything adds a leaf to the log, whatever it says.
func (s *fixture) signAnything(text []byte) signedlog.Proof {
	log := signedlog.New(s.keyring(), "")
	s.must(s.config.DB.Update(func(tx *bolt.Tx) error {
		s.must(log.Refresh(tx))
		w := log.Writer(tx)
		opening, err := w.Begin()
		if s.must(err); opening != nil {
			s.must(w.Append(opening, nil))
		}
		return errors.Join(w.Append(text, nil), w.Seal())
	}))
	return log.Prove(log.Size() - 1)
}

func TestResignedVersionIsCaught(t *testing.T) {
	sender, thief := newSender(t, Signed), newFixture(t)
	for i := range 4 {
		s, err := sender.open().Sidecar(t.Context(), "sent")
		sender.must(err)
		s.Audit = nil
		key, err := thief.keyring().SigningKey()
		thief.must(err)
		v := s.Versions[i]
		resign := func() []byte {
			s.Proofs[v] = thief.signAnything(v.Record())
			return thief.xmlOf(s)
		}
		sender.wantProblems(sender.checkWith(resign(), "sent", key.Public).Problems, "sent forged")

		// Taking the credit too changes the DNA, which only the last version can afford.
		v.Signer = key.Public.Fingerprint()
		want := "sent forged"
		if v == s.Latest() {
			v.Sum, want = scan.ContentIn(v.Record()).Hash, "sent unknown-signer"
		}
		sender.wantProblems(sender.checkWith(resign(), "sent").Problems, want)
	}
}

func TestResavedSidecarStillVerifies(t *testing.T) {
	sender := newSender(t, Signed)
	text := string(sender.sidecarOf("sent"))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(text, "UTF-8", "UTF-16", 1))
	sender.must(err)
	for name, saved := range map[string]string{
		"mark":      "\ufeff" + text,
		"UTF-16":    utf16,
		"CRLF":      strings.ReplaceAll(text, "\n", "\r\n"),
		"one line":  regexp.MustCompile(`\n *`).ReplaceAllString(text, ""),
		"spread":    strings.ReplaceAll(text, ">", ">\n\t"),
		"collapsed": regexp.MustCompile(`></\w+>`).ReplaceAllString(text, "/>"),
	} {
		if v := sender.checkWith([]byte(saved), "sent"); !v.OK() {
			t.Errorf("%s: %+v", name, v)
		}
	}
}

func TestWhatIsNotASidecar(t *testing.T) {
	sender := newSender(t, Signed)
	text := string(sender.sidecarOf("sent"))
	for _, bad := range []string{
		"", "words", "<html/>", text[:len(text)/2], text + "<metadata/>", text + "words",
		strings.Replace(text, "<who>", `<who role="author">`, 1),
		strings.Replace(text, "<who>", "words<who>", 1),
		strings.Replace(text, "<metadata>", "<!DOCTYPE metadata><metadata>", 1),
		strings.Repeat("<metadata>", 1000),
	} {
		if _, err := sidecar.Read(strings.NewReader(bad)); !errors.Is(err, sidecar.ErrNotSidecar) {
			t.Errorf("%.40q gave %v", bad, err)
		}
	}
	_, err := sidecar.Read(bytes.NewReader(make([]byte, sidecar.MaxSidecar+1)))
	if _, tooLarge := errors.AsType[*input.TooLargeError](err); !tooLarge {
		t.Errorf("an oversized file gave %v", err)
	}
}

// longChain records one file with a number of versions.
func longChain(t testing.TB, versions int) *fixture {
	s := newFixture(t)
	s.write("long", sentText)
	s.record(RecordOptions{}, "long")
	h, err := s.load(t.Context(), history.Scope{All: true})
	s.must(err)
	at := spot{node: h.Node("long")}
	s.must(h.Commit(func(b *history.Batch) error {
		for i := 1; i < versions; i++ {
			base := at.node.Current()
			v := RecordOptions{Metadata: Metadata{Why: fmt.Sprint(i)}}.draft(File, contentOf(base), base)
			v.Object = base.Object
			s.must(b.Add(v, at.node, nil))
		}
		return nil
	}))
	return s
}

func TestSidecarGrowsWithItsChain(t *testing.T) {
	s := longChain(t, 1000)
	short, long := longChain(t, 100).sidecarOf("long"), s.sidecarOf("long")
	if len(long) > 13*len(short) { // each Merkle path is three or four hashes longer
		t.Errorf("100 versions take %d bytes and 1,000 take %d", len(short), len(long))
	}
	if v := s.checkWith(long, "long"); !v.OK() {
		t.Errorf("%+v", v)
	}
}

func BenchmarkSidecar(b *testing.B) {
	for _, versions := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(versions), func(b *testing.B) {
			s := longChain(b, versions)
			for b.Loop() {
				sidecar := s.sidecarOf("long")
				s.wantProblems(s.checkWith(sidecar, "long").Problems)
				b.ReportMetric(float64(len(sidecar)), "bytes")
			}
		})
	}
}

func FuzzSidecar(f *testing.F) {
	f.Add(newSender(f, Signed).sidecarOf("sent"))
	f.Add(newSender(f, Paper).sidecarOf("sent"))
	f.Fuzz(func(t *testing.T, text []byte) {
		root, err := sidecar.Read(bytes.NewReader(text))
		if err != nil {
			return
		}
		s, err := sidecar.Decode(root, new(sidecar.GoodHeads))
		if err == nil && s.Latest().Scheme() == Signed && s.Latest().Hash != scan.ContentIn([]byte(sentText)).Hash {
			t.Errorf("a sidecar passed for content that nobody signed:\n%s", text)
		}
	})
}
