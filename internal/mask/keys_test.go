package mask_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"net/url"
	"strings"
	"testing"

	"filippo.io/age"
	"golang.org/x/crypto/ssh"
	"golang.org/x/mod/sumdb/note"

	"github.com/trustbench/trustbench/internal/mask"
)

func TestAPrivateKeyIsHiddenInEveryFormat(t *testing.T) {
	ec, ecErr := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	der, derErr := x509.MarshalECPrivateKey(ec)
	openSSH, sshErr := ssh.MarshalPrivateKey(ec, "")
	ledger, public, noteErr := note.GenerateKey(rand.Reader, "trustbench")
	identity, ageErr := age.GenerateX25519Identity()
	if err := errors.Join(ecErr, derErr, sshErr, noteErr, ageErr); err != nil {
		t.Fatal(err)
	}
	sec1 := string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der}))
	const secret = "c2VjcmV0c2VjcmV0"
	for _, key := range []string{
		sec1, sec1[:len(sec1)/2], string(pem.EncodeToMemory(openSSH)), ledger, identity.String(),
		"-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n" + secret + "\n-----END PGP PRIVATE KEY BLOCK-----",
		"PuTTY-User-Key-File-3: ssh-ed25519\nPrivate-Lines: 1\n" + secret + "\nPrivate-MAC: 00ff",
		`{"k": "` + secret + `", "kty": "oct"}`,
		`{"keys": [{"kty": "EC", "x": "AA"}, {"kty": "RSA", "d":"` + secret + `", "qi" :` + "\n" + `"` + secret + `"}]}`,
	} {
		quoted, _ := json.Marshal(key)
		for _, text := range []string{key, string(quoted), url.QueryEscape(key)} {
			if got := mask.PrivateKeys("before " + text); len(got) > 200 || !strings.HasPrefix(got, "before ") || hasLongRun(got) {
				t.Errorf("%s\nbecame %s", text, got)
			}
		}
	}
	for _, text := range []string{public, `{"kty": "OKP", "x": "` + secret + `"} {"d": "Monday"}`, "a PRIVATE matter",
		"-----BEGIN CERTIFICATE-----\n" + secret + "\n-----END CERTIFICATE-----"} {
		if got := mask.PrivateKeys(text); got != text {
			t.Errorf("%s\nbecame %s", text, got)
		}
	}
}

// hasLongRun reports whether text has as many letters and digits in a row as only key material does.
func hasLongRun(text string) bool {
	for run := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(` "\%:{}[],*`+"\n", c) }) {
		if len(run) >= 12 {
			return true
		}
	}
	return false
}

func TestAKeyIsFoundAcrossTheEdgeOfAWindow(t *testing.T) {
	const key, window = `{"k": "c2VjcmV0", "kty": "oct"}`, 256 << 10
	for before := window - len(key) - 1; before <= window; before += 3 {
		if holds, err := mask.HoldsPrivateKey(strings.NewReader(strings.Repeat(" ", before) + key + "\n")); !holds || err != nil {
			t.Errorf("after %d bytes: %v, %v", before, holds, err)
		}
	}
	if holds, err := mask.HoldsPrivateKey(strings.NewReader(strings.Repeat("kty ", window/2))); holds || err != nil {
		t.Errorf("without a key: %v, %v", holds, err)
	}
}
