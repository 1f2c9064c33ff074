package security

import (
	"errors"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestAFullStoreRefusesAndEvictsNothing(t *testing.T) {
	f := newBank()
	store := NewMemoryStore(MemoryOptions{Capacity: 2, Now: f.now, FreshKeys: true})
	claim := func(nonce string, want error) {
		t.Helper()
		if err := store.Claim(t.Context(), Claim{Nonce: nonce, Created: f.now(), Window: DefaultWindow}); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", nonce, err, want)
		}
	}
	claim("a", nil)
	claim("b", nil)
	claim("c", CodeStoreUnavailable)
	if err := store.Ready(t.Context(), DefaultWindow); !errors.Is(err, CodeStoreUnavailable) {
		t.Errorf("a full store is ready: %v", err)
	}
	f.wait(DefaultWindow + NonceGrace - 1)
	claim("a", CodeReplay)
	f.wait(1)
	claim("c", nil)
}

// Whatever happens to the clock, the store and the window, no request is
// granted twice, and none is called a replay the first time.
func TestAtMostOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newBank()
		granted := make(map[time.Time]bool)
		t.Repeat(map[string]func(*rapid.T){
			"move the clock": func(t *rapid.T) {
				f.wait(time.Duration(rapid.IntRange(-8, 12).Draw(t, "halves")) * time.Second / 2)
			},
			"flush": func(*rapid.T) { f.store.Flush() },
			"claim": func(t *rapid.T) {
				window := time.Duration(rapid.IntRange(1, 6).Draw(t, "window")) * time.Second
				for ahead := int64(-8); ahead < 4; ahead++ {
					created := time.Unix(f.now().Unix()+ahead, 0)
					err := f.store.Claim(t.Context(), Claim{Nonce: created.String(), Created: created, Window: window})
					if (err == nil && granted[created]) || (errors.Is(err, CodeReplay) && !granted[created]) {
						t.Fatalf("%v: got %v, granted before: %t", created, err, granted[created])
					}
					granted[created] = granted[created] || err == nil
				}
			},
		})
	})
}
