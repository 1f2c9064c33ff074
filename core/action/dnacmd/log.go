package dnacmd

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Log is dna log.
type Log struct {
	Path string `arg:"" path:"name" help:"A recorded file or folder. It need not exist any more."`
}

// History is the result of dna log.
type History struct {
	Versions []Entry `json:"versions"` // along first parents, oldest first
	Merged   []Entry `json:"merged"`   // the other ancestors, which merges brought in
	Checks   []Check `json:"checks"`   // the passes and repairs that took it in, oldest first
}

// An Entry is all that was signed about one version.
type Entry struct {
	Step
	Scheme   provenance.Scheme `json:"scheme"`
	Hash     string            `json:"hash"`
	Size     int64             `json:"size"`
	Parents  []string          `json:"parents"` // their DNA
	Time     time.Time         `json:"time"`
	Signer   string            `json:"signer"`
	Metadata map[string]string `json:"metadata,omitempty"`
}

// Title implements [action.Action].
func (l *Log) Title() string { return "The versions of " + subject(l.Path) }

// Run implements [action.Of].
func (l *Log) Run(ctx context.Context, env *action.Env) (*History, error) {
	chain, checks, err := OpenLedger(env, l.Path).LogWithChecks(ctx, l.Path)
	if err != nil {
		return nil, err
	}
	return &History{each(chain.Versions, entryOf), each(chain.Merged, entryOf), checksOf(checks)}, nil
}

func entryOf(v provenance.Numbered) Entry {
	e := Entry{
		Step: stepOf(v), Scheme: v.Scheme(), Hash: v.Hash.String(), Size: v.Size,
		Parents: []string{}, Time: v.Time, Signer: v.Signer.String(), Metadata: map[string]string{},
	}
	for _, parent := range v.Parents {
		e.Parents = append(e.Parents, parent.DNA())
	}
	for _, field := range v.Metadata.Fields() {
		e.Metadata[field.Name] = jsonText(field.Value)
	}
	return e
}

// Latest returns the version whose history this is.
func (h *History) Latest() Entry { return h.Versions[len(h.Versions)-1] }

// WriteJSON implements [action.Streamed]. Each version spells out its whole
// numbers, so the text grows as the square of the chain's length.
func (h *History) WriteJSON(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10) // it keeps its first error for the next write
	_, _ = out.WriteString(`{"versions":[`)
	if err := writeEntries(out, h.Versions); err != nil {
		return err
	}
	_, _ = out.WriteString(`],"merged":[`)
	if err := writeEntries(out, h.Merged); err != nil {
		return err
	}
	_, _ = out.WriteString(`],"checks":[`)
	if err := writeEntries(out, h.Checks); err != nil {
		return err
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
}

// writeEntries writes the members of a JSON array, holding one at a time.
func writeEntries[E any](out *bufio.Writer, entries []E) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	for i := range entries {
		if line.Reset(); i > 0 {
			line.WriteByte(',')
		}
		if err := encoder.Encode(&entries[i]); err != nil {
			return err
		}
		if _, err := out.Write(bytes.TrimSuffix(line.Bytes(), []byte("\n"))); err != nil {
			return err
		}
	}
	return nil
}

// View implements [action.Result].
func (h *History) View() view.View {
	latest := h.Latest()
	columns := append(stepColumns(), view.Words("Time"), view.Words("Name"))
	row := func(e Entry) []view.Cell {
		return append(e.cells(), timeCell(e.Time), view.Text(e.Version.Name))
	}
	facts := []view.Fact{
		{Name: "DNA (" + string(latest.Scheme) + ")", Value: view.Text(latest.DNA)},
		{Name: "SHA-256", Value: view.Text(latest.Hash)},
		{Name: "Signer", Value: view.Text(latest.Signer)},
	}
	for _, field := range latest.Version.Metadata.Fields() {
		facts = append(facts, view.Fact{Name: field.Name, Value: view.Text(field.Value)})
	}
	return view.View{
		Sentence: fmt.Sprintf("%s has %s; the latest is %s (%s).", filepath.Base(latest.Path()),
			view.Count(len(h.Versions), "version"), Brief(latest.CVersion), Describe(latest.Version)),
		Basis:  []string{schemeWords(latest.Scheme), "from the ledger alone"},
		Stages: []view.Stage{chainPicture(latest.Version)},
		Tables: []view.Table{
			view.NewTable("Versions", columns, h.Versions, row),
			view.NewTable("Merged in", columns, h.Merged, row),
			view.Facts("Latest version", facts...),
			CheckTable("Checks", h.Checks),
		},
	}
}
