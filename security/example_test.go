package security_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/trustbench/trustbench/security"
)

func greet(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintln(w, "hello,", security.KeyID(r.Context()))
}

// demoServer guards greet with a key made for the occasion.
func demoServer() (*httptest.Server, *security.Key) {
	keys := new(security.KeySet)
	key, _ := keys.Generate("billing", security.Ed25519)
	store := security.NewMemoryStore(security.MemoryOptions{FreshKeys: true})
	guard, _ := security.NewGuard(security.Config{Keys: keys, Store: store})
	return httptest.NewServer(guard.Wrap(http.HandlerFunc(greet))), key
}

// Guarding a handler.
func ExampleGuard() {
	keys := new(security.KeySet) // see ReadKeySet
	guard, err := security.NewGuard(security.Config{Keys: keys})
	if err != nil {
		log.Fatal(err)
	}
	server := httptest.NewServer(guard.Wrap(http.HandlerFunc(greet)))
	defer server.Close()

	response, err := http.Get(server.URL)
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	_, _ = io.Copy(os.Stdout, response.Body)
	// Output: {"title":"Unauthorized","status":401,"code":"missing-signature","detail":"the request needs Signature and Signature-Input headers"}
}

// Signing a client's requests.
func ExampleNewClient() {
	server, key := demoServer()
	defer server.Close()

	response, err := security.NewClient(key).Get(server.URL)
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	_, _ = io.Copy(os.Stdout, response.Body)
	// Output: hello, billing
}

// A request that is signed once and sent twice runs once.
func ExampleSignedRequest() {
	server, key := demoServer()
	defer server.Close()

	request, _ := http.NewRequest(http.MethodPost, server.URL+"/transfer", nil)
	signed, _ := security.Signer{Key: key}.Sign(request)
	for range 2 {
		if response, err := signed.Send(context.Background(), nil); err == nil {
			fmt.Println(response.Status)
			response.Body.Close()
		}
	}
	// Output:
	// 200 OK
	// 409 Conflict
}

// A whole server, with its keys in a file.
func Example_server() {
	serve := func(ctx context.Context, file io.Reader, handler http.Handler) error {
		keys, err := security.ReadKeySet(file)
		if err != nil {
			return err
		}
		guard, err := security.NewGuard(security.Config{Keys: keys, PublicURLs: []string{"https://api.example.com"}})
		if err != nil {
			return err
		}
		if err := guard.Ready(ctx); err != nil {
			return err
		}
		return http.ListenAndServe("localhost:8080", guard.Wrap(handler)) // security.KeyID(r.Context()) names the signer
	}
	log.Fatal(serve(context.Background(), os.Stdin, http.HandlerFunc(greet)))
}

// A client of that server.
func Example_client() {
	post := func(keys *security.KeySet, body io.Reader) (*http.Response, error) {
		key, ok := keys.Key("billing")
		if !ok {
			return nil, errors.New("there is no key for billing")
		}
		return security.NewClient(key).Post("https://api.example.com/transfer", "application/json", body)
	}
	keys, err := security.ReadKeySet(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	response, err := post(keys, strings.NewReader(`{"amount": 10}`))
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
	fmt.Println(response.Status)
}
