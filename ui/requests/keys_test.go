package requests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestTheKeysDialogImportsPublishesAndRevokes(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	chooser, dir := b.console.editor.keys, t.TempDir()
	secret, public := filepath.Join(dir, "secret.txt"), filepath.Join(dir, "public.json")
	if err := os.WriteFile(secret, []byte("whsec_abc\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	keys := newKeysDialog(chooser)
	keys.show()
	keys.makeKey(httpcmd.Keygen{ID: "teller", Algorithm: security.Ed25519})
	b.d.Settle()
	keys.importSecret(httpcmd.KeyImport{ID: " hook ", SecretFile: secret})
	b.d.Settle()
	if len(keys.keys) != 2 || chooser.id != "hook" || !strings.Contains(keys.said.Text, "9 bytes") {
		t.Fatalf("after an import the set has %v, %q signs, and the dialog says %q",
			keys.keys, chooser.id, keys.said.Text)
	}
	keys.savePublic(public)
	b.d.Settle()
	if saved, err := os.ReadFile(public); !strings.Contains(string(saved), "teller") ||
		strings.Contains(string(saved), "hook") {
		t.Errorf("the public halves are %s, %v", saved, err)
	}
	changeKeys(keys, &httpcmd.KeyRevoke{ID: "hook"}, "")
	b.d.Settle()
	if len(keys.keys) != 1 || chooser.id != "teller" || !keys.revoke.Disabled() {
		t.Errorf("after a revocation the set has %v, and %q signs", keys.keys, chooser.id)
	}
}
