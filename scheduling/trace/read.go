package trace

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/scheduling/rules"
)

// Options say what to keep of each request, beside its time.
type Options struct {
	// Rules give each request its class, an index into [rules.Rules.Classes].
	// If they are nil, all are of class 0.
	//
	// A rule on a column finds any column of a table by its name. A log has
	// status, size, user, referer, user-agent, the keys of key=value fields, and
	// each field's number. A rule on a key, a header or a cookie finds the column
	// named key, that header's name, or cookie. A rule on a field that no
	// request has is a [*rules.MissingError]. In JSON, a column is any member.
	Rules *rules.Rules
	// AllowMissing lists such fields in [Trace.Missing] instead.
	AllowMissing bool
	// Service, unless it is zero, gives each request its service time, and a line
	// that has none there cannot be read. It goes before the Service of Columns.
	Service Column
	// Columns map a format that is not known, or overrule part of one that is.
	Columns Columns
	// From and To keep the requests that arrive at From or later, and before To.
	From, To Bound
}

// A File is one part of a trace. It is opened when its turn comes, and closed after.
type File struct {
	Name string // which begins any error about it
	Open func() (io.ReadCloser, error)
}

// A LineError says which line could not be read, and why.
type LineError = table.Error

// A refusal is a fault that spoils the whole trace, and not only its own line.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// Read reads a log or a table, which may be gzipped, in one pass. Lines may be in
// any order. Those it cannot read are counted, and it fails if there is no other
// kind, or if a value has two readings. A fault that other columns may put right
// is a [*ColumnsError].
func Read(r io.Reader, options Options) (*Trace, error) {
	open := func() (io.ReadCloser, error) { return io.NopCloser(r), nil }
	return ReadFiles(context.Background(), []File{{Open: open}}, options)
}

// ReadFiles is [Read] for several files, which are one trace in whatever order they come. It stops once ctx is done.
// It refuses two that hold the same requests, such as a log and a gzipped copy of it, or one log in two formats.
func ReadFiles(ctx context.Context, files []File, options Options) (*Trace, error) {
	reading := newReading(options, len(files))
	for i, file := range files {
		if file.Name != "" && slices.ContainsFunc(files[:i], func(f File) bool { return f.Name == file.Name }) {
			return nil, inFile(file.Name, errors.New("it is given twice, which would double its requests"))
		}
		r, err := file.Open()
		if err != nil {
			return nil, err
		}
		err = reading.readFile(ctx, file.Name, r)
		_ = r.Close() // nothing was written
		if err != nil {
			return nil, inFile(file.Name, err)
		}
	}
	t, err := reading.finish()
	if err != nil && len(files) == 1 && !errors.As(err, new(fileError)) {
		return nil, inFile(files[0].Name, err)
	}
	return t, err
}

// A fileError is an error that begins with the name of its file.
type fileError struct{ error }

func (e fileError) Unwrap() error { return e.error }

func inFile(name string, err error) error {
	if name == "" {
		return err
	}
	return fileError{fmt.Errorf("%s: %w", name, err)}
}

// openText returns all of a file as UTF-8, and a copy of its first lines.
func openText(file io.Reader) (text io.Reader, top string, err error) {
	unzipped, err := unzip(file)
	if err != nil {
		return nil, "", err
	}
	text = input.Text(unzipped)
	peeked, err := io.ReadAll(io.LimitReader(text, blockSize))
	return io.MultiReader(bytes.NewReader(peeked), text), string(peeked), err
}

func unzip(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	magic, err := buffered.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) != "\x1f\x8b" {
		return buffered, nil
	}
	unzipped, err := gzip.NewReader(buffered)
	return whole{unzipped}, notCutShort(err)
}

// whole keeps a gzip file that is cut short from passing for a shorter trace.
type whole struct{ io.Reader }

func (w whole) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	return n, notCutShort(err)
}

func notCutShort(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the gzip file is cut short")
	}
	return err
}
