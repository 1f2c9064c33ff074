package httpcmd_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action/httpcmd"
)

func TestASecretIsTheSameHoweverItsFileWasSaved(t *testing.T) {
	t.Parallel()
	env, dir := newEnv(t), t.TempDir()
	for saved, want := range map[string]string{
		"s3é": "s3é", "s3é\n": "s3é", "s3é\r\n": "s3é", "\xef\xbb\xbfs3é\r\n": "s3é",
		"\xff\xfes\x003\x00\xe9\x00\r\x00\n\x00": "s3é",
		"s3\n\n":                                 "s3\n", " s3 \n": " s3 ", "\x80\x00\xff\r": "\x80\x00\xff\r",
		"": "", "\r\n": "", "-----BEGIN PUBLIC KEY-----\n": "", strings.Repeat("x", 5000): "",
	} {
		from := &httpcmd.KeyImport{
			ID: "hook", SecretFile: filepath.Join(dir, "secret"), Keys: filepath.Join(t.TempDir(), "keys"),
		}
		if err := os.WriteFile(from.SecretFile, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := from.Run(t.Context(), env); (err != nil) != (want == "") {
			t.Fatalf("importing %.20q: %v", saved, err)
		} else if err != nil {
			continue
		}
		var set struct{ Keys []struct{ K string } }
		content, err := os.ReadFile(from.Keys)
		if err = errors.Join(err, json.Unmarshal(content, &set)); err != nil {
			t.Fatal(err)
		}
		if got := set.Keys[0].K; got != base64.RawURLEncoding.EncodeToString([]byte(want)) {
			t.Errorf("%q was stored as %s, want %q", saved, got, want)
		}
	}
}

func TestServeAdmitsAnImportedSecretOnlyFromAFileThatWasNamed(t *testing.T) {
	t.Parallel()
	env, dir := newEnv(t), t.TempDir()
	secret, keys := filepath.Join(dir, "secret"), filepath.Join(dir, "keys.json")
	if err := os.WriteFile(secret, []byte("whsec_"+strings.Repeat("A", 32)), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"", keys} {
		if _, err := (&httpcmd.KeyImport{ID: "hook", SecretFile: secret, Keys: file}).Run(t.Context(), env); err != nil {
			t.Fatal(err)
		}
	}
	byDefault, _ := serve(t, *env)
	expect(t, env, "401 unknown-key", "send", byDefault+"/ping", "--key=hook")
	named, _ := serve(t, *env, "--keys="+keys)
	expect(t, env, "200 OK", "send", named+"/ping", "--key=hook")
	expect(t, env, "200 OK", "send", "/ping", "--key=hook")
}
