package trace

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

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
	// request has is a [*rules.MissingError].
	Rules *rules.Rules
	// AllowMissing lists such fields in [Trace.Missing] instead.
	AllowMissing bool
	// Service, unless it is zero, gives each request its service time.
	Service ServiceColumn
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

// Read reads an access log or a table, which may be gzipped, in one pass. Lines
// may be in any order. Those it cannot read are counted, and it fails if there
// is no other kind, or if a value has two readings.
func Read(r io.Reader, options Options) (*Trace, error) {
	return ReadContext(context.Background(), r, options)
}

// ReadContext is [Read], but stops at the next line once ctx is done.
func ReadContext(ctx context.Context, r io.Reader, options Options) (*Trace, error) {
	return ReadFiles(ctx, []File{{Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}}, options)
}

// ReadFiles reads several files, in any order, as one trace.
func ReadFiles(ctx context.Context, files []File, options Options) (*Trace, error) {
	t := &Trace{Stamp: Start, Grain: time.Minute, keepsService: options.Service.wanted(), tenants: tenantNames{}}
	t.classMeans = make([]time.Duration, len(cmp.Or(options.Rules, rules.None()).Classes()))
	options.Service = cmp.Or(options.Service, options.Columns.Service)
	c := &collector{ctx: ctx, options: options, classifier: newClassifier(options.Rules), trace: t}
	named := func(err error) error { return err }
	for _, file := range files {
		if file.Name != "" {
			named = func(err error) error { return fmt.Errorf("%s: %w", file.Name, err) }
		}
		r, err := file.Open()
		if err != nil {
			return nil, err
		}
		c.line = 0
		err = c.read(r)
		if _ = r.Close(); err != nil {
			return nil, named(err)
		}
	}
	t, err := c.finish()
	if err != nil {
		return nil, named(err)
	}
	return t, nil
}

// ReadPreview returns the first lines of a trace, for choosing its [Columns].
func ReadPreview(r io.Reader) (Preview, error) {
	rows, err := table.NewReader(input.Text(r), func(h table.Header) bool { return timeColumn(h) >= 0 })
	if err != nil {
		return Preview{}, err
	}
	p := Preview{Rows: rows.Sample()}
	for i := range rows.Width() {
		p.Fields = append(p.Fields, Column{Number: i + 1})
	}
	return p, nil
}

func (c *collector) read(r io.Reader) error {
	r, err := unzip(r)
	if err != nil {
		return err
	}
	const headSize = 256 << 10
	text := bufio.NewReaderSize(input.Text(r), headSize)
	peeked, err := text.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	head := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(peeked)), "\n")
	switch name, line := loneHeader(head); {
	case strings.TrimSpace(string(peeked)) == "" && err != nil:
		err = nil
	case slices.ContainsFunc(head, new(logLine).cut):
		err = c.readLog(text)
	case strings.HasPrefix(head[0], "{") && json.Valid([]byte(head[0])):
		err = errors.New("a log of JSON lines cannot be read; give one in common or combined format, or a table")
	case name != "":
		err = c.readTimes(text, name, line)
	default:
		err = c.readTable(text, slices.ContainsFunc(head[:min(len(head), 20)], stampsEnds))
	}
	return err
}

// loneHeader finds the name of a time column that has no other beside it.
func loneHeader(head []string) (name string, line int) {
	for i, text := range head[:min(len(head), 20)] {
		if name = loneCell(text); !strings.ContainsAny(name, ",;\t") && timeColumn(table.Header{name}) == 0 {
			return name, i + 1
		}
	}
	return "", 0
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
