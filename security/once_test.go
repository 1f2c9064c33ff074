package security

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/net/http2"
)

// resetter is an HTTP/2 server that resets the first stream with code, and answers
// any other with 200. It counts them all.
func resetter(t *testing.T, code http2.ErrCode, streams *atomic.Int64) *httptest.Server {
	t.Helper()
	server := httptest.NewUnstartedServer(nil)
	server.EnableHTTP2 = true
	server.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){
		"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
			const status200 = 0x88 // in HPACK's static table
			_, err := io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
			framer := http2.NewFramer(conn, conn)
			if err == nil {
				err = framer.WriteSettings()
			}
			for err == nil {
				var frame http2.Frame
				frame, err = framer.ReadFrame()
				headers, opens := frame.(*http2.HeadersFrame)
				switch {
				case !opens:
				case streams.Add(1) == 1:
					err = framer.WriteRSTStream(headers.StreamID, code)
				default:
					err = framer.WriteHeaders(http2.HeadersFrameParam{
						StreamID: headers.StreamID, BlockFragment: []byte{status200}, EndHeaders: true, EndStream: true,
					})
				}
			}
		},
	}
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func TestAResetStreamCausesNoSecondCopy(t *testing.T) {
	signer := Signer{Key: must(GenerateKey("app", HMACSHA256))}
	for _, code := range []http2.ErrCode{http2.ErrCodeProtocol, http2.ErrCodeRefusedStream} {
		var streams atomic.Int64
		server := resetter(t, code, &streams)
		transport := &Transport{Signer: signer, Base: server.Client().Transport}
		client := &http.Client{Transport: transport}
		streams.Store(1)
		must(transport.ServerTime(get(server.URL))) // so that only the request is counted

		streams.Store(0)
		expectFetch(t, server.Client(), must(http.NewRequest(http.MethodDelete, server.URL, nil)), admitted)
		if n := streams.Load(); n != 2 {
			t.Fatalf("after %v net/http alone sent %d copies, so this server proves nothing", code, n)
		}
		for _, method := range []string{"DELETE", "POST", "PUT", "PATCH", "PURGE", "GET", "HEAD"} {
			for _, body := range []string{"", "pay"} {
				streams.Store(0)
				_, err := client.Do(must(http.NewRequest(method, server.URL, strings.NewReader(body)))) //nolint:bodyclose // there is none
				// A later answer shows that the server has read all that came before.
				expectFetch(t, client, get(server.URL), admitted)
				if n := streams.Load() - 1; err == nil || n != 1 {
					t.Errorf("after %v, %s %q arrived %d times and gave %v", code, method, body, n, err)
				}
			}
		}
	}
}

func TestARequestWithoutABodyKeepsItsFraming(t *testing.T) {
	for _, overHTTP2 := range []bool{false, true} {
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, r.ContentLength, r.Header["Content-Length"], r.Header["Idempotency-Key"])
		}))
		server.EnableHTTP2 = overHTTP2
		server.StartTLS()
		for method, want := range map[string]string{"POST": "0 [0] [k]", "DELETE": "0 [] [k]", "PURGE": "0 [] [k]"} {
			request := &SignedRequest{Method: method, URL: server.URL, Header: http.Header{"Idempotency-Key": {"k"}}}
			response, err := request.Send(t.Context(), server.Client().Transport)
			check(t, err)
			if got := string(must(io.ReadAll(response.Body))); got != want {
				t.Errorf("%s over %s arrived as %s, want %s", method, response.Proto, got, want)
			}
			check(t, response.Body.Close())
		}
		server.Close()
	}
}
