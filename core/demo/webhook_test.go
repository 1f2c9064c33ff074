package demo_test

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/security"
)

func useScheme(t *testing.T, server *demo.Server, scheme demo.Scheme) {
	t.Helper()
	protocol, err := scheme.Load(nil)
	must(t, err)
	must(t, server.SetScheme(protocol))
}

func signEvent(t *testing.T, server *demo.Server, key *security.Key) *security.SignedRequest {
	t.Helper()
	body := strings.NewReader(`{"id": "evt_1", "from": "checking", "to": "savings", "amount": 10}`)
	request, err := http.NewRequest(http.MethodPost, server.Origin()+"/transfer", body)
	must(t, err)
	request.Header.Set("X-GitHub-Delivery", "evt_1")
	signed, err := server.Protocol().Sign(request, key, server.Clock().Now())
	must(t, err)
	return signed
}

func TestEachSchemeListsItsOwnIDsWhichACopyKeepsAndARestartLoses(t *testing.T) {
	t.Parallel()
	key := newKey(t)
	server := newServer(t, key)
	var signed *security.SignedRequest
	for i, scheme := range []demo.Scheme{demo.Paper, "github", "stripe"} {
		useScheme(t, server, scheme)
		signed = signEvent(t, server, key)
		expect(t, server, signed, http.StatusOK, 990-10*int64(i))
	}
	for _, scheme := range []demo.Scheme{demo.Paper, "slack", "github", "stripe"} {
		useScheme(t, server, scheme)
		entries, err := server.Entries(t.Context(), 10)
		must(t, err)
		if (len(entries) == 0) != (scheme == "slack") || len(entries) > 1 ||
			len(entries) == 1 && (entries[0].Nonce == "evt_1") == (scheme == demo.Paper) {
			t.Errorf("%s lists %v", scheme, entries)
		}
	}

	copied, err := server.Copy(t.Context())
	must(t, err)
	defer copied.Close()
	must(t, server.RestartCache(t.Context()))
	expect(t, server, signed, http.StatusOK, 960)
	expect(t, copied, signed, http.StatusConflict, 970)
}

func TestCopiesOfAWebhookThatArriveTogetherRunOnce(t *testing.T) {
	t.Parallel()
	key := newKey(t)
	server := newServer(t, key)
	useScheme(t, server, "stripe")
	signed := signEvent(t, server, key)
	var copies sync.WaitGroup
	var ran atomic.Int32
	for range 16 {
		copies.Go(func() {
			if status(t, server, signed) == http.StatusOK {
				ran.Add(1)
			}
		})
	}
	if copies.Wait(); ran.Load() != 1 {
		t.Errorf("%d copies ran", ran.Load())
	}
}
