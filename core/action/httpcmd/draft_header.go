package httpcmd

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/trustbench/trustbench/core/curl"
)

// A draft's header lines are what a person types in the window. They differ from
// the values of -H in one point: "Name:" is an empty header, unless it is one that
// would be added by default, which it then leaves out.

func addedByDefault(name string) bool { return name == "Content-Type" || name == "User-Agent" }

// ParseHeaders reads a draft's header lines, and skips blank ones.
func ParseHeaders(lines []string) ([]curl.Header, error) {
	var headers []curl.Header
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		header, err := parseDraftHeader(line)
		if err == nil {
			err = checkNotComputed(header)
		}
		if err != nil {
			return nil, fmt.Errorf("header %d: %w", i+1, err)
		}
		headers = append(headers, header)
	}
	return headers, nil
}

func parseDraftHeader(line string) (curl.Header, error) {
	header, err := parseHeaderFlag(line)
	header.Omit = header.Omit && addedByDefault(header.Name)
	return header, err
}

// parseHeaderFlag reads a value of -H, and checks that the header can be sent.
func parseHeaderFlag(value string) (curl.Header, error) {
	header, err := curl.ParseHeader(value)
	switch {
	case err != nil || !httpguts.ValidHeaderFieldName(header.Name):
		err = errors.New("write it as Name: value")
	case !httpguts.ValidHeaderFieldValue(header.Value):
		err = fmt.Errorf("the value of %s holds a control character", header.Name)
	case header.Name == "Host" && !httpguts.ValidHostHeader(header.Value):
		err = errors.New("the value of Host is not a host")
	}
	return header, err
}

// checkHeaderFlag says why a request that is yet to be signed cannot have this value of -H.
func checkHeaderFlag(value string) error {
	header, err := parseHeaderFlag(value)
	switch {
	case err != nil:
		return err
	case header.Name == "Host" && header.Value == "":
		return errors.New("every request has a Host")
	}
	return checkNotComputed(header)
}

func checkNotComputed(header curl.Header) error {
	if computed(header.Name) {
		return fmt.Errorf("%s is worked out when the request is signed; leave it out", header.Name)
	}
	return nil
}

// headerFlag returns the value of -H that means what a draft's line does.
func headerFlag(line string) string {
	if header, err := parseDraftHeader(line); err == nil && header.Value == "" {
		return header.String()
	}
	return line
}

// draftLine is the inverse of [headerFlag]. ok is false for a value that leaves
// out a header which would not be sent anyway.
func draftLine(value string) (line string, ok bool) {
	header, err := parseHeaderFlag(value)
	if err != nil || header.Value != "" || addedByDefault(header.Name) {
		return value, true
	}
	return header.Name + ":", !header.Omit
}

// isAbout returns the test of whether a draft's line is about the named header.
func isAbout(name string) func(line string) bool {
	return func(line string) bool {
		header, _ := curl.ParseHeader(line)
		return header.Name == name
	}
}

func namesHeader(lines []string, name string) bool { return slices.ContainsFunc(lines, isAbout(name)) }

func computed(name string) bool {
	switch name {
	case "Content-Length", "Transfer-Encoding", "Content-Digest", "Signature", "Signature-Input":
		return true
	}
	return false
}

// draftHeader returns the header that a draft's lines and body are sent with.
func draftHeader(lines []string, body string) (http.Header, error) {
	headers, err := ParseHeaders(lines)
	if err != nil {
		return nil, err
	}
	header := make(http.Header)
	for _, h := range headers {
		h.AddTo(header)
	}
	if body != "" && !namesHeader(lines, "Content-Type") {
		header.Set("Content-Type", contentType(body))
	}
	if !namesHeader(lines, "User-Agent") {
		header.Set("User-Agent", "trustbench")
	}
	return header, nil
}

const jsonType = "application/json"

// contentType is curl's, except for JSON. It calls even broken JSON by its name, so
// that the server's answer is about the mistake and not about the type.
func contentType(body string) string {
	start := strings.TrimLeft(body, "\ufeff \t\r\n")
	unquoted, _, _ := strings.Cut(start, `"`) // an = here makes it a form, such as [a]=1
	if (strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[")) && !strings.Contains(unquoted, "=") {
		return jsonType
	}
	return curl.FormType
}
