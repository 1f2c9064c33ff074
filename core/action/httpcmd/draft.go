package httpcmd

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/internal/rawurl"
)

// CheckURL says what is wrong with a URL to send to, if anything. No message
// repeats the URL, which may hold a credential.
func CheckURL(text string) error {
	text = strings.TrimSpace(text)
	if (history.Draft{URL: text}).ForEmbedded() {
		text = "http://localhost" + text
	}
	if scheme, _, ok := strings.Cut(strings.ToLower(text), "://"); !ok || scheme != "http" && scheme != "https" {
		return errors.New("a URL starts with http:// or https://, or with / for the embedded server")
	}
	parsed, err := url.Parse(text)
	switch {
	case err != nil && strings.Contains(text, "@"): // the cause may quote a password
		return errors.New("the URL cannot be read; a user name or password belongs in an Authorization header")
	case err != nil:
		return fmt.Errorf("the URL cannot be read: %w", mask.Error(errors.Unwrap(err)))
	case parsed.Hostname() == "":
		return errors.New("the URL names no host")
	case parsed.User != nil:
		return errors.New("a user name or password belongs in an Authorization header, not in the URL")
	}
	return nil
}

func checkMethod(method string) error {
	if !httpguts.ValidHeaderFieldName(method) { // both are tokens
		return fmt.Errorf("%.20q is not an HTTP method", method)
	}
	return nil
}

// newRequest turns a draft into a request that is ready to sign.
func newRequest(ctx context.Context, draft history.Draft, embedded *demo.Server) (*http.Request, error) {
	if err := CheckURL(draft.URL); err != nil {
		return nil, err
	}
	if err := checkMethod(draft.Method); err != nil {
		return nil, err
	}
	if draft.Incomplete {
		return nil, ErrIncomplete
	}
	header, err := draftHeader(draft.Headers, draft.Body)
	if err != nil {
		return nil, err
	}
	target := draft.URL
	if draft.ForEmbedded() {
		target = embedded.Origin() + target
	}
	request, err := http.NewRequestWithContext(ctx, draft.Method, target, strings.NewReader(draft.Body))
	if err != nil {
		return nil, err
	}
	rawurl.Escape(request.URL)
	if host := header.Get("Host"); host != "" {
		request.Host = host
	}
	header.Del("Host")
	request.Header = header
	return request, nil
}
