package provenance

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A LineRange is the lines from First to Last, both included and counted from 1.
type LineRange struct{ First, Last int }

// ParseLineRange reads "3-8", or "3" for one line.
func ParseLineRange(text string) (LineRange, error) {
	from, to, isRange := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
	if !isRange {
		to = from
	}
	first, badFirst := strconv.Atoi(strings.TrimSpace(from))
	last, badLast := strconv.Atoi(strings.TrimSpace(to))
	if badFirst != nil || badLast != nil || !(LineRange{first, last}).valid() {
		return LineRange{}, fmt.Errorf("%q is not a range of lines; give the first and the last, counted from 1, as in 3-8", text)
	}
	return LineRange{first, last}, nil
}

func (r LineRange) valid() bool { return 1 <= r.First && r.First <= r.Last }

// String writes the range as [ParseLineRange] reads it.
func (r LineRange) String() string { return fmt.Sprintf("%d-%d", r.First, r.Last) }

// MarshalText implements [encoding.TextMarshaler].
func (r LineRange) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *LineRange) UnmarshalText(text []byte) (err error) {
	*r, err = ParseLineRange(string(text))
	return err
}

// A Fragment says which lines of a recorded file go where.
type Fragment struct {
	Source string
	Lines  LineRange
	Out    string
	// Save makes the file at Out from what write gives it. If write fails, Save must leave Out as it was.
	Save func(write func(io.Writer) error) error
}

// Extract saves a fragment, byte for byte, and records it as a new object with
// the content digit 3. The source must be as it was last recorded, and Out must
// not be tracked.
func (l *Ledger) Extract(ctx context.Context, f Fragment) (*Version, error) {
	if !f.Lines.valid() {
		return nil, fmt.Errorf("%v is not a range of lines", f.Lines)
	}
	h, err := l.load(ctx, l.beneath(f.Source, f.Out))
	if err != nil {
		return nil, err
	}
	source, onDisk, err := l.locate(h, f.Source)
	if err != nil {
		return nil, err
	}
	parent := source.Current()
	if parent == nil {
		return nil, fmt.Errorf("%s: %w; record it first", f.Source, ErrNotRecorded)
	}
	if parent.Kind != File {
		return nil, fmt.Errorf("%s: it is a %s, and only a file has lines", f.Source, parent.Kind)
	}
	target, err := l.survey(ctx, h, []string{f.Out})
	if err != nil {
		return nil, err
	}
	if target.given[0].node.Tracked() {
		return nil, fmt.Errorf("%s: it is tracked, and a tracked file is never replaced; choose another name", f.Out)
	}
	written := sha256.New()
	err = f.Save(func(w io.Writer) error {
		if err := l.copyRecorded(ctx, io.MultiWriter(w, written), onDisk, parent, f.Lines); err != nil {
			return fmt.Errorf("%s: %w", f.Source, err)
		}
		return nil
	})
	checked := entry{spot: spot{node: source, base: parent}, path: onDisk, kind: File}
	if errors.Is(err, errSourceDiffers) {
		return nil, cmp.Or(l.explainSource(ctx, h, checked), err)
	}
	if err != nil {
		return nil, err
	}
	// The file is there now, so it is too late to stop.
	v, err := l.recordFragment(context.WithoutCancel(ctx), h, f.Out, checked, Hash(written.Sum(nil)))
	if err != nil {
		return nil, fmt.Errorf("%s was written, but recording it failed: %w", f.Out, err)
	}
	return v, nil
}

var errSourceDiffers = errors.New("it differs from its last version; record the change or restore the file first")

// explainSource holds a source that looks damaged, and then returns an error that says so.
func (l *Ledger) explainSource(ctx context.Context, h *history.History, source entry) error {
	in, readings, err := l.inspectFiles(ctx, h, []entry{source}, nil, l.readTracked)
	if err != nil {
		return err
	}
	if err := in.save(); err != nil || !readings[0].isHeld() {
		return err
	}
	p := readings[0].heldProblem()
	return fmt.Errorf("%s is %s: %s", p.Path, p.Kind, p.Detail)
}

// copyRecorded hashes the very bytes that it copies from, so no edit can slip in
// between the check and the copy.
func (l *Ledger) copyRecorded(ctx context.Context, w io.Writer, path string, recorded *Version, lines LineRange) error {
	file, err := l.config.Files.OpenFile(path, scan.OpenFlags, 0)
	if scan.Absent(err) {
		return errors.New("it was recorded and is gone; restore it first")
	}
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	count, err := copyLines(ctx, w, io.TeeReader(io.LimitReader(file, recorded.Size+1), sum), lines)
	switch {
	case err != nil:
		return err
	case Hash(sum.Sum(nil)) != recorded.Hash:
		return errSourceDiffers
	case lines.First < 1 || lines.First > lines.Last || lines.Last > count:
		return fmt.Errorf("it has no lines %d-%d; its last is line %d", lines.First, lines.Last, count)
	}
	return nil
}

// copyLines reads r to its end, and returns how many lines it had.
func copyLines(ctx context.Context, w io.Writer, r io.Reader, lines LineRange) (count int, err error) {
	in, out := bufio.NewReaderSize(r, scan.ChunkSize), bufio.NewWriter(w)
	for open := false; ctx.Err() == nil; {
		piece, err := in.ReadSlice('\n')
		if bytes.IndexByte(piece, 0) >= 0 {
			return 0, errors.New("it is binary or UTF-16, so it cannot be cut at lines")
		}
		if !open && len(piece) > 0 {
			count++
		}
		if lines.First <= count && count <= lines.Last {
			_, _ = out.Write(piece) // Flush reports a failure
		}
		if errors.Is(err, io.EOF) {
			return count, out.Flush()
		}
		if open = errors.Is(err, bufio.ErrBufferFull); err != nil && !open {
			return 0, err
		}
	}
	return 0, ctx.Err()
}

// recordFragment signs the file at path if it has the hash of what was written,
// and gives the folders above it their next versions.
func (l *Ledger) recordFragment(
	ctx context.Context, h *history.History, path string, source entry, written Hash,
) (*Version, error) {
	if err := l.noteIntact(ctx, h, source); err != nil {
		return nil, err
	}
	parent := source.base
	s, err := l.survey(ctx, h, []string{path})
	if err != nil {
		return nil, err
	}
	files := scan.NewReader(l.config.Files)
	defer files.Close()
	found := l.readEntry(ctx, files, &s.given[0], scan.Want{Lines: true, MD5: parent.Paper != nil})
	if found.err != nil {
		return nil, found.err
	}
	r := &recorder{ledger: l, history: h}
	v := r.options.draft(File, found.Content, parent)
	v.Event, v.ContentDigit = Extracted, change.Delete
	err = r.commit(ctx, func(b *history.Batch) ([]*Version, error) {
		if found.Hash != written || found.node.Tracked() {
			return nil, errors.New("something else changed or recorded it meanwhile")
		}
		return nil, step{found, v}.store(b)
	})
	if err != nil {
		return nil, err
	}
	if err := r.recordFolders(ctx, s); err != nil {
		return nil, err
	}
	return v, h.KeepHead()
}
