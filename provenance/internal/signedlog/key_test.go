package signedlog

import "testing"

func TestNoFlippedBitLeavesAKeyValid(t *testing.T) {
	const key = "trustbench+f055ecc6+AV1X/4sSgt66xagUwqOxvztaPm9ljrOBdSvFD58z7yBo"
	if !PublicKey(key).Valid() {
		t.Fatal("the key itself is refused")
	}
	for bit := range 8 * len(key) {
		flipped := []byte(key)
		flipped[bit/8] ^= 1 << (bit % 8)
		if PublicKey(flipped).Valid() {
			t.Errorf("%s passes", flipped)
		}
	}
}
