package security

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security/internal/httpsig"
)

// The bases themselves are rebuilt from the RFC's messages in package httpsig.
func TestSignaturesOfTheRFC(t *testing.T) {
	type example struct {
		Name, Signature string
		Algorithm       Algorithm
		Input           string `json:"signature_input"`
		Base            string `json:"signature_base"`
		Deterministic   bool
		Valid           *bool
	}
	var rfc struct {
		Keys map[string]struct {
			JWK    json.RawMessage
			Secret []byte `json:"secret_base64"`
		}
		Cases, Transformations []example
	}
	check(t, json.Unmarshal(must(os.ReadFile(testenv.Corpus(t, "http/rfc9421.json"))), &rfc))
	keys := must(ReadKeySet(strings.NewReader(fmt.Sprintf(`{"keys":[%s,%s,{"kty":"oct","kid":"test-shared-secret","k":%q}]}`,
		rfc.Keys["test-key-ed25519"].JWK, rfc.Keys["test-key-ecc-p256"].JWK,
		base64.RawURLEncoding.EncodeToString(rfc.Keys["test-shared-secret"].Secret)))))

	examples := slices.DeleteFunc(append(rfc.Cases, rfc.Transformations...), func(c example) bool {
		return c.Algorithm == "rsa-pss-sha512"
	})
	if len(examples) != 9 {
		t.Fatalf("%d examples, want 9", len(examples))
	}
	for _, c := range examples {
		signature := must(httpsig.Find(
			http.Header{"Signature-Input": {c.Input}, "Signature": {c.Signature}}, func(string) bool { return true }))
		key, _ := keys.Key(signature.KeyID)
		if want := c.Valid == nil || *c.Valid; key.Algorithm() != c.Algorithm ||
			key.verify([]byte(c.Base), signature.Value) != want {
			t.Errorf("%s: want valid=%t under %s", c.Name, want, c.Algorithm)
		}
		if c.Deterministic && !bytes.Equal(must(key.sign([]byte(c.Base))), signature.Value) {
			t.Errorf("%s: our signature differs", c.Name)
		}
	}
}

const (
	secret32 = `"k":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"`
	publicEd = `"kty":"OKP","crv":"Ed25519","x":"JrQLj5P_89iXES9-vFgrIy29clF9CC_oPPsw3c5D0bs"`
)

func TestKeySetKeepsWhatItCannotUse(t *testing.T) {
	keys := must(ReadKeySet(strings.NewReader("\ufeff" + `{"owner":"ops","keys":[
		{"kid":"future","kty":"AKP","pub":"xyz"}, {"kid":"aes","kty":"oct","use":"enc",` + secret32 + `},
		{"kid":"512","kty":"oct","alg":"HS512",` + secret32 + `}, {"kid":"public",` + publicEd + `}]}`)))
	for _, algorithm := range algorithms() {
		must(keys.Generate(string(algorithm), algorithm))
	}
	if _, err := keys.Generate("future", Ed25519); err == nil {
		t.Error("a skipped key's id was given out again")
	}
	var file strings.Builder
	check(t, keys.Encode(&file))
	again := must(ReadKeySet(strings.NewReader(file.String())))
	if got := again.Skipped(); !slices.Equal(got, []string{"future", "aes", "512"}) || len(again.Keys()) != 4 ||
		!strings.Contains(file.String(), `"xyz"`) || !strings.Contains(file.String(), `"ops"`) {
		t.Errorf("skipped %v of\n%s", got, &file)
	}
	for _, algorithm := range algorithms() {
		before, _ := keys.Key(string(algorithm))
		after, _ := again.Key(string(algorithm))
		if !before.verify([]byte("base"), must(after.sign([]byte("base")))) {
			t.Errorf("%s changed when it was saved", before)
		}
	}
	public, _ := again.Key("public")
	if _, err := (Signer{Key: public}).Sign(transfer()); err == nil {
		t.Error("a public key signed")
	}
}

