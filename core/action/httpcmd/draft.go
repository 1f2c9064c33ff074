package httpcmd

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/core/history"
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
		return fmt.Errorf("the URL cannot be read: %w", errors.Unwrap(err))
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

// ParseHeaders reads lines of the form "Name: value", and skips empty ones.
func ParseHeaders(lines []string) (http.Header, error) {
	header := make(http.Header)
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		name, value, err := parseHeader(line)
		if err == nil && computed(name) {
			err = fmt.Errorf("%s is worked out when the request is signed; leave it out", name)
		}
		if err != nil {
			return nil, fmt.Errorf("header %d: %w", i+1, err)
		}
		header.Add(name, value)
	}
	return header, nil
}

func parseHeader(line string) (name, value string, err error) {
	name, value, found := strings.Cut(line, ":")
	name, value = http.CanonicalHeaderKey(strings.TrimSpace(name)), strings.TrimSpace(value)
	switch {
	case !found || !httpguts.ValidHeaderFieldName(name):
		err = errors.New("write it as Name: value")
	case !httpguts.ValidHeaderFieldValue(value):
		err = fmt.Errorf("the value of %s holds a control character", name)
	case name == "Host" && !httpguts.ValidHostHeader(value):
		err = errors.New("the value of Host is not a host")
	}
	return name, value, err
}

func computed(name string) bool {
	switch name {
	case "Content-Length", "Transfer-Encoding", "Content-Digest", "Signature", "Signature-Input":
		return true
	}
	return false
}

// newRequest turns a draft into a request that is ready to sign.
func newRequest(ctx context.Context, draft history.Draft, embedded *gateway.Embedded) (*http.Request, error) {
	if err := CheckURL(draft.URL); err != nil {
		return nil, err
	}
	if err := checkMethod(draft.Method); err != nil {
		return nil, err
	}
	header, err := ParseHeaders(draft.Headers)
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
	if draft.Body != "" && header["Content-Type"] == nil {
		header.Set("Content-Type", contentType(draft.Body))
	}
	if header["User-Agent"] == nil {
		header.Set("User-Agent", "trustbench")
	}
	request.Header = header
	return request, nil
}

// contentType calls even broken JSON by its name, so that the server's answer
// is about the mistake and not about the type.
func contentType(body string) string {
	if start := strings.TrimSpace(body); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
		return "application/json"
	}
	return http.DetectContentType([]byte(body))
}
