package httpcmd

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/curl"
	"github.com/trustbench/trustbench/core/har"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/input"
)

// One import takes at most half of the history, so that it never pushes out its
// own first requests. An entry holds its body twice: as drafted and as sent.
const (
	maxImported      = history.MaxEntries / 2
	maxImportedBytes = history.MaxBytes / 4
	maxReasons       = 10
)

// Import puts the requests of a HAR file, or that of a curl command, into the
// history, and explains their signatures. It sends nothing.
type Import struct {
	File  string `arg:"" optional:"" path:"in" help:"A HAR file, or a text file with one curl command."`
	Curl  string `secret:"curl" placeholder:"COMMAND" help:"A curl command, in place of a file. It is read, never run."`
	Match string `placeholder:"TEXT" help:"Of a HAR file, keep only the requests whose URL holds this text."`
	ExplainFlags
}

// Imported is the result of [Import].
type Imported struct {
	Format     string            `json:"format"` // "har" or "curl"
	Requests   []history.Summary `json:"requests"`
	Skipped    int               `json:"skipped"`           // entries that cannot be sent
	Reasons    []string          `json:"reasons,omitempty"` // for the first few of them
	LeftOut    int               `json:"left_out"`          // entries past the limit of one import
	Incomplete int               `json:"incomplete"`        // stored requests whose body was not recorded whole
	// Signatures explain the requests that have one.
	Signatures []*Explanation `json:"signatures"`
	// Figures is nil for a curl command.
	*har.Figures

	// Stored are the new entries, with their credentials in the clear.
	Stored []history.Entry `json:"-"`
	bytes  int
	key    string // that the signatures were checked with
}

// Title implements [action.Action].
func (i *Import) Title() string {
	if i.File == "" {
		return "Importing a curl command"
	}
	return "Importing " + filepath.Base(i.File)
}

// Run implements [action.Of]. Nothing is stored unless the whole input can be read.
func (i *Import) Run(ctx context.Context, env *action.Env) (*Imported, error) {
	explainer, err := i.explainer(env)
	if err != nil {
		return nil, err
	}
	result := &Imported{Requests: []history.Summary{}, Signatures: []*Explanation{}, key: explainer.keyID()}
	switch {
	case (i.File == "") == (i.Curl == ""):
		return nil, errors.New("give either a file, or a command with --curl")
	case i.Curl != "":
		if err = result.readCurl(i.Curl); err != nil {
			return nil, fmt.Errorf("the curl command: %w", err)
		}
	default:
		if err = i.readFile(ctx, env, result); err != nil {
			return nil, err
		}
	}
	for at, entry := range result.Stored {
		if entry.Time.IsZero() {
			result.Stored[at].Time = env.Now()
		}
	}
	explained, err := explainer.explainAll(result.Stored)
	if err != nil {
		return nil, err
	}
	if result.Stored, err = env.History().AddAll(result.Stored); err != nil {
		return nil, err
	}
	for at, entry := range result.Stored {
		if x := explained[at]; x != nil {
			x.Request, result.Signatures = entry.Number, append(result.Signatures, x)
		}
		result.Requests = append(result.Requests, entry.Summary())
		if entry.Draft.Incomplete {
			result.Incomplete++
		}
	}
	return result, nil
}

func (i *Import) readFile(ctx context.Context, env *action.Env, result *Imported) error {
	file, err := env.Open(ctx, i.File, "Reading")
	if err != nil {
		return err
	}
	defer file.Close()
	if file.Size > har.MaxBytes {
		return fmt.Errorf("%s: %w", i.File, &input.TooLargeError{What: "a HAR file", Limit: har.MaxBytes})
	}
	text := bufio.NewReader(input.Text(file))
	// An error here comes again at the next read.
	if start, _ := text.Peek(text.Size()); bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) {
		err = result.readHAR(ctx, text, i.Match)
	} else if command, readErr := io.ReadAll(io.LimitReader(text, curl.MaxBytes+1)); readErr != nil {
		err = readErr
	} else if err = result.readCurl(string(command)); errors.Is(err, curl.ErrNotCurl) {
		err = errors.New("it is neither a HAR file nor a curl command")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", i.File, err)
	}
	return nil
}

