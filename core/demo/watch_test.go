package demo_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/trustbench/trustbench/security"
)

func TestAnObservationIsOfItsOwnRequest(t *testing.T) {
	key := newKey(t)
	server := newServer(t, key)
	own, others := &http.Transport{DialContext: server.Dial}, &http.Transport{DialContext: server.Dial}
	defer own.CloseIdleConnections()
	defer others.CloseIdleConnections()
	send := func(ctx context.Context, signed *security.SignedRequest, via *http.Transport) {
		response, err := signed.Send(ctx, via)
		must(t, err)
		must(t, response.Body.Close())
	}
	signed := signTransfer(t, server.Origin(), key)
	for _, want := range []struct {
		nonce security.Verdict
		moved int64
	}{{security.Passed, 10}, {security.Failed, 0}} {
		// Another client pays before and after, and copies the request, as in a load test or a drill.
		seen, err := server.Observe(t.Context(), func(ctx context.Context) error {
			send(t.Context(), signTransfer(t, server.Origin(), key), others)
			send(ctx, signed, own)
			send(t.Context(), signTransfer(t, server.Origin(), key), others)
			if want.nonce == security.Passed {
				send(t.Context(), signed, others)
			}
			return nil
		})
		must(t, err)
		if got, moved := seen.Trace.Checks[2].Verdict, seen.Before.Checking-seen.After.Checking; got != want.nonce ||
			moved != want.moved {
			t.Errorf("the nonce's check %s and %d was moved, want %+v", got, moved, want)
		}
	}
}