func TestBadKeySetsAreRefused(t *testing.T) {
	set := func(keys string) string { return `{"keys":[` + keys + `]}` }
	for text, want := range map[string]string{
		"":                 "line 1",
		"{\n\"keys\": [,]": "line 2",
		"[]":               `"keys" array`,
		`{"kty":"oct"}`:    `"keys" array`,

		set(`{"kid":"a","kty":"OCT "}`):                                  `as "oct"`,
		set(`{"kid":"a","kty":"oct","k":""}`):                            "empty",
		set(`{"kid":"a",` + publicEd + `},{"kid":"a",` + publicEd + `}`): "key 2: the set already has",
		set(`{"kid":"a","kty":"OKP","crv":"Ed25519","x":"AAEC"}`):        "damaged",
		set(`{"kid":"a","kty":"EC","crv":"P-256","x":"AA","y":"AA"}`):    "damaged",
		set(`{"kid":"a",` + publicEd + `,"d":` + secret32[4:] + `}`):     "damaged",
		set(`{"kid":"a",` + publicEd + `,"d":"AAEC"}`):                   "damaged",
	} {
		if _, err := ReadKeySet(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAKeyThatIsNotForUsLeavesTheRestOfItsSet(t *testing.T) {
	const good = `{"kid":"a",` + publicEd + `}`
	for odd, name := range map[string]string{
		`null`:                                                      "key 1",
		`{"kty":"oct",` + secret32 + `}`:                            "key 1",
		`{"kty":"oct","k":"c2hvcnQ"}`:                               "key 1",
		`{"kid":7,"kty":"oct",` + secret32 + `}`:                    "key 1",
		`{"kid":"é","kty":"oct",` + secret32 + `}`:                  "key 1",
		`{"kid":"b",` + secret32 + `}`:                              "b",
		`{"kid":"b","kty":"oct","key_ops":"sign",` + secret32 + `}`: "b",
		`{"kid":"a","kty":"RSA"}`:                                   "a", // RFC 7517, 4.5: keys of two types may share a kid
	} {
		keys, err := ReadKeySet(strings.NewReader(`{"keys":[` + odd + `,` + good + `]}`))
		if err != nil {
			t.Errorf("%s: %v", odd, err)
			continue
		}
		if skipped := keys.Skipped(); len(keys.Keys()) != 1 || len(skipped) != 1 ||
			!strings.HasPrefix(skipped[0], name) {
			t.Errorf("%s: uses %v and skips %q", odd, keys.Keys(), skipped)
		}
		var file, compact bytes.Buffer
		check(t, keys.Encode(&file))
		check(t, json.Compact(&compact, file.Bytes()))
		if !strings.Contains(compact.String(), odd) {
			t.Errorf("%s was lost from %s", odd, &compact)
		}
	}
}

func TestAKeyDoesOnlyWhatItsUseAndKeyOpsAllow(t *testing.T) {
	read := func(members string) *KeySet {
		return must(ReadKeySet(strings.NewReader(`{"keys":[{"kid":"a","kty":"oct",` + members + secret32 + `}]}`)))
	}
	unrestricted, _ := read("").Key("a")
	for members, want := range map[string]struct{ signs, verifies bool }{
		`"key_ops":["sign","verify"],`:             {true, true},
		`"key_ops":["sign"],"use":"sig",`:          {true, false},
		`"key_ops":["verify","wrapKey"],`:          {false, true},
		`"key_ops":["encrypt","decrypt"],`:         {},
		`"key_ops":["Sign"],`:                      {},
		`"key_ops":[],`:                            {},
		`"key_ops":["sign","verify"],"use":"enc",`: {},
	} {
		// The key goes through another set's file, which must not widen it.
		other, file := new(KeySet), new(bytes.Buffer)
		for _, key := range read(members).Keys() {
			check(t, other.Add(key))
		}
		must(other.Generate("b", Ed25519))
		check(t, other.Encode(file))
		keys := must(ReadKeySet(file))

		key, _ := keys.Key("a")
		if _, err := (Signer{Key: key}).Sign(transfer()); (err == nil) != want.signs {
			t.Errorf("%s signing gave %v", members, err)
		}
		f := newBank()
		f.signer.Key = unrestricted
		if key != nil {
			check(t, f.keys.Add(key))
		}
		code := CodeUnknownKey
		if want.verifies {
			code = admitted
		}
		f.expect(t, received(must(f.signer.Sign(transfer()))), code)
		if _, err := NewGuard(Config{Keys: read(members)}); (err == nil) != want.verifies {
			t.Errorf("%s a guard with this key alone gave %v", members, err)
		}
	}
}

func TestAShortSecretNeitherSignsNorAdmits(t *testing.T) {
	f := newBank()
	short := must(NewSecretKey("hook", bytes.Repeat([]byte("s"), minSecret-1)))
	check(t, f.keys.Add(short))
	if _, err := (Signer{Key: short}).Sign(transfer()); err == nil || !strings.Contains(err.Error(), "at least 32") {
		t.Errorf("signing gave %v", err)
	}
	r := httptest.NewRequest(http.MethodGet, bankURL+"/", nil)
	signAs(short, r, `("@method" "@authority" "@path");created=1700000000;keyid="hook";nonce="n"`)
	f.expect(t, r, CodeUnknownKey)

	f.keys.Remove("app")
	if _, err := NewGuard(Config{Keys: f.keys}); err == nil || !strings.Contains(err.Error(), "at least 32") {
		t.Errorf("a guard with no other key gave %v", err)
	}
}

func TestAPublicHalfAdmitsUntilItIsRemoved(t *testing.T) {
	for _, algorithm := range []Algorithm{Ed25519, ECDSAP256} {
		f := newBank()
		f.signer.Key = must(GenerateKey("partner", algorithm))
		public, _ := f.signer.Key.Public()
		if public.CanSign() {
			t.Errorf("the public half of %s can sign", algorithm)
		}
		check(t, f.keys.Add(public))
		f.expect(t, received(must(f.signer.Sign(transfer()))), admitted)
		if !f.keys.Remove("partner") || f.keys.Remove("partner") {
			t.Error("a key must be removed exactly once")
		}
		f.expect(t, received(must(f.signer.Sign(transfer()))), CodeUnknownKey)
	}
}
