//go:build linux

package main

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync"
)

// tunedProxy is the standard library's proxy without its two costly defaults:
// a new connection for nearly every request, and a new buffer for every answer.
func tunedProxy(upstream string) http.Handler {
	target := must(url.Parse(upstream))
	return &httputil.ReverseProxy{
		Rewrite:    func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport:  &http.Transport{MaxIdleConnsPerHost: 1024, DisableCompression: true},
		BufferPool: &buffers{sync.Pool{New: func() any { return new(buffer) }}},
	}
}

type buffer = [32 << 10]byte

type buffers struct{ pool sync.Pool }

func (b *buffers) Get() []byte     { return b.pool.Get().(*buffer)[:] }
func (b *buffers) Put(used []byte) { b.pool.Put((*buffer)(used)) }
