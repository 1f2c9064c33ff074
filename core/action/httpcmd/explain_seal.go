package httpcmd

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/webhook"
)

// A seal is a signature of any scheme, as far as it could be read.
type seal struct {
	created time.Time
	covered security.Parts
	absent  security.Parts // what the request lacks and the standard guard lets nobody add
	hasID   bool
	headers []string // those that it covers, or that carry it
	verify  func(*security.Key) error
	problem string // why it cannot be read
}

func webhookSeal(hook *webhook.Scheme, r *security.SignedRequest) seal {
	s := seal{
		covered: hook.Covers(), hasID: hook.HasID(r.Body), headers: append(hook.Headers(), hook.CoveredHeaders()...),
		verify: func(key *security.Key) error { return hook.Verify(r, key) },
	}
	if !s.hasID {
		s.covered &^= security.PartNonce
	}
	proof, err := hook.Proof(r)
	if s.created = proof.Created; err != nil {
		s.problem = err.Error()
	}
	return s
}

// paperSeal goes by the demo bank's seed whatever the key, since the scheme has none.
func paperSeal(r *security.SignedRequest) seal {
	created, matches, err := demo.Paper.Seed().Inspect(r.Header)
	s := seal{created: created, covered: security.PartDate | security.PartNonce, hasID: true, headers: paper.Headers()}
	s.verify = func(*security.Key) error {
		if matches {
			return nil
		}
		return &security.Refusal{Code: security.CodeBadSignature}
	}
	if err != nil {
		s.problem = err.Error()
	}
	return s
}

func standardSeal(r *security.SignedRequest, keyID string) seal {
	s := seal{headers: []string{"Signature", "Signature-Input"}}
	offer, err := r.Offer(keyID)
	if err != nil {
		s.problem = mask.Message(err.Error())
		return s
	}
	s.created, s.covered, s.verify = offer.Created, offer.Covered, offer.Verify
	s.hasID = offer.Covered.Has(security.PartNonce)
	if !strings.Contains(r.URL, "?") {
		s.absent |= security.PartQuery
	}
	if len(r.Body) == 0 {
		s.absent |= security.PartBody
	}
	for name := range r.Header {
		if offer.CoversHeader(name) {
			s.headers = append(s.headers, name)
		}
	}
	return s
}

func openHeaders(header http.Header, accounted []string) []string {
	open := []string{}
	for _, name := range slices.Sorted(maps.Keys(header)) {
		if !slices.ContainsFunc(accounted, func(other string) bool { return strings.EqualFold(name, other) }) {
			open = append(open, name)
		}
	}
	return open
}
