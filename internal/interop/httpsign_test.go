package interop

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"testing"

	"github.com/yaronf/httpsign"
)

// unsignable stands for the answer to a request that a peer would not sign.
const unsignable = "the peer cannot sign it"

func httpsignDepartures() map[departure]string {
	const (
		verbatim = "copies Host into @authority, which RFC 9421, 2.2.3 lower-cases and strips of a default port"
		noSlash  = `leaves an empty path empty, though it sends "/" (RFC 9421, 2.2.6)`
		parses   = "gives up on a query that is not a form, where RFC 9421, 2.2.7 takes it as it is"
	)
	return map[departure]string{
		{"default port", signsParts}:         verbatim,
		{"capitals in the host", signsParts}: verbatim,
		{"no path", signsParts}:              noSlash,
		{"no path", signsURI}:                noSlash,
		{"semicolon in a query", signsParts}: parses,
		{"semicolon in a query", signsURI}:   parses,
		{"semicolon in a query", verifies}:   parses,
	}
}

// httpsignKeys holds the bench's secrets, read without package security.
type httpsignKeys struct {
	hmac []byte
	ed   ed25519.PrivateKey
	p256 *ecdsa.PrivateKey
}

func readHTTPSignKeys(t *testing.T, jwks []byte) (keys httpsignKeys) {
	var set struct{ Keys []struct{ Kty, K, D string } }
	check(t, json.Unmarshal(jwks, &set))
	for _, jwk := range set.Keys {
		secret, err := base64.RawURLEncoding.DecodeString(jwk.K + jwk.D)
		check(t, err)
		switch jwk.Kty {
		case "oct":
			keys.hmac = secret
		case "OKP":
			keys.ed = ed25519.NewKeyFromSeed(secret)
		case "EC":
			keys.p256, err = ecdsa.ParseRawPrivateKey(elliptic.P256(), secret)
			check(t, err)
		}
	}
	return keys
}

func (k httpsignKeys) signer(id string, fields httpsign.Fields) (*httpsign.Signer, error) {
	config := httpsign.NewSignConfig().SetKeyID(id).SetNonce(rand.Text())
	switch id {
	case "ed25519":
		return httpsign.NewEd25519Signer(k.ed, config, fields)
	case "ecdsa-p256-sha256":
		return httpsign.NewP256Signer(*k.p256, config, fields)
	}
	return httpsign.NewHMACSHA256Signer(k.hmac, config, fields)
}

func (k httpsignKeys) verifier(id string, fields httpsign.Fields) (*httpsign.Verifier, error) {
	config := httpsign.NewVerifyConfig().SetKeyID(id)
	switch id {
	case "ed25519":
		return httpsign.NewEd25519Verifier(k.ed.Public().(ed25519.PublicKey), config, fields)
	case "ecdsa-p256-sha256":
		return httpsign.NewP256Verifier(k.p256.PublicKey, config, fields)
	}
	return httpsign.NewHMACSHA256Verifier(k.hmac, config, fields)
}

func (k httpsignKeys) verify(r *http.Request) error {
	details, err := httpsign.RequestDetails("sig", r)
	if err != nil || details.KeyID == nil {
		return errors.Join(err, errors.New("no key id"))
	}
	fields := httpsign.Headers("@method", "@authority", "@path")
	if r.ContentLength > 0 || r.Header.Get("Content-Type") != "" {
		fields.AddHeader("content-digest")
		if err := httpsign.ValidateContentDigestHeader(r.Header["Content-Digest"], &r.Body, []string{httpsign.DigestSha256}); err != nil {
			return err
		}
	}
	verifier, err := k.verifier(*details.KeyID, fields)
	if err != nil {
		return err
	}
	return httpsign.VerifyRequest("sig", *verifier, r)
}

func (k httpsignKeys) sendTwice(t *testing.T, via wire) (answers [2]string) {
	r := via.request(t)
	if via.Body != "" {
		digest, err := httpsign.GenerateContentDigestHeader(&r.Body, []string{httpsign.DigestSha512})
		check(t, err)
		r.Header.Set("Content-Digest", digest)
	}
	signer, err := k.signer(via.KeyID, httpsign.Headers(via.Fields...))
	check(t, err)
	input, signature, err := httpsign.SignRequest("theirs", *signer, r)
	if err != nil {
		t.Log(err)
		return [2]string{unsignable}
	}
	r.Header.Set("Signature-Input", input)
	r.Header.Set("Signature", signature)
	for i := range answers {
		again := via.request(t)
		again.Header = r.Header
		answers[i] = via.send(t, again)
	}
	return answers
}

func startHTTPSign(t *testing.T, b bench) peer {
	keys := readHTTPSignKeys(t, b.jwks)
	verifier, _ := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if keys.verify(r) != nil {
			fmt.Fprint(w, "refused")
			return
		}
		echo(w, r)
	}))
	return peer{
		verifier:   verifier,
		sendTwice:  func(t *testing.T, c call) [2]string { return keys.sendTwice(t, wire{c, b.secure}) },
		departures: httpsignDepartures(),
	}
}
