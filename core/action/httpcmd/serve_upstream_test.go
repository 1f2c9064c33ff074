package httpcmd_test

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/trustbench/trustbench/core/gateway"
)

func TestServeSpeaksTLSOnBothSides(t *testing.T) {
	t.Parallel()
	service := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Proto != "HTTP/1.1" || r.Header.Get(gateway.IdentityHeader) != "default" {
			t.Errorf("the service saw %s and %v", r.Proto, r.Header)
		}
		w.WriteHeader(http.StatusCreated)
	}))
	service.EnableHTTP2 = true
	service.StartTLS()
	defer service.Close()
	key, err := x509.MarshalPKCS8PrivateKey(service.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	both := filepath.Join(t.TempDir(), "both.pem")
	text := "\ufeff" + string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})) +
		string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: service.Certificate().Raw}))
	if err := os.WriteFile(both, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}

	env := newEnv(t)
	url, _ := serve(t, *env, "--upstream", service.URL, "--upstream-cacert",
		both, "--tls-cert", both, "--tls-key", both)
	expect(t, env, "201 Created", "send", url+"/orders", "--cacert", both)
	expect(t, env, "409 replay", "replay")

	trustsOnlyTheSystem, _ := serve(t, *env, "--upstream", service.URL)
	expect(t, env, "502 upstream-failed", "send", trustsOnlyTheSystem+"/orders")
}
