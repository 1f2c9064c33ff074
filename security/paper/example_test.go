package paper_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/trustbench/trustbench/security/paper"
)

// The guard stops a plain replay, but not someone who changes a request and is first to send it.
func Example() {
	seed, _ := paper.ParseSeed(strings.Repeat("TR", 50))
	guard, _ := paper.NewGuard(paper.Config{Seed: seed})
	server := httptest.NewServer(guard.Wrap(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		fmt.Println("ran", r.URL)
	})))
	defer server.Close()

	request, _ := http.NewRequest(http.MethodPost, server.URL+"/pay?amount=1", nil)
	honest, _ := paper.Signer{Seed: seed}.Sign(request)
	changed := *honest
	changed.URL += "000"

	first, err := changed.Send(context.Background(), nil)
	if err != nil {
		log.Print(err)
		return
	}
	defer first.Body.Close()
	second, err := honest.Send(context.Background(), nil)
	if err != nil {
		log.Print(err)
		return
	}
	defer second.Body.Close()
	fmt.Println("the honest request got", second.Status)
	// Output:
	// ran /pay?amount=1000
	// the honest request got 409 Conflict
}
