package ui

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/scheduling/trace"
)

// rotated matches the end of a log's name after rotation, as in access.log.1 and access.log-20260101.
var rotated = regexp.MustCompile(`\.log[.-][\d-]+$`)

func extensionOf(path string) string {
	return filepath.Ext(rotated.ReplaceAllString(strings.ToLower(path), ".log"))
}

// readerOf chooses the tab for a file: the one in front if it can read it, as
// Files always can. Where two labs share an extension, the first lines decide.
func (t *tabSet) readerOf(path, extension string) *slot {
	unable := func(p *slot) bool { return !slices.Contains(p.extensions, extension) }
	able := slices.DeleteFunc(slices.Clone(t.slots), unable)
	if len(able) > 1 {
		head := headOf(path, 64<<10)
		sure := slices.DeleteFunc(slices.Clone(able), func(p *slot) bool { return !p.reads(path, head) })
		if len(sure) > 0 {
			able = sure
		}
	}
	if front := t.current(); front.name == "files" || len(able) == 0 || slices.Contains(able, front) {
		return front
	}
	return able[0]
}

// headOf returns the whole lines among a file's first bytes. Of a file that cannot
// be read it returns nothing, and whoever then opens the file says why.
func headOf(path string, size int64) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil // a pipe would hold up the window
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(input.Text(file), size))
	if int64(len(head)) == size {
		head = head[:bytes.LastIndexAny(head, "\r\n")+1]
	}
	return head
}

// isRules tells a queue's rules from a scenario. It goes by the look of the lines,
// so that rules with a syntax error still reach the editor where they are mended.
func isRules(text []byte) bool {
	has := func(keys string) bool {
		return regexp.MustCompile(`(?m)^[ \t\[]*(` + keys + `)[ \t]*[\]=.]`).Match(text)
	}
	return has("weights|content|session|proxies") && !has("step")
}

// readsAsNetwork leaves a trace to the queue, though any two columns could be the
// ends of links, unless its header says that they are.
func readsAsNetwork(name string, head []byte) bool {
	if readsAsTrace(name, head) {
		namesEnds := func(h table.Header) bool {
			return h.Column("source", "from") >= 0 && h.Column("target", "to") >= 0
		}
		rows, err := table.NewReader(bytes.NewReader(head), namesEnds)
		return err == nil && namesEnds(rows.Header())
	}
	if extensionOf(name) == ".json" {
		return true // though the head of a large one cannot be read
	}
	_, err := format.Read(name, bytes.NewReader(head))
	return err == nil || errors.Is(err, format.ErrUnnamedColumns)
}

// readsAsTrace takes JSON lines of any fields, as the user can say which are which.
func readsAsTrace(_ string, head []byte) bool {
	if first, rest, _ := bytes.Cut(head, []byte("\n{")); len(rest) > 0 && json.Valid(first) {
		return true
	}
	_, err := trace.Read(bytes.NewReader(head), trace.Options{})
	return err == nil
}
