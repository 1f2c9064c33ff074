//go:build linux

// Guards serves /ping bare, behind our guard, or behind the same checks made
// with yaronf/httpsign. All three share this server, so only the guard differs.
// Like trustbench serve, it prints its URL once it is ready.
//
// With -upstream it is a reverse proxy, and with -delay a slow service.
// With -verify it serves nothing, and prints what one verification costs.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/trustbench/trustbench/internal/httpjson"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/redisstore"
)

func main() {
	name := flag.String("guard", "bare", "bare, trustbench or httpsign")
	keyFile := flag.String("keys", "", "a key set of HMAC secrets or Ed25519 keys")
	redisURL := flag.String("redis", "", "keep nonces in this Redis, not in memory")
	verify := flag.Bool("verify", false, "time one verification by each guard")
	upstream := flag.String("upstream", "", "pass each request on to this URL")
	delay := flag.Duration("delay", 0, "take this long over each answer")
	flag.Parse()

	keys := must(os.ReadFile(*keyFile))
	if *verify {
		check(json.NewEncoder(os.Stdout).Encode(timeVerification(keys)))
		return
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	host := listener.Addr().String()
	handler := ping(*delay)
	if *upstream != "" {
		handler = tunedProxy(*upstream)
	}
	switch *name {
	case "trustbench":
		var store security.NonceStore = security.NewMemoryStore(security.MemoryOptions{FreshKeys: true})
		if *redisURL != "" {
			store = must(redisstore.Open(context.Background(), *redisURL, new(net.Dialer).DialContext))
		}
		handler = ourGuard(keys, host, store).Wrap(handler)
	case "httpsign":
		handler = newPeer(keys, host, *redisURL).wrap(handler)
	}
	check(json.NewEncoder(os.Stdout).Encode(map[string]string{"url": "http://" + host}))
	log.Fatal(http.Serve(listener, handler))
}

// ping answers as the demo bank does, so that serve has no more to write than its peers.
func ping(delay time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(delay)
		httpjson.Write(w, http.StatusOK, struct{}{})
	})
}

func ourGuard(keys []byte, host string, store security.NonceStore) *security.Guard {
	config := security.Config{Keys: keySet(keys), PublicURLs: []string{"http://" + host}, Store: store}
	guard := must(security.NewGuard(config))
	check(guard.Ready(context.Background()))
	return guard
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
