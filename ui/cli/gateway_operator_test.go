//go:build linux

package cli_test

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"io"
	"math/big"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/trustbench/trustbench/security"
)

// What an operator does with a gateway: reads its metrics and its log, and changes its files.

func (s served) scrape() string {
	response, err := (&http.Client{Transport: s.transport}).Get(s.metrics)
	s.must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	s.must(err)
	return string(text)
}

// metric returns the value of a series, given as Prometheus writes it, or 0 if there is none.
func (s served) metric(series string) float64 {
	_, rest, _ := strings.Cut(s.scrape(), "\n"+series+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

// reload sends SIGHUP, and waits until one more reload of file has had the result.
func (s served) reload(file, result string) {
	s.Helper()
	series := `trustbench_reloads_total{file="` + file + `",result="` + result + `"}`
	before := s.metric(series)
	s.must(s.cmd.Process.Signal(syscall.SIGHUP))
	for deadline := time.Now().Add(patience); s.metric(series) == before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("%s never grew", series)
		}
	}
}

// A logLine is what tests read of a line of a gateway's log.
type logLine struct{ Msg, File, Error, Client, Proxy, Path, Host string }

// awaitLine returns the first line of the log that holds the text.
func (s served) awaitLine(text string) (line logLine) {
	s.Helper()
	s.eventually("a line with "+text, func() bool {
		for written := range strings.Lines(s.log()) {
			if strings.Contains(written, text) {
				return json.Unmarshal([]byte(written), &line) == nil
			}
		}
		return false
	})
	return line
}

func (s *site) read(name string) string {
	content, err := os.ReadFile(s.path(name))
	s.must(err)
	return string(content)
}

// A certificate is self-signed, for loopback.
type certificate struct {
	*x509.Certificate
	chain, key string // as PEM
}

// newCertificate returns one with a serial number, that ends after a time.
func (s *site) newCertificate(serial int, life time.Duration) certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	s.must(err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(int64(serial)), NotBefore: time.Now().AddDate(0, 0, -7), NotAfter: time.Now().Add(life),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	s.must(err)
	parsed, err := x509.ParseCertificate(signed)
	s.must(err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	s.must(err)
	return certificate{
		Certificate: parsed,
		chain:       string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})),
		key:         string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})),
	}
}

func (s *site) install(c certificate) {
	s.write("chain.pem", c.chain)
	s.write("key.pem", c.key)
}

// trust makes the site's clients accept the certificates.
func (s *site) trust(certificates ...certificate) {
	s.transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
	for _, c := range certificates {
		s.transport.TLSClientConfig.RootCAs.AddCert(c.Certificate)
	}
}

// sendOnce is send with no second try, which would hide a connection that was dropped.
func (s served) sendOnce(signed *security.SignedRequest, via *http.Transport) security.Code {
	here := *signed
	here.URL, here.Host = strings.Replace(signed.URL, "http://"+siteHost, s.url, 1), cmp.Or(signed.Host, siteHost)
	response, err := here.Send(s.Context(), via)
	if err != nil {
		return security.Code(err.Error())
	}
	defer response.Body.Close()
	outcome, _ := outcomeOf(response)
	return outcome
}
