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
	"github.com/trustbench/trustbench/core/curl"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
)

const maxPEM = 8 << 20

// RequestFlags describe a request, for [Send], [Drill] and [Load] alike.
type RequestFlags struct {
	Method string   `short:"X" placeholder:"METHOD" help:"By default GET, or POST if a body is given."`
	Header []string `short:"H" sep:"none" secret:"" path:"at" placeholder:"'NAME: VALUE'" help:"A header, as in curl: 'NAME:' leaves it out, 'NAME;' sends it empty, and @FILE holds one on each line. Repeat it for more."`
	BodyFlags
	Keys   string `placeholder:"FILE" path:"keys" help:"A JSON Web Key Set. By default, the workspace's own."`
	CACert string `name:"cacert" placeholder:"FILE" path:"in" help:"Trust these PEM certificates for HTTPS, not the system's."`
}

// FlagsFor returns the flags that send a draft as it was typed. It is the inverse of [RequestFlags.Draft].
func FlagsFor(draft history.Draft) RequestFlags {
	flags := RequestFlags{Keys: draft.KeyFile}
	for _, line := range draft.Headers {
		flags.Header = append(flags.Header, headerFlag(line))
	}
	if draft.Body != "" {
		flags.BodyFlags = bodyFlagsFor(draft.Body)
	}
	if draft.Method != flags.defaultMethod() {
		flags.Method = draft.Method
	}
	return flags
}

func (f RequestFlags) defaultMethod() string {
	if f.hasBody() {
		return http.MethodPost
	}
	return http.MethodGet
}

// given reports whether a flag gives the method, a header or the body.
func (f RequestFlags) given() bool { return f.Method != "" || f.Header != nil || f.hasBody() }

// Draft returns the request to target, less whatever is in a file.
func (f RequestFlags) Draft(target string) history.Draft {
	draft, _ := f.draft(target, func(string) ([]byte, error) { return nil, nil }) // a command that ran has no fault
	return draft
}

func (f RequestFlags) draft(target string, read curl.ReadFile) (history.Draft, error) {
	method := cmp.Or(strings.ToUpper(f.Method), f.defaultMethod())
	draft := history.Draft{Method: method, URL: strings.TrimSpace(target), KeyFile: f.Keys}
	values, err := curl.HeaderLines(f.Header, read)
	if err != nil {
		return draft, err
	}
	for i, value := range values {
		if err := checkHeaderFlag(value); err != nil {
			return draft, fmt.Errorf("header %d: %w", i+1, err)
		}
		if line, ok := draftLine(value); ok {
			draft.Headers = append(draft.Headers, line)
		}
	}
	body, err := f.body(read)
	draft.Body = string(body)
	if kind := f.bodyType(body); kind != "" && !namesHeader(draft.Headers, "Content-Type") {
		draft.Headers = append(draft.Headers, "Content-Type: "+kind)
	}
	return draft, err
}

// bodyType returns the Content-Type that the flags imply and the body alone would not.
func (f RequestFlags) bodyType(body []byte) string {
	switch {
	case f.DataFile == "" && f.hasBody() && len(body) == 0:
		return curl.FormType
	case f.DataFile != "" && len(body) > 0 && contentType(string(body)) != jsonType:
		return http.DetectContentType(body)
	}
	return ""
}

// entry returns the whole request to target, with the certificates to trust for it.
func (f RequestFlags) entry(env *action.Env, target string) (entry history.Entry, err error) {
	if entry.Draft, err = f.draft(target, requestFiles(env)); err != nil {
		return entry, err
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
func readFile[T any](env *action.Env, name string, read func(io.Reader) (T, error)) (content T, err error) {
	file, err := files.Open(env.Files, name)
	if err != nil {
		return content, err
	}
	defer file.Close()
	if content, err = read(file); err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return content, err
}
