package httpcmd

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/core/gateway/metrics"
	"github.com/trustbench/trustbench/internal/input"
)

// server returns all of the server's configuration but its guard.
func (s *Serve) server(env *action.Env) (c gateway.Config, err error) {
	switch {
	case s.ClientTimeout <= 0:
		return c, errors.New("--client-timeout must be more than 0")
	case s.SlowReaders < 1:
		return c, errors.New("--slow-readers must be at least 1")
	case s.Metrics != "" && !strings.Contains(metrics.Address(s.Metrics), ":"):
		return c, errors.New("--metrics takes a port, or a host and a port, such as 9464 or 0.0.0.0:9464")
	case s.Drain <= 0:
		return c, errors.New("--drain must be more than 0")
	}
	c = gateway.Config{Log: env.Log, ClientTimeout: s.ClientTimeout, SlowReaders: s.SlowReaders, Drain: s.Drain}
	if c.Queue, err = s.queue(env); err != nil {
		return c, err
	}
	if c.Upstream, err = s.upstream(env); err != nil {
		return c, err
	}
	c.Certificate, err = s.certificate(env)
	return c, err
}

// upstream returns nil for the demo bank.
func (s *Serve) upstream(env *action.Env) (*gateway.Upstream, error) {
	switch {
	case s.UpstreamTimeout < 0:
		return nil, errors.New("--upstream-timeout must not be negative")
	case s.Upstream == "" && s.UpstreamCACert == "":
		return nil, nil
	}
	address, err := gateway.ParseUpstream(s.Upstream)
	switch {
	case s.Upstream != "" && err != nil:
		return nil, fmt.Errorf("--upstream: %w", err)
	case s.UpstreamCACert != "" && (address == nil || address.Scheme != "https"):
		return nil, errors.New("--upstream-cacert needs an --upstream that begins with https://")
	}
	upstream := &gateway.Upstream{URL: address, Dial: env.Sockets.Dial, Timeout: s.UpstreamTimeout}
	if s.UpstreamCACert != "" {
		authorities, err := readAuthorities(env, s.UpstreamCACert)
		if err != nil {
			return nil, err
		}
		upstream.Roots = x509.NewCertPool()
		upstream.Roots.AppendCertsFromPEM(authorities)
	}
	return upstream, nil
}

// certificate returns nil for plain HTTP.
func (s *Serve) certificate(env *action.Env) (*tls.Certificate, error) {
	switch {
	case s.TLSCert == "" && s.TLSKey == "":
		return nil, nil
	case s.TLSCert == "" || s.TLSKey == "":
		return nil, errors.New("--tls-cert and --tls-key go together; give both the same file if it holds both")
	}
	chain, err := readAuthorities(env, s.TLSCert)
	if err != nil {
		return nil, err
	}
	if cutShort(chain) {
		return nil, fmt.Errorf("%s: a certificate in it is cut short or damaged", s.TLSCert)
	}
	key, err := readFile(env, s.TLSKey, func(r io.Reader) ([]byte, error) {
		return input.ReadText(r, maxPEM, "a private key")
	})
	if err != nil {
		return nil, err
	}
	certificate, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return nil, fmt.Errorf("%s is not the key of %s: %w", s.TLSKey, s.TLSCert, err)
	}
	return &certificate, nil
}

// cutShort reports whether PEM text begins a block that it does not finish.
// crypto/tls passes over one, and would serve a chain that no client can follow.
func cutShort(text []byte) bool {
	const begin = "-----BEGIN"
	unread := bytes.Count(text, []byte(begin))
	block, rest := pem.Decode(text)
	for ; block != nil; block, rest = pem.Decode(rest) {
		unread--
	}
	tail := string(bytes.TrimSpace(rest))
	return unread > 0 || tail != "" && tail == begin[:min(len(tail), len(begin))]
}
