package httpcmd

import (
	"bytes"
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
)

const (
	maxRequestBody  = 64 << 20
	maxCertificates = 8 << 20
)

// RequestFlags describe a request, for [Send], [Drill] and [Load] alike.
type RequestFlags struct {
	Method   string   `short:"X" placeholder:"METHOD" help:"By default GET, or POST if there is a body."`
	Header   []string `short:"H" sep:"none" secret:"" placeholder:"'NAME: VALUE'" help:"A header. Repeat it for more."`
	Data     string   `short:"d" secret:"body" xor:"body" placeholder:"BODY" help:"The body. JSON is sent as application/json."`
	DataFile string   `xor:"body" placeholder:"FILE" path:"body" help:"A file whose bytes are the body."`
	Keys     string   `placeholder:"FILE" path:"keys" help:"A JSON Web Key Set. By default, the workspace's own."`
	CACert   string   `name:"cacert" placeholder:"FILE" path:"in" help:"Trust these PEM certificates for HTTPS, not the system's."`
}

// entry returns the request to target, with the certificates to trust for it.
func (f RequestFlags) entry(env *action.Env, target string) (entry history.Entry, err error) {
	if entry.Draft, err = f.draft(env, target); err != nil {
		return entry, err
	}
	entry.Authorities, err = readAuthorities(env, f.CACert)
	return entry, err
}

func (f RequestFlags) draft(env *action.Env, target string) (history.Draft, error) {
	draft := history.Draft{
		Method: strings.ToUpper(f.Method), URL: strings.TrimSpace(target),
		Headers: f.Header, Body: f.Data, KeyFile: f.Keys,
	}
	if f.DataFile != "" {
		body, err := readFile(env, f.DataFile, maxRequestBody, "a request's body")
		if err != nil {
			return draft, err
		}
		draft.Body = string(body)
	}
	if draft.Method == "" {
		draft.Method = http.MethodGet
		if f.Data != "" || f.DataFile != "" {
			draft.Method = http.MethodPost
		}
	}
	return draft, nil
}

func readAuthorities(env *action.Env, name string) ([]byte, error) {
	if name == "" {
		return nil, nil
	}
	pem, err := readFile(env, name, maxCertificates, "certificates")
	if err != nil {
		return nil, err
	}
	if pem, err = io.ReadAll(input.Text(bytes.NewReader(pem))); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if !x509.NewCertPool().AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s: it holds no certificate in PEM form", name)
	}
	return pem, nil
}

func readFile(env *action.Env, name string, limit int64, what string) ([]byte, error) {
	file, err := files.Open(env.Files, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(input.Limit(file, limit, what))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return content, nil
}
