package interop

import (
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/internal/testenv"
)

func npmDepartures() map[departure]string {
	const (
		cleans  = "takes @path from a WHATWG URL, which drops dot segments that are on the wire (RFC 9421, 2.2.6)"
		encodes = "takes @query from a WHATWG URL, which turns ' into %27 (RFC 9421, 2.2.7)"
		noSlash = `takes @target-uri as it was typed, without the "/" that is sent (RFC 9421, 2.2.2)`
	)
	return map[departure]string{
		{"dot segments", signsParts}:     cleans,
		{"dot segments", verifies}:       cleans,
		{"quote in a query", signsParts}: encodes,
		{"quote in a query", verifies}:   encodes,
		{"no path", signsURI}:            noSlash,
	}
}

func node(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "node"), args...)
	if _, err := os.Stat("node/node_modules"); err != nil {
		t.Fatalf("%v; `make test` installs the npm peer", err)
	}
	cmd.Dir, cmd.Stderr = "node", os.Stderr
	return cmd
}

func startNPM(t *testing.T, b bench) peer {
	cmd := node(t, "peer.js")
	stdin, err := cmd.StdinPipe()
	check(t, err)
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	ask, hear := json.NewEncoder(stdin), json.NewDecoder(stdout)

	var setup struct {
		Keys json.RawMessage `json:"keys"`
		Cert string          `json:"cert"`
		Key  string          `json:"key"`
	}
	check(t, json.Unmarshal(b.jwks, &setup))
	tlsKey, err := x509.MarshalPKCS8PrivateKey(b.secure.TLS.Certificates[0].PrivateKey)
	check(t, err)
	setup.Key = string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: tlsKey}))
	setup.Cert = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: b.secure.Certificate().Raw}))
	check(t, ask.Encode(setup))

	p := peer{departures: npmDepartures()}
	check(t, hear.Decode(&p.verifier))
	p.sendTwice = func(t *testing.T, c call) (answers [2]string) {
		check(t, ask.Encode(c))
		check(t, hear.Decode(&answers))
		return answers
	}
	return p
}

func TestTheNodeClientMovesMoney(t *testing.T) {
	t.Parallel()
	keys, jwks := newKeys(t)
	file := filepath.Join(t.TempDir(), "keys.json")
	check(t, os.WriteFile(file, jwks, 0o600))
	accounts, err := bank.Open(t.TempDir(), time.Now)
	check(t, err)
	defer accounts.Close()
	server := httptest.NewServer(newGuard(t, keys).Wrap(accounts))
	defer server.Close()

	for _, key := range keys.Keys() {
		if out, err := node(t, "client.js", server.URL, file, key.ID()).Output(); err != nil {
			t.Errorf("%s: %v: %s", key, err, out)
		}
	}
	if balances, err := accounts.Balances(); err != nil || balances.Savings != 30 {
		t.Errorf("three transfers of 10 left %+v, %v", balances, err)
	}
}
