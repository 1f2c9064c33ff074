package security

import (
	"encoding/base64"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/security/internal/httpsig"
)

// In characters, these bound what one request can put in the store, and in a refusal.
const (
	maxNonce = 256
	maxHost  = 200
)

// A proof is a request's signature, with the key that it claims to be under.
type proof struct {
	*httpsig.Signature
	key *Key
}

// read finds the proof in a request, and trusts none of it yet.
func (g *Guard) read(r *http.Request) (proof, error) {
	var key *Key
	signature, err := httpsig.Find(r.Header, func(id string) bool {
		found, ok := g.key(id)
		if ok {
			key = found
		}
		return ok
	})
	switch {
	case errors.Is(err, httpsig.ErrMissing):
		return proof{}, CodeMissingSignature
	case errors.Is(err, httpsig.ErrUnknownKey):
		return proof{}, CodeUnknownKey
	case err != nil:
		return proof{}, refuse(CodeMalformed, "%v", err)
	case signature.Created.IsZero():
		return proof{}, refuse(CodeMalformed, "the signature needs a created parameter")
	case signature.Nonce == "" || len(signature.Nonce) > maxNonce:
		return proof{}, refuse(CodeMalformed, "the signature needs a nonce of 1 to %d characters", maxNonce)
	}
	return proof{signature, key}, nil
}

// key returns the key in force that checks signatures under an id.
func (g *Guard) key(id string) (*Key, bool) {
	key, ok := g.Keys().Key(id)
	return key, ok && key.canVerify()
}

// prove checks the signature before the digest, so that only a request that
// was signed can make the server read a body.
// The trace is nil unless someone is observing.
func (g *Guard) prove(r *http.Request, p proof, body *heldBody, trace *Trace) error {
	signature := p.Signature
	if trace != nil {
		trace.note(proofStep, "key", p.key.String())
		trace.note(proofStep, "host", r.Host)
		trace.note(proofStep, "signature", base64.StdEncoding.EncodeToString(signature.Value))
	}
	to, ok := addressee(r, g.origins)
	if !ok {
		return refuse(CodeWrongHost, "the request is addressed to %.*q, which is not one of this server's public URLs",
			maxHost, r.Host)
	}
	if signature.CoversTrailer() {
		if _, err := body.bytes(); err != nil {
			return err
		}
	}
	message := httpsig.FromRequest(r, to.scheme)
	if name := uncovered(signature, &message, r.ContentLength > 0); name != "" {
		return refuse(CodeUncovered, "the signature must cover %s", name)
	}
	if name := hopByHop(signature, r.Header); name != "" {
		return refuse(CodeMalformed, "the Connection header would have a proxy drop the signed %s", name)
	}
	err := p.verify(&message, trace)
	if err != nil && r.Host != to.authority && signature.Covers("@target-uri") {
		message.LiteralHost = true // either spelling names this origin, and spends the same nonce
		err = p.verify(&message, trace)
	}
	if err != nil {
		return err
	}
	if err := checkBody(signature, r.Header, body, trace); err != nil {
		return err
	}
	// A body may take the whole window, in which its key may be revoked or replaced.
	inForce, ok := g.key(p.key.id)
	switch {
	case !ok:
		return CodeUnknownKey
	case inForce != p.key:
		return proof{signature, inForce}.verify(&message, trace)
	}
	return nil
}

func (p proof) verify(message *httpsig.Message, trace *Trace) error {
	base, err := p.Base(message)
	if err != nil {
		return refuse(CodeBadSignature, "%v", err)
	}
	if trace != nil {
		trace.Base = string(base)
	}
	if p.Algorithm != "" && p.Algorithm != string(p.key.algorithm) {
		return refuse(CodeBadSignature, "the alg parameter is not the key's algorithm")
	}
	if !p.key.verify(base, p.Value) {
		return CodeBadSignature
	}
	return nil
}

func checkBody(signature *httpsig.Signature, header http.Header, body *heldBody, trace *Trace) error {
	data, err := body.bytes()
	if err != nil {
		return err
	}
	if !signature.Covers("content-digest") {
		if len(data) > 0 { // a chunked body shows only now
			return refuse(CodeUncovered, "the signature must cover content-digest")
		}
		return nil
	}
	field := header["Content-Digest"]
	if trace != nil {
		trace.note(proofStep, "signed digest", strings.Join(field, ", "))
		trace.note(proofStep, "body's digest", httpsig.Digest(data))
	}
	if err := httpsig.CheckDigest(field, data); err != nil {
		return refuse(CodeBadDigest, "%v", err)
	}
	return nil
}

// required appends the components that the profile asks of a request. The
// signer covers them and the guard demands them, so the two cannot drift apart.
func required(names []string, m *httpsig.Message, hasBody bool) []string {
	names = append(names, "@method", "@authority", "@path")
	if m.HasQuery() {
		names = append(names, "@query")
	}
	if hasBody {
		names = append(names, "content-digest")
	}
	fixed := len(names)
	for name := range m.Header {
		if changesMeaning(name) {
			names = append(names, strings.ToLower(name))
		}
	}
	slices.Sort(names[fixed:])
	return names
}

// changesMeaning reports whether a header alters what the method or the body
// means. Servers in the CGI tradition read an underscore as a hyphen.
func changesMeaning(name string) bool {
	if strings.Contains(name, "_") {
		name = http.CanonicalHeaderKey(strings.ReplaceAll(name, "_", "-"))
	}
	switch name {
	case "Content-Type", "Content-Encoding", "X-Http-Method-Override", "X-Http-Method", "X-Method-Override":
		return true
	}
	return false
}

// uncovered returns a required component that the signature leaves out, if any.
func uncovered(signature *httpsig.Signature, m *httpsig.Message, hasBody bool) string {
	for _, name := range required(make([]string, 0, 8), m, hasBody) {
		partOfURI := name == "@authority" || name == "@path" || name == "@query"
		if !signature.Covers(name) && (!partOfURI || !signature.Covers("@target-uri")) {
			return name
		}
	}
	return ""
}

// hopByHop returns a signed header that Connection names, if any. Anyone on the
// way can add such a name, and a proxy behind the guard would obey it.
func hopByHop(signature *httpsig.Signature, header http.Header) string {
	for _, line := range header["Connection"] {
		for name := range strings.SplitSeq(strings.ToLower(line), ",") {
			if name = strings.TrimSpace(name); signature.Covers(name) {
				return name
			}
		}
	}
	return ""
}
