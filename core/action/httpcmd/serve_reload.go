package httpcmd

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/security"
)

// files returns what SIGHUP reads again.
func (s *Serve) files(env *action.Env) (f gateway.Files) {
	f.Keys = func() (*security.KeySet, error) { return s.reloadKeys(env) }
	if s.Rules != "" {
		f.Rules = func() (*rules.Rules, error) { return s.reloadRules(env) }
	}
	if s.TLSCert != "" {
		f.Certificate = func() (*tls.Certificate, error) { return s.reloadCertificate(env) }
	}
	return f
}

// reloadKeys takes a set with no key, since the last one can be revoked too. Unlike
// the start, it makes no key for a workspace whose file has gone.
func (s *Serve) reloadKeys(env *action.Env) (*security.KeySet, error) {
	name := keysPath(env, s.Keys)
	if err := checkRereadable(env, name); err != nil {
		return nil, err
	}
	return readFile(env, name, security.ReadKeySet)
}

func (s *Serve) reloadRules(env *action.Env) (*rules.Rules, error) {
	if err := checkRereadable(env, s.Rules); err != nil {
		return nil, err
	}
	return s.rules(env)
}

func (s *Serve) reloadCertificate(env *action.Env) (*tls.Certificate, error) {
	if err := cmp.Or(checkRereadable(env, s.TLSCert), checkRereadable(env, s.TLSKey)); err != nil {
		return nil, err
	}
	certificate, err := s.certificate(env)
	if err != nil {
		return nil, err
	}
	if leaf := certificate.Leaf; leaf != nil && env.Now().After(leaf.NotAfter) {
		return nil, fmt.Errorf("%s: the certificate expired on %s", s.TLSCert, leaf.NotAfter.Format(time.DateOnly))
	}
	return certificate, nil
}

// checkRereadable refuses a file that is being written anew, and a pipe, which
// could keep a reload waiting for ever. It leaves a missing file to its reader.
func checkRereadable(env *action.Env, name string) error {
	info, _ := env.Files.Stat(name)
	switch {
	case info == nil:
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: only a regular file can be read again", name)
	case info.Size() == 0:
		return fmt.Errorf("%s: the file is empty", name)
	}
	return nil
}
