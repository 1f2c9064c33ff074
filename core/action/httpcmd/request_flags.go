package httpcmd

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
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
	maxRequestBody = 64 << 20
	maxPEM         = 8 << 20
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

// Given reports whether a flag gives the method, a header or the body.
func (f RequestFlags) Given() bool {
	return f.Method != "" || f.Header != nil || f.Data != "" || f.DataFile != ""
}

// Draft returns the request to target, less a body that is in a file.
func (f RequestFlags) Draft(target string) history.Draft {
	method := http.MethodGet
	if f.Data != "" || f.DataFile != "" {
		method = http.MethodPost
	}
	return history.Draft{
		Method: cmp.Or(strings.ToUpper(f.Method), method), URL: strings.TrimSpace(target),
		Headers: f.Header, Body: f.Data, KeyFile: f.Keys,
	}
}

// entry returns the whole request to target, with the certificates to trust for it.
func (f RequestFlags) entry(env *action.Env, target string) (entry history.Entry, err error) {
	entry.Draft = f.Draft(target)
	if f.DataFile != "" {
		body, err := readFile(env, f.DataFile, func(r io.Reader) ([]byte, error) {
			return io.ReadAll(input.Limit(r, maxRequestBody, "a request's body"))
		})
		if err != nil {
			return entry, err
		}
		entry.Draft.Body = string(body)
	}
	entry.Authorities, err = readAuthorities(env, f.CACert)
	return entry, err
}

func (f RequestFlags) pattern(ctx context.Context, env *action.Env, target string) (*pattern, error) {
	entry, err := f.entry(env, target)
	if err != nil {
		return nil, err
	}
	return newPattern(ctx, env, entry)
}

func readAuthorities(env *action.Env, name string) ([]byte, error) {
	if name == "" {
		return nil, nil
	}
	return readFile(env, name, func(r io.Reader) ([]byte, error) {
		pem, err := input.ReadText(r, maxPEM, "certificates")
		if err == nil && !x509.NewCertPool().AppendCertsFromPEM(pem) {
			return nil, errors.New("it holds no certificate in PEM form")
		}
		return pem, err
	})
}

// readFile puts the file's name before an error of read.
func readFile(env *action.Env, name string, read func(io.Reader) ([]byte, error)) ([]byte, error) {
	file, err := files.Open(env.Files, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return content, nil
}
