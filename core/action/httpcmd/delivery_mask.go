package httpcmd

import (
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// MaskedView is [Delivery.View] for others to read. A foreign host's answer may
// repeat the request or hand out a token, and is masked as the request is.
func (d *Delivery) MaskedView() view.View {
	policy, masked := d.Sent.Draft.Policy(), *d
	masked.Responses = slices.Clone(d.Responses)
	for i := range masked.Responses {
		r := &masked.Responses[i]
		r.Body, r.Detail = policy.Body(r.Body), mask.PrivateKeys(r.Detail)
		if policy != mask.Foreign {
			continue
		}
		r.Detail = ""
		if !security.Code(r.Code).Known() {
			r.Code = ""
		}
	}
	return masked.View()
}
