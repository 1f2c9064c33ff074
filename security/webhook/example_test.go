package webhook_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/webhook"
)

func Example() {
	github, _ := webhook.Builtin("github")
	key, err := security.NewSecretKey("hub", []byte("a secret"))
	if err != nil {
		log.Fatal(err)
	}
	push := httptest.NewRequest(http.MethodPost, "https://shop.example/hooks", strings.NewReader(`{"ref": "main"}`))
	signed, err := github.Sign(push, key, time.Now())
	if err != nil {
		log.Fatal(err)
	}

	signed.Header.Set("X-GitHub-Delivery", "another id")
	fmt.Println("with another id:", github.Verify(signed, key))
	signed.Body = []byte(`{"ref": "mine"}`)
	fmt.Println("with another body:", github.Verify(signed, key))
	// Output:
	// with another id: <nil>
	// with another body: the signature does not match the request
}
