// Package history keeps the requests that a user has sent or imported, so that
// any command or window on the same workspace can send them again. Start at [In].
//
// Each entry is a private file of its own, as the keys are. A database would
// keep a cleared credential in its free pages, and so in every later backup.
package history

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/core/workspace"
)

// Past either of these limits, the oldest entries are dropped.
const (
	MaxEntries = 1000
	MaxBytes   = 256 << 20
)

const (
	folder    = "requests"
	counter   = folder + "/last-number"
	extension = ".gob" // unlike JSON, it keeps bytes that are not UTF-8
)

// parallelWrites lets the files of an import share the disk's flushes.
const parallelWrites = 32

// ErrNoEntry reports a number that the history does not hold.
var ErrNoEntry = errors.New("the history holds no such request")

// ErrDamaged reports an entry whose file cannot be read.
var ErrDamaged = errors.New("is damaged")

// History is a workspace's requests. Any number of processes may share it.
type History struct {
	workspace  *workspace.Workspace
	maxEntries int
	maxBytes   int64
}

// In returns the history of a workspace without touching it.
func In(ws *workspace.Workspace) History {
	return History{workspace: ws, maxEntries: MaxEntries, maxBytes: MaxBytes}
}

// Add keeps an entry, and returns it with its number.
func (h History) Add(entry Entry) (Entry, error) {
	added, err := h.AddAll([]Entry{entry})
	if err != nil {
		return entry, err
	}
	return added[0], nil
}

// AddAll keeps entries under consecutive numbers, and returns them with these.
func (h History) AddAll(entries []Entry) ([]Entry, error) {
	first, err := h.reserve(len(entries))
	entries = slices.Clone(entries)
	var writers errgroup.Group
	writers.SetLimit(parallelWrites)
	for i := 0; i < len(entries) && err == nil; i++ {
		entries[i].Number = first + i
		writers.Go(func() error { return h.write(entries[i]) })
	}
	if err = cmp.Or(err, writers.Wait()); err == nil {
		err = h.trim()
	}
	if err != nil {
		return nil, fmt.Errorf("keeping the request in the history: %w", err)
	}
	return entries, nil
}

// reserve takes count numbers for the caller alone, and returns the first.
func (h History) reserve(count int) (first int, err error) {
	_, err = h.workspace.EditFile(counter, func(old []byte) ([]byte, error) {
		last, _ := strconv.Atoi(string(old)) // if it is lost, the entries tell
		numbers, err := h.numbers()
		first = slices.Max(append(numbers, last, 0)) + 1
		return []byte(strconv.Itoa(first + count - 1)), err
	})
	return first, err
}

// NoteRefusal stores that a kept request was refused when it was first sent.
func (h History) NoteRefusal(entry Entry) error {
	entry.Refused = true
	return h.write(entry)
}

// write puts the summary first, so that a list reads no bodies.
func (h History) write(entry Entry) error {
	var content bytes.Buffer
	encoder := gob.NewEncoder(&content)
	if err := encoder.Encode(entry.Summary()); err != nil {
		return err
	}
	summaryLength := content.Len()
	if err := encoder.Encode(entry); err != nil {
		return err
	}
	return h.workspace.WriteFile(name(entry.Number), appendTrailer(content.Bytes(), summaryLength))
}

// trim drops the oldest entries until the limits are met. The newest always stays.
func (h History) trim() error {
	numbers, err := h.numbers()
	if err != nil {
		return err
	}
	var size int64
	for i, number := range slices.Backward(numbers) {
		if info, err := os.Stat(h.path(number)); err == nil {
			size += info.Size()
		}
		if count := len(numbers) - i; count > h.maxEntries || count > 1 && size > h.maxBytes {
			return h.remove(numbers[:i+1])
		}
	}
	return nil
}

// Get returns the entry with the given number, or [ErrNoEntry].
func (h History) Get(number int) (entry Entry, err error) {
	err = h.read(number, new(Summary), &entry)
	if err == nil && entry.Signed == nil {
		err = h.damaged(number)
	}
	return entry, err
}

// LastSent returns the latest entry that was signed here, or [ErrNoEntry].
func (h History) LastSent() (Entry, error) {
	numbers, err := h.numbers()
	if err != nil {
		return Entry{}, err
	}
	for _, number := range slices.Backward(numbers) {
		var summary Summary
		if err := h.read(number, &summary, nil); err != nil {
			return Entry{}, err
		} else if summary.Source == Sent {
			return h.Get(number)
		}
	}
	return Entry{}, ErrNoEntry
}

// List returns a summary of every entry, oldest first.
func (h History) List() ([]Summary, error) {
	numbers, err := h.numbers()
	summaries := make([]Summary, 0, len(numbers))
	for _, number := range numbers {
		var summary Summary
		switch err := h.read(number, &summary, nil); {
		case err == nil:
			// The program that stored it may have masked less.
			summary.URL = Draft{URL: summary.URL}.Policy().URL(summary.URL)
			summaries = append(summaries, summary)
		case !errors.Is(err, ErrNoEntry): // else it was dropped a moment ago
			summaries = append(summaries, Summary{Number: number, Source: Damaged})
		}
	}
	return summaries, err
}

// DamagedFiles reads every entry whole, and returns the names in the workspace of those that cannot be.
func (h History) DamagedFiles() (names []string, err error) {
	numbers, err := h.numbers()
	for _, number := range numbers {
		_, err := h.Get(number)
		if err = cmp.Or(err, h.read(number, new(Summary), nil)); err != nil && !errors.Is(err, ErrNoEntry) {
			names = append(names, name(number))
		}
	}
	return names, err
}

// Clear removes every entry, and returns how many there were.
func (h History) Clear() (int, error) {
	numbers, err := h.numbers()
	if err != nil {
		return 0, err
	}
	return len(numbers), h.remove(numbers)
}

// read decodes a file's summary and, unless entry is nil, the rest.
func (h History) read(number int, summary *Summary, entry *Entry) error {
	file, err := os.Open(h.path(number))
	if errors.Is(err, fs.ErrNotExist) {
		return ErrNoEntry
	} else if err != nil {
		return err
	}
	defer file.Close()
	decoder := gob.NewDecoder(file)
	if !intact(file, entry != nil) || decoder.Decode(summary) != nil || entry != nil && decoder.Decode(entry) != nil {
		return h.damaged(number)
	}
	return nil
}

func (h History) damaged(number int) error {
	return fmt.Errorf("%s: request %d %w; send it afresh", h.path(number), number, ErrDamaged)
}

func (h History) remove(numbers []int) error {
	for _, number := range numbers {
		if err := os.Remove(h.path(number)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// numbers returns those of the entries, in order.
func (h History) numbers() ([]int, error) {
	stored, err := os.ReadDir(filepath.Join(h.workspace.Dir(), folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var numbers []int
	for _, file := range stored {
		digits, ours := strings.CutSuffix(file.Name(), extension)
		if number, err := strconv.Atoi(digits); ours && err == nil {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers, nil
}

func name(number int) string { return filepath.Join(folder, strconv.Itoa(number)+extension) }

func (h History) path(number int) string { return filepath.Join(h.workspace.Dir(), name(number)) }
