package demo

import (
	"net/http"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/webhook"
)

// seedLetters are the seed of the [Paper] scheme. As in the paper it has 50 of each
// letter and is shipped in every client, so it guards nothing but the demo bank.
const seedLetters = "TTTRRRTRRTTRRTTRRTTRRTTTRRTTTRTRTTTRRRRTRRTRRRRTRT" +
	"TTTRTTRRRRTTTRTRTRTTTRTRRTRRRTRTTRTRRRTRRRTRTTTTTR"

// Seed returns the demo bank's under [Paper], and the zero seed under any other scheme.
func (s Scheme) Seed() (seed paper.Seed) {
	if s == Paper {
		seed, _ = paper.ParseSeed(seedLetters) // a constant
	}
	return seed
}

// PaperPause is how long a [Paper] guard waits between looking a key up and storing
// it: long enough for copies sent together to overlap on a busy machine.
const PaperPause = 100 * time.Millisecond

// A Protocol is a [Scheme] that has been loaded: it signs, forges and guards.
type Protocol struct {
	Name Scheme
	// Webhook is nil for [Standard], [Paper] and [Off].
	Webhook *webhook.Scheme
}

// Window returns how old a request may be at a server that was given a window.
// A webhook scheme has its own, which is 0 if its requests have no date.
func (p Protocol) Window(given time.Duration) time.Duration {
	if p.Webhook != nil {
		return p.Webhook.Window()
	}
	return given
}

// A SignFunc dates a copy of r by now and signs it.
type SignFunc func(r *http.Request, key *security.Key, now time.Time) (*security.SignedRequest, error)

// Sign is a [SignFunc]. A webhook keeps any id that it has. [Paper] and [Off] use no key.
func (p Protocol) Sign(r *http.Request, key *security.Key, now time.Time) (*security.SignedRequest, error) {
	if p.Webhook != nil {
		return p.Webhook.Sign(r, key, now)
	}
	return p.sign(r, key, p.Name.Seed(), now)
}

// Fresh returns a function that signs no two requests alike, where the scheme can
// tell them apart. A webhook gets a new id, or else an unused date up to now.
func (p Protocol) Fresh() SignFunc {
	if p.Webhook != nil {
		return p.Webhook.NewSeries().Sign
	}
	return p.Sign
}

// Forge signs a fresh request with a secret that no server has, under the name of key.
func (p Protocol) Forge(r *http.Request, key *security.Key, now time.Time) (*security.SignedRequest, error) {
	impostor, err := security.GenerateKey(key.ID(), key.Algorithm())
	switch {
	case err != nil:
		return nil, err
	case p.Webhook != nil:
		return p.Fresh()(r, impostor, now)
	}
	guess, _ := paper.ParseSeed(strings.Repeat("TR", len(seedLetters)/2)) // a constant
	return p.sign(r, impostor, guess, now)
}

func (p Protocol) sign(r *http.Request, key *security.Key, seed paper.Seed, now time.Time) (
	*security.SignedRequest, error,
) {
	clock := func() time.Time { return now }
	switch p.Name {
	case Standard, "":
		return security.Signer{Key: key, Now: clock}.Sign(r)
	case Paper:
		return paper.Signer{Seed: seed, Now: clock}.Sign(r)
	case Off:
		return security.Capture(r)
	}
	return nil, p.Name.unknown()
}

// Memory is where guards other than the standard one remember requests.
type Memory struct {
	Checksums paper.Cache   // for [Paper]
	IDs       webhook.Store // for a webhook scheme: see [NewIDs]
}

// NewGuard returns the scheme's guard for a demo bank. Of c, a webhook scheme takes the
// keys, the first public URL, the clock and the observer; [Paper] the window, the clock
// and the observer; and [Off] only the clock.
func (p Protocol) NewGuard(c security.Config, memory Memory) (gateway.Guard, error) {
	if p.Webhook != nil {
		return p.newWebhookGuard(c, memory.IDs)
	}
	switch p.Name {
	case Standard, "":
		return security.NewGuard(c)
	case Paper:
		return paper.NewGuard(paper.Config{
			Seed: Paper.Seed(), Cache: memory.Checksums, Window: c.Window, RoundTrip: PaperPause,
			Now: c.Now, Observe: c.Observe,
		})
	case Off:
		return noGuard{security.TimeHandler(c.Now)}, nil
	}
	return nil, p.Name.unknown()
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
