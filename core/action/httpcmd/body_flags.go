package httpcmd

import (
	"errors"
	"io"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/curl"
	"github.com/trustbench/trustbench/internal/input"
)

const maxRequestBody = 64 << 20

// BodyFlags give a request's body.
type BodyFlags struct {
	Data     Pieces `sep:"none" short:"d" secret:"body" path:"at" xor:"body" placeholder:"BODY" help:"The body, as in curl: several are joined by &, and @FILE is that file without its line ends."`
	DataRaw  Pieces `sep:"none" secret:"body" xor:"body" placeholder:"BODY" help:"As --data, but a leading @ is text."`
	DataFile string `xor:"body" placeholder:"FILE" path:"body" help:"A file whose bytes are the body."`
}

// Pieces are the values of a flag that may be repeated.
type Pieces []string

// Decode implements [kong.MapperValue]. The parser's own lists refuse a value that
// starts with a hyphen, as every multipart body does.
func (p *Pieces) Decode(ctx *kong.DecodeContext) error {
	token, err := ctx.Scan.PopValue("body")
	if err == nil && token.IsEOL() {
		err = errors.New("it lacks its value")
	}
	*p = append(*p, token.String())
	return err
}

// bodyFlagsFor returns the flag that sends a text as it is, and never as a file's name.
func bodyFlagsFor(text string) BodyFlags {
	if _, named := curl.NamedFile(text); named {
		return BodyFlags{DataRaw: Pieces{text}}
	}
	return BodyFlags{Data: Pieces{text}}
}

// hasBody reports whether a body is given, even an empty one.
func (f BodyFlags) hasBody() bool { return f.Data != nil || f.DataRaw != nil || f.DataFile != "" }

func (f BodyFlags) body(read curl.ReadFile) ([]byte, error) {
	if f.DataFile != "" {
		return read(f.DataFile)
	}
	var data curl.Data
	for _, value := range f.Data {
		if err := data.Add(value, read); err != nil {
			return nil, err
		}
		if len(data) > maxRequestBody {
			return nil, &input.TooLargeError{What: "a request's body", Limit: maxRequestBody}
		}
	}
	for _, value := range f.DataRaw {
		data.AddRaw(value)
	}
	return data, nil
}

// requestFiles reads the files that a request's flags name.
func requestFiles(env *action.Env) curl.ReadFile {
	return func(name string) ([]byte, error) {
		switch name {
		case "":
			return nil, errors.New("a file's name must follow the @; --data-raw sends an @ as text")
		case "-":
			return nil, errors.New("- is not read as standard input; name a file, such as /dev/stdin")
		}
		return readFile(env, name, func(r io.Reader) ([]byte, error) {
			return io.ReadAll(input.Limit(r, maxRequestBody, "a request's body"))
		})
	}
}