func (r *Imported) readCurl(command string) error {
	wire, err := curl.Parse(command)
	if err != nil {
		return err
	}
	wire.Header.Del("Content-Length") // people edit a command's body and leave this behind
	entry, err := importedEntry(wire)
	r.Format, r.Stored = "curl", []history.Entry{entry}
	return err
}

func (r *Imported) readHAR(ctx context.Context, archive io.Reader, match string) (err error) {
	r.Format = "har"
	place := 0
	r.Figures, err = har.Read(archive, func(recorded *har.Entry) error {
		place++
		if url := recorded.Request.URL; url != "" && !strings.Contains(url, match) {
			return ctx.Err()
		}
		if err := r.take(recorded); err != nil {
			if r.Skipped++; r.Skipped <= maxReasons {
				r.Reasons = append(r.Reasons, fmt.Sprintf("Entry %d was skipped: %v.", place, err))
			}
		}
		return ctx.Err()
	})
	return err
}

func (r *Imported) take(recorded *har.Entry) error {
	wire, err := recorded.Wire()
	if err != nil {
		return err
	}
	entry, err := importedEntry(wire)
	if err != nil {
		return err
	}
	size := len(wire.URL) + len(wire.Body) + len(strings.Join(entry.Draft.Headers, ""))
	if len(r.Stored) == maxImported || r.bytes+size > maxImportedBytes {
		r.LeftOut++
		return nil
	}
	entry.Time = recorded.Time()
	r.Stored, r.bytes = append(r.Stored, entry), r.bytes+size
	return nil
}

// View implements [action.Result].
func (r *Imported) View() view.View {
	v := view.View{Sentence: "Imported no request.", Basis: []string{"from a curl command"}}
	if r.Figures != nil {
		v.Basis = []string{"from a HAR file"}
	}
	if r.Skipped+r.LeftOut+r.Incomplete > 0 {
		v.Verdict = view.Open
	}
	switch count := len(r.Requests); {
	case count == 1:
		v.Sentence = fmt.Sprintf("Imported 1 request, as number %d. Nothing was sent.", r.Requests[0].Number)
	case count > 1:
		v.Sentence = fmt.Sprintf("Imported %s, as numbers %d to %d. Nothing was sent.",
			view.Count(count, "request"), r.Requests[0].Number, r.Requests[count-1].Number)
	}
	if missing := r.Skipped + r.LeftOut; missing > 0 {
		v.Sentence += " Not imported: " + view.Count(missing, "request") + "."
	}
	if r.Incomplete > 0 {
		v.Sentence += " With an incomplete body: " + view.Count(r.Incomplete, "request") + "."
		v.Notes = append(v.Notes, r.incompleteNote())
	}
	v.Notes = append(v.Notes, r.Reasons...)
	if more := r.Skipped - len(r.Reasons); more > 0 {
		v.Notes = append(v.Notes, "Skipped "+view.Figure(more)+" more.")
	}
	if r.LeftOut > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("Left out %s: one import keeps at most %d requests and %d MiB.",
			view.Count(r.LeftOut, "request"), maxImported, maxImportedBytes>>20))
		v.Remedies = append(v.Remedies, view.Remedy{
			Goal: "choose among them", Flag: "give --match TEXT",
			Control: "filter the browser's list before you save it",
		})
	}
	if len(r.Requests) > 0 {
		v.Tables = append(v.Tables, requestsTable(r.Requests))
	}
	explainIn(&v, r.Signatures, len(r.Requests), r.key)
	return v
}

func (r *Imported) incompleteNote() string {
	var numbers []string
	for _, request := range r.Requests {
		if request.Incomplete {
			numbers = append(numbers, strconv.Itoa(request.Number))
		}
	}
	if len(numbers) > maxReasons {
		numbers = append(numbers[:maxReasons], "…")
	}
	return "A body that was not recorded whole is not sent until you put the real one in its place: number " +
		strings.Join(numbers, ", ") + "."
}
