package gateway

import (
	"crypto/x509"
	"strings"
	"sync"

	"github.com/trustbench/trustbench/security"
)

// Draft is a request as the user wrote it, before it was signed.
type Draft struct {
	Method  string
	URL     string   // a path alone stands for the embedded server
	Headers []string // each "Name: value"
	Body    string
	KeyFile string // empty for the workspace's own keys
	KeyID   string
}

// ForEmbedded reports whether the request goes to the embedded server.
func (d Draft) ForEmbedded() bool { return strings.HasPrefix(d.URL, "/") }

// Sent is a request that was signed once, with all that sending it again takes.
type Sent struct {
	Number int // from 1, in the order of the sitting
	Draft  Draft
	Signed *security.SignedRequest
	Roots  *x509.CertPool // whom to trust for TLS; nil for the system's authorities
}

// History is the requests of a sitting. The zero value is empty, and it is safe
// for concurrent use.
type History struct {
	mu   sync.Mutex
	sent []Sent
}

// Add keeps a request, and returns it with its number.
func (h *History) Add(sent Sent) Sent {
	h.mu.Lock()
	defer h.mu.Unlock()
	sent.Number = len(h.sent) + 1
	h.sent = append(h.sent, sent)
	return sent
}

// Len returns how many requests there are, which is the number of the latest.
func (h *History) Len() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.sent)
}

// Get returns the request with the given number.
func (h *History) Get(number int) (Sent, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if number < 1 || number > len(h.sent) {
		return Sent{}, false
	}
	return h.sent[number-1], true
}
