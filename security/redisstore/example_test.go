package redisstore_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/redisstore"
)

// Every server behind the public URL opens the same Redis.
func ExampleOpen() {
	var keys security.KeySet // see security.ReadKeySet
	ctx := context.Background()

	store, err := redisstore.Open(ctx, "redis://localhost:6379", new(net.Dialer).DialContext)
	if err != nil {
		log.Fatal(err)
	}
	guard, err := security.NewGuard(
		security.Config{Keys: &keys, Store: store, PublicURLs: []string{"https://api.example.com"}})
	if err != nil {
		log.Fatal(err)
	}
	if err := guard.Ready(ctx); err != nil {
		log.Fatal(err)
	}
	log.Fatal(http.ListenAndServe("localhost:8080", guard.Wrap(http.DefaultServeMux)))
}

// The error for a wrong URL is safe to log, since it does not repeat the password.
func ExampleOpen_wrongURL() {
	_, err := redisstore.Open(context.Background(), "redis//app:hunter2@localhost", new(net.Dialer).DialContext)
	fmt.Println(err)
	// Output: a Redis URL looks like redis://[user:password@]host:6379[/0]
}
