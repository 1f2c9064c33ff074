package tcp

import (
	"crypto/ed25519"
	"testing"
)

func TestKeys(t *testing.T) {
	all, err := newKeys(3)
	if err != nil {
		t.Fatal(err)
	}
	content := []byte("card")
	signature := all[0].Sign(content)
	if !ed25519.Verify(all[0].roster[0], content, []byte(signature)) || !all[1].Verify(0, content, signature) {
		t.Fatal("a true signature was refused")
	}
	for _, k := range all {
		if k.Verify(2, content, signature) || k.Verify(0, []byte("cart"), signature) || k.Verify(0, content, signature[1:]) ||
			k.Verify(3, content, signature) || k.Verify(-1, content, signature) {
			t.Errorf("node %d took a false signature", k.owner)
		}
	}

	// With the signer's key swapped, only a remembered verdict can still say yes.
	all[0].roster[0] = all[0].roster[1]
	if !all[1].Verify(0, content, signature) {
		t.Error("a node verified the same signature twice")
	}
	if all[2].Verify(0, content, signature) {
		t.Error("a node relied on another's verification")
	}
}
