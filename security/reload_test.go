package security

import (
	"bytes"
	"io"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
)

// A readHook calls a function as a body is first read.
type readHook func()

func (hook readHook) Read([]byte) (int, error) {
	hook()
	return 0, io.EOF
}

func TestKeysChangeWhileABodyArrives(t *testing.T) {
	for want, change := range map[Code]func(old *KeySet) *KeySet{
		CodeUnknownKey: func(*KeySet) *KeySet { return new(KeySet) },
		CodeBadSignature: func(*KeySet) *KeySet {
			keys := new(KeySet)
			must(keys.Generate("app", HMACSHA256))
			return keys
		},
		admitted: func(old *KeySet) *KeySet {
			var file bytes.Buffer
			check(t, old.Encode(&file))
			return must(ReadKeySet(&file))
		},
	} {
		f := newBank()
		r := received(must(f.signer.Sign(transfer())))
		r.Body = io.NopCloser(io.MultiReader(readHook(func() { f.guard.SetKeys(change(f.keys)) }), r.Body))
		f.expect(t, r, want)
	}
}

func TestNewKeysLeaveTheNoncesAndTheBodyBudget(t *testing.T) {
	size := int64(len(transferDoc))
	f := newFixture(Config{PublicURLs: []string{bankURL}, MaxBody: size, MaxInFlight: size})
	signed := must(f.signer.Sign(transfer()))
	r := received(signed)
	r.Body = io.NopCloser(io.MultiReader(readHook(func() {
		f.guard.SetKeys(f.keys)
		f.expect(t, received(must(f.signer.Sign(transfer()))), CodeOverloaded)
	}), r.Body))
	f.expect(t, r, admitted)
	f.guard.SetKeys(new(KeySet))
	f.expect(t, received(signed), CodeUnknownKey)
	f.guard.SetKeys(f.keys)
	f.expect(t, received(signed), CodeReplay)
}

func TestUseOfSaysWhatAGuardPassesOver(t *testing.T) {
	long := strings.Repeat("A", 43)
	got := UseOf(must(ReadKeySet(strings.NewReader(`{"keys": [
		{"kty": "oct", "kid": "app", "k": "` + long + `"}, {"kty": "oct", "kid": "hook", "k": "` + long[1:] + `"},
		{"kty": "RSA", "kid": "rsa"}, {"kty": "oct", "kid": "signs", "key_ops": ["sign"], "k": "` + long + `"}]}`))))
	want := KeyUse{Known: []string{"app"}, TooShort: []string{"hook"}, Other: []string{"rsa", "signs"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAWrongHostIsNamedAsBoundedText(t *testing.T) {
	f, w := newBank(), httptest.NewRecorder()
	r := received(must(f.signer.Sign(transfer())))
	r.Host = "\x1b<b>" + strings.Repeat("x", 60_000)
	f.ServeHTTP(w, r)
	if body := w.Body.String(); !strings.Contains(body, `\"\\x1b\u003cb\u003exxx`) || len(body) > 500 {
		t.Errorf("the refusal is %.600s", body)
	}
}
