//go:build linux

package redisclient

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

// reach opens a URL and returns the address of the primary, once that has answered.
func reach(t *testing.T, url string) (string, error) {
	client, err := Open(t.Context(), url, new(net.Dialer).DialContext)
	if err != nil {
		return "", err
	}
	defer client.Close()
	primary, err := client.Primary(0)
	if err != nil {
		return "", err
	}
	return primary.Options().Addr, primary.Ping(t.Context()).Err()
}

func TestAWrongURLIsToldWhatToUse(t *testing.T) {
	t.Parallel()
	plain := testenv.Redis(t, "--requirepass", testenv.RedisPassword)
	node := testenv.RedisCluster(t, 1, 0).Primaries[0]
	fill := strings.NewReplacer("PLAIN", plain.Addr, "NODE", node.Addr, "PW", testenv.RedisPassword,
		"SENTINEL", testenv.RedisSentinel(t, plain.Port()).Addr, "CLOSED", "127.0.0.1:"+testenv.FreePort(t)).Replace
	for url, want := range map[string]string{
		"redis://:PW@NODE":               "NODE is a node of a cluster, so use redis+cluster://NODE",
		"redis://:PW@NODE/3":             "so use redis+cluster://NODE",
		"redis://:PW@SENTINEL/3":         "SENTINEL is a sentinel, so use redis+sentinel://SENTINEL/main",
		"redis+cluster://:PW@PLAIN":      "PLAIN is a standalone Redis, so use redis://PLAIN",
		"redis+cluster://:PW@NODE,PLAIN": "so use redis://PLAIN",
		"redis+cluster://:PW@SENTINEL":   "so use redis+sentinel://SENTINEL/main",
		"redis+cluster://NODE":           "it wants a password",
		"redis+cluster://:PW-x@NODE":     "WRONGPASS",
		"redis+cluster://:PW@CLOSED":     "connection refused",

		"redis+sentinel://PLAIN/main?sentinel_password=PW":        "so use redis://PLAIN",
		"redis+sentinel://NODE/main?sentinel_password=PW":         "so use redis+cluster://NODE",
		"redis+sentinel://:PW@SENTINEL/main":                      "sentinel_password=",
		"redis+sentinel://:PW@SENTINEL/mian?sentinel_password=PW": `no primary named "mian"`,
	} {
		_, err := reach(t, fill(url))
		got := fmt.Sprint(err)
		if !strings.Contains(got, fill(want)) || strings.Contains(got, testenv.RedisPassword) ||
			strings.Contains(got, "\n") {
			t.Errorf("%s gave %q, want %q", url, got, fill(want))
		}
	}
	for url, want := range map[string]string{
		"redis+cluster://:PW@CLOSED,NODE":                                  node.Addr,
		"redis+sentinel://:PW@CLOSED,SENTINEL/main/3?sentinel_password=PW": plain.Addr,
	} {
		if got, err := reach(t, fill(url)); got != want || err != nil {
			t.Errorf("%s led to %s (%v), want %s", url, got, err, want)
		}
	}

	for _, key := range []string{"123456789", "a{b}c{d}", "a{}{b}", "a{{b}}", "}a{", "ключ"} {
		if got, want := fmt.Sprint(Slot(key)), node.Do("CLUSTER", "KEYSLOT", key); got != want {
			t.Errorf("the slot of %q is %s, and by Redis %s", key, got, want)
		}
	}
}

// trustedCertificate returns a file with a key and a certificate for 127.0.0.1, but not for localhost.
func trustedCertificate(t *testing.T) string {
	source := httptest.NewTLSServer(nil)
	defer source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "redis.pem")
	blocks := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: source.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := os.WriteFile(file, blocks, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SSL_CERT_FILE", file)
	return file
}

func TestTLS(t *testing.T) {
	file := trustedCertificate(t)
	secure := func(port string) []string {
		return []string{
			"--tls-port", port, "--tls-cert-file", file, "--tls-key-file", file, "--tls-ca-cert-file", file,
			"--tls-auth-clients", "no", "--tls-cluster", "yes", "--tls-replication", "yes",
		}
	}
	node, primary, sentinel := testenv.FreePort(t), testenv.FreePort(t), testenv.FreePort(t)
	testenv.RedisCluster(t, 1, 0, secure(node)...)
	testenv.Redis(t, append(secure(primary), "--requirepass", testenv.RedisPassword)...)
	testenv.RedisSentinel(t, primary, secure(sentinel)...)
	for url, want := range map[string]string{
		"rediss+cluster://:PW@HOST:" + node:                                     node,
		"rediss+sentinel://:PW@HOST:" + sentinel + "/main?sentinel_password=PW": primary,
	} {
		url = strings.ReplaceAll(url, "PW", testenv.RedisPassword)
		if got, err := reach(t, strings.Replace(url, "HOST", "127.0.0.1", 1)); got != "127.0.0.1:"+want || err != nil {
			t.Errorf("%s led to %s (%v), want port %s", url, got, err, want)
		}
		_, err := reach(t, strings.Replace(url, "HOST", "localhost", 1))
		if !strings.Contains(fmt.Sprint(err), "certificate") {
			t.Errorf("%s gave %v under a name that is not certified", url, err)
		}
	}
}
