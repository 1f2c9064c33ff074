package provenance

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/text/encoding/unicode"

	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

func (s *fixture) publicKey() PublicKey {
	key, err := s.PublicKey()
	s.must(err)
	return key
}

// resaved returns a text as mail programs and editors hand it on.
func resaved(text string) []string {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return []string{
		text, "\ufeff" + text, wide, strings.TrimSpace(text), "\n" + text + "\n\n",
		strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, "\n", " \n  "),
	}
}

func TestAKeyFileReadsHoweverItWasSaved(t *testing.T) {
	key := newFixture(t).publicKey()
	for _, text := range resaved("# the archive\n" + string(key) + "\n") {
		if got, err := ReadPublicKey(strings.NewReader(text)); got != key {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestABadKeyFileSaysWhy(t *testing.T) {
	s := newFixture(t)
	key := string(s.publicKey())
	private := string(s.stored(signedlog.KeyFile))
	for text, want := range map[string]string{
		"":                          "no public key",
		"\n" + key[:len(key)-4]:     "line 2: not a",
		key + "\n" + key:            "line 2: a second key",
		private:                     "private key",
		strings.Repeat(key, 10_000): "a key file",
	} {
		if _, err := ReadPublicKey(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestAHoldersNameCannotAddAKey(t *testing.T) {
	s, partner, stranger := newFixture(t), newFixture(t).publicKey(), newFixture(t).publicKey()
	name := "50% of us\nown " + string(stranger)
	s.must(s.Trust(partner, "old name"))
	s.must(s.Trust(partner, name))
	own := s.publicKey()
	got, err := s.open().Trusted()
	if want := []Signer{{Key: own, Own: true}, {Key: partner, Name: name}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestALogWithoutItsKeysPassesOnlyUnderAKeyThatIsGiven(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one")
	s.recordAll()
	key := s.publicKey()
	s.must(os.Remove(filepath.Join(s.workspace, signedlog.KeyFile)))
	s.must(os.Remove(filepath.Join(s.workspace, signedlog.SignersFile)))
	if v, err := s.Verify(t.Context(), []string{"."}, VerifyOptions{Trust: []PublicKey{key}}); err != nil || !v.OK() {
		t.Errorf("got %+v, %v", v, err)
	}
	s.wantProblems(s.verify(".").Problems, ". unknown-signer")
	if _, err := s.PublicKey(); err == nil {
		t.Error("a missing key was replaced")
	}
}

func FuzzKeyFilesAndReceipts(f *testing.F) {
	s := newFixture(f)
	s.write("a", "one")
	s.recordAll()
	f.Add(string(s.publicKey()))
	f.Add(s.receipt().String())
	var empty *signedlog.Reader
	s.must(newFixture(f).config.DB.View(func(tx *bolt.Tx) error {
		empty = signedlog.New(s.keyring(), "").Reader(tx)
		return nil
	}))
	f.Fuzz(func(t *testing.T, text string) {
		if key, err := ReadPublicKey(strings.NewReader(text)); err == nil && len(strings.Fields(string(key))) != 1 {
			t.Errorf("the key %q is not one word", key)
		}
		if r, err := ReadReceipt(strings.NewReader(text)); err == nil && empty.CheckReceipt(r) == nil {
			t.Error("an empty log satisfied a receipt")
		}
	})
}
