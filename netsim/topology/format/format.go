// Package format reads and writes the files that hold a network: GraphML, which
// is the native format, GEXF, DOT, GML, Pajek, node-link JSON, NetJSON, Freifunk's meshviewer.json, GeoJSON,
// and tables of links, positions or adjacency. Start at [Read] and [Write], which choose by the file's extension.
//
// A reader turns what it finds on a node into attributes, and describe picks
// out the label, ratings and position. So a new format is a reader, a writer
// and a row in formats.
package format

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/netsim/topology"
)

const (
	maxBytes   = 1 << 30
	limited    = "a topology"
	maxDepth   = 100
	bufferSize = 64 << 10
)

var errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels", maxDepth)

type format struct {
	extensions []string
	isTable    bool
	// read also returns the line that an error is on, or 0 if it is on none.
	read func(io.Reader, *topology.Builder) (line int, err error)
	// write leaves the errors of its writer for Flush to report.
	write func(*bufio.Writer, *topology.Graph) error
}

func (o Options) formats() []format {
	return []format{
		{extensions: []string{".graphml", ".xml"}, read: readGraphML, write: writeGraphML},
		{extensions: []string{".json"}, read: readJSON, write: writeNodeLink},
		{extensions: []string{".geojson", ".netjson"}, read: readJSON},
		{extensions: []string{".csv"}, isTable: true, read: o.readTable, write: writeCSV},
		{extensions: []string{".txt", ".tsv", ".edges", ".edgelist"}, isTable: true, read: o.readTable},
		{extensions: []string{".gexf"}, read: readGEXF, write: writeGEXF},
		{extensions: []string{".dot", ".gv"}, read: readDOT, write: writeDOT},
		{extensions: []string{".gml"}, read: readGML},
		{extensions: []string{".net"}, read: readPajek},
	}
}

// Extensions lists the file extensions that are understood, each with its dot,
// and the native format's first.
func Extensions() []string {
	var all []string
	for _, f := range (Options{}).formats() {
		all = append(all, f.extensions...)
	}
	return all
}

// IsTable reports whether a file called name is read as a table, and so has [Columns].
func IsTable(name string) bool {
	f, err := Options{}.formatOf(name)
	return err == nil && f.isTable
}

func (o Options) formatOf(name string) (format, error) {
	for _, f := range o.formats() {
		if slices.Contains(f.extensions, strings.ToLower(filepath.Ext(name))) {
			return f, nil
		}
	}
	known := "the name of a network ends in one of " + strings.Join(Extensions(), " ")
	if filepath.Ext(name) == "" {
		return format{}, errors.New("unknown format: " + known)
	}
	return format{}, &UnreadError{Format: filepath.Ext(name), Instead: known}
}

// Error says where and why a file could not be read or written.
type Error struct {
	File string
	Line int // counted from 1; 0 if the cause is not on one line
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s: line %d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// CheckSize refuses at once a file that [Read] would refuse only after 1 GiB.
func CheckSize(name string, size int64) error {
	if size > maxBytes {
		return &Error{File: name, Err: &input.TooLargeError{What: limited, Limit: maxBytes}}
	}
	return nil
}

// Read reads the network in r, which is the content of the file called name.
// Any error is an [*Error].
func Read(name string, r io.Reader) (*topology.Graph, error) { return Options{}.Read(name, r) }

// Options answer the questions that a table may leave open. The other formats leave none.
type Options struct {
	// Columns says what the columns hold.
	Columns Columns
	// Positions says that three columns with no names are id, x and y.
	Positions bool
	// ExactIDs says that ids which differ at all, such as Hall and hall, are different nodes.
	ExactIDs bool
}

// Read is the package's [Read], with the options.
func (o Options) Read(name string, r io.Reader) (*topology.Graph, error) {
	f, err := o.formatOf(name)
	file := bufio.NewReaderSize(r, bufferSize)
	switch {
	case err != nil:
	case o.Columns != Columns{} && !f.isTable:
		err = ErrNoColumns
	default:
		err = cmp.Or(o.Columns.check(), checkSignature(file))
	}
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	var b topology.Builder
	if line, err := f.read(textOf(file), &b); err != nil {
		return nil, &Error{File: name, Line: line, Err: err}
	}
	return b.Graph(), nil
}

func textOf(r io.Reader) io.Reader {
	return input.Text(input.Limit(bufio.NewReaderSize(r, bufferSize), maxBytes, limited))
}

// Write writes g to w as the content of a file called name. Any error is an [*Error].
func Write(name string, w io.Writer, g *topology.Graph) error {
	f, err := Options{}.formatOf(name)
	if err == nil && f.write == nil {
		err = fmt.Errorf("%s files are read but not written; save as .graphml", filepath.Ext(name))
	}
	buffered := bufio.NewWriterSize(w, bufferSize)
	if err == nil {
		err = f.write(buffered, g)
	}
	if err == nil {
		err = buffered.Flush()
	}
	if err != nil {
		return &Error{File: name, Err: err}
	}
	return nil
}

// put writes the pieces. A bufio.Writer keeps its first error for Flush.
func put(out *bufio.Writer, pieces ...string) {
	for _, piece := range pieces {
		_, _ = out.WriteString(piece)
	}
}
