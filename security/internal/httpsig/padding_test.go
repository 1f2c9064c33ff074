package httpsig

import (
	"bytes"
	"encoding/base64"
	"net/http"
	"strings"
	"testing"

	"github.com/dunglas/httpsfv"
)

func TestBase64NeedsNoPadding(t *testing.T) {
	for size := range 7 {
		value := bytes.Repeat([]byte{0xfb}, size)
		signature, err := Find(http.Header{
			"Signature-Input": {`s=("@method");keyid="k :a:"`},
			"Signature":       {"other=:AA:;p=:AAA:", "s=:" + base64.RawStdEncoding.EncodeToString(value) + ":"},
		}, anyKey)
		if err != nil || !bytes.Equal(signature.Value, value) || signature.KeyID != "k :a:" {
			t.Errorf("%d bytes gave %+v, %v", size, signature, err)
		}
	}
	digest := strings.TrimSuffix(Digest([]byte("body")), "=:") + ":"
	if err := CheckDigest([]string{digest}, []byte("body")); err != nil {
		t.Errorf("%s: %v", digest, err)
	}
	if CheckDigest([]string{digest}, []byte("other")) == nil {
		t.Errorf("%s matches another body", digest)
	}
	if got, err := reserialize([]string{`(:AA: :AAA:), a:b:c`}); got != `(:AA==: :AAA=:), a:b:c` {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := parseDictionary([]string{"s=:AAAAA:"}); err == nil {
		t.Error("base64 with a letter left over was read")
	}
}

// What the library reads by itself must mean the same after padding, or two
// fields could share a signature.
func FuzzPaddingChangesNoValidField(f *testing.F) {
	f.Add(`a=:AA==:;b=" :A:\" :B:", c=(t:AA: %"\" ":AA:")`, `d=%" :AA:"`)
	f.Add(`a="x`, `:AA: y"`)
	f.Fuzz(func(t *testing.T, first, second string) {
		lines := []string{first, second}
		got, gotErr := parseDictionary(lines)
		want, err := httpsfv.UnmarshalDictionary(lines)
		if err != nil || tooLong(lines) {
			return
		}
		if gotErr != nil {
			t.Fatal(gotErr)
		}
		gotText, _ := httpsfv.Marshal(got)
		if wantText, _ := httpsfv.Marshal(want); gotText != wantText {
			t.Fatalf("%q became %s, want %s", lines, gotText, wantText)
		}
	})
}
