package demo

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
)

// Scheme is a way to protect requests against replay. Wherever one is taken,
// the empty scheme stands for [Standard].
type Scheme string

// The schemes. Only Standard is safe: the others show what it prevents.
const (
	Standard Scheme = "standard" // package security
	Paper    Scheme = "paper"    // package paper, under [Seed]
	Off      Scheme = "off"      // nothing is signed or checked
)

// Schemes lists the schemes from the weakest to the strongest.
func Schemes() []Scheme { return []Scheme{Off, Paper, Standard} }

// Title names the scheme within a sentence.
func (s Scheme) Title() string {
	switch s {
	case Paper:
		return "the paper's scheme"
	case Off:
		return "no protection"
	}
	return "the standard scheme"
}

// Check returns an error for a scheme that does not exist.
func (s Scheme) Check() error {
	if s != "" && !slices.Contains(Schemes(), s) {
		return s.unknown()
	}
	return nil
}

// Seed is the seed of the [Paper] scheme. As in the paper it has 50 of each
// letter and is shipped in every client, so it guards nothing but the demo bank.
const Seed = "TTTRRRTRRTTRRTTRRTTRRTTTRRTTTRTRTTTRRRRTRRTRRRRTRTTTTRTTRRRRTTTRTRTRTTTRTRRTRRRTRTTRTRRRTRRRTRTTTTTR"

// PaperPause is how long a [Paper] guard waits between looking a key up and storing
// it: long enough for copies sent together to overlap on a busy machine.
const PaperPause = 100 * time.Millisecond

// Sign dates a copy of r by now and signs it. Only [Standard] uses the key.
func (s Scheme) Sign(r *http.Request, key *security.Key, now time.Time) (*security.SignedRequest, error) {
	return s.sign(r, key, Seed, now)
}

// Forge is [Scheme.Sign] with a secret that no server has, under the name of key.
func (s Scheme) Forge(r *http.Request, key *security.Key, now time.Time) (*security.SignedRequest, error) {
	impostor, err := security.GenerateKey(key.ID(), key.Algorithm())
	if err != nil {
		return nil, err
	}
	return s.sign(r, impostor, strings.Repeat("TR", len(Seed)/2), now)
}

func (s Scheme) sign(r *http.Request, key *security.Key, letters string, now time.Time) (*security.SignedRequest, error) {
	clock := func() time.Time { return now }
	switch s {
	case Standard, "":
		return security.Signer{Key: key, Now: clock}.Sign(r)
	case Paper:
		seed, err := paper.ParseSeed(letters)
		if err != nil {
			return nil, err
		}
		return paper.Signer{Seed: seed, Now: clock}.Sign(r)
	case Off:
		return security.Capture(r)
	}
	return nil, s.unknown()
}

// NewGuard returns the scheme's guard. [Paper] takes the window, the clock and
// the observer from c, and keeps its keys in cache; [Off] takes only the clock.
func (s Scheme) NewGuard(c security.Config, cache paper.Cache) (gateway.Guard, error) {
	switch s {
	case Standard, "":
		return security.NewGuard(c)
	case Paper:
		seed, err := paper.ParseSeed(Seed)
		if err != nil {
			return nil, err
		}
		return paper.NewGuard(paper.Config{
			Seed: seed, Cache: cache, Window: c.Window, RoundTrip: PaperPause, Now: c.Now, Observe: c.Observe,
		})
	case Off:
		return noGuard{security.TimeHandler(c.Now)}, nil
	}
	return nil, s.unknown()
}

func (s Scheme) unknown() error {
	return fmt.Errorf("there is no scheme %.40q; choose %s, %s or %s", s, Standard, Paper, Off)
}

// noGuard tells the time, as the others do, and lets every request through.
type noGuard struct{ clock http.Handler }

func (g noGuard) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == security.TimePath {
			g.clock.ServeHTTP(w, r)
			return
		}
		next.ServeHTTP(w, r)
	})
}
