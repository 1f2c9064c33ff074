package security

import (
	"bytes"
	"io"
	"testing"
)

// BenchmarkVerify reads a transfer's signature and checks it and the digest.
func BenchmarkVerify(b *testing.B) {
	for _, algorithm := range algorithms() {
		b.Run(string(algorithm), func(b *testing.B) {
			f := newBank()
			f.signer.Key = must(f.keys.Generate("bench", algorithm))
			signed := must(f.signer.Sign(transfer()))
			r, content := received(signed), new(bytes.Reader)
			r.Body = io.NopCloser(content)
			b.ReportAllocs()
			for b.Loop() {
				content.Reset(signed.Body)
				body := &heldBody{budget: f.guard.bodies, r: r}
				offered, err := f.guard.read(r)
				if err != nil || f.guard.prove(r, offered, body, nil) != nil {
					b.Fatal("the request was refused")
				}
				body.release()
			}
		})
	}
}
