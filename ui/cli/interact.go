package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/trustbench/trustbench/core/view"
)

// passphraseVariable holds a backup's passphrase for a script. No flag does,
// since other users can read a command line.
const passphraseVariable = "TRUSTBENCH_PASSPHRASE"

// keyboard returns the terminal that the user types on. A script has none.
func (t Terminal) keyboard() (file *os.File, ok bool) {
	file, ok = t.In.(*os.File)
	return file, ok && isTerminal(file)
}

// confirm asks on the terminal. A script gets no.
func (t Terminal) confirm(ctx context.Context, bar *progress, question string) bool {
	keyboard, ok := t.keyboard()
	if !ok {
		return false
	}
	bar.clear()
	fmt.Fprintf(t.Err, "%s [y/N] ", view.Printable(question))
	answer, _ := await(ctx, func() (string, error) { return bufio.NewReader(keyboard).ReadString('\n') })
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

func (t Terminal) passphrase(ctx context.Context, bar *progress, isNew bool) (string, error) {
	given, isSet := os.LookupEnv(passphraseVariable)
	keyboard, ok := t.keyboard()
	if isSet || !ok {
		return given, nil
	}
	bar.clear()
	first, err := t.readHidden(ctx, keyboard, "Passphrase: ")
	if err != nil || first == "" || !isNew {
		return first, err
	}
	second, err := t.readHidden(ctx, keyboard, "The same again: ")
	if err == nil && second != first {
		err = errors.New("the two passphrases differ")
	}
	return first, err
}

func (t Terminal) readHidden(ctx context.Context, keyboard *os.File, prompt string) (string, error) {
	fd := int(keyboard.Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(fd, state) }() // after Ctrl-C, ReadPassword never gets to it
	fmt.Fprint(t.Err, prompt)
	defer fmt.Fprintln(t.Err)
	return await(ctx, func() (string, error) {
		typed, err := term.ReadPassword(fd)
		return string(typed), err
	})
}

// await returns what the user types, unless ctx ends first, since Ctrl-C does
// not interrupt a read.
func await(ctx context.Context, read func() (string, error)) (string, error) {
	type answer struct {
		text string
		err  error
	}
	typed := make(chan answer, 1)
	go func() {
		text, err := read()
		typed <- answer{text, err}
	}()
	select {
	case got := <-typed:
		return got.text, got.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// announceWait returns an [action.Env.Waiting] that speaks once, to a script's log too.
func (t Terminal) announceWait(bar *progress) func(bool) {
	var once sync.Once
	return func(bool) {
		once.Do(func() {
			bar.clear()
			fmt.Fprintln(t.Err, "trustbench: waiting for another program that is using the workspace; Ctrl-C stops")
		})
	}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// progress draws a bar on a terminal, for work that is not over at once.
type progress struct {
	out *os.File // nil unless it is a terminal

	mu    sync.Mutex
	next  time.Time // of the next drawing
	what  string
	total int64
	bar   *progressbar.ProgressBar
}

func newProgress(out io.Writer) *progress {
	p := &progress{next: time.Now().Add(300 * time.Millisecond)}
	if file, ok := out.(*os.File); ok && isTerminal(file) {
		p.out = file
	}
	return p
}

func (p *progress) report(what string, done, total int64) {
	if p.out == nil || !p.mu.TryLock() {
		return
	}
	defer p.mu.Unlock()
	if time.Now().Before(p.next) {
		return
	}
	p.next = time.Now().Add(100 * time.Millisecond)
	if total <= 0 {
		total = -1 // a spinner
	}
	if p.bar == nil || what != p.what || total != p.total {
		p.erase()
		p.what, p.total = what, total
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription(view.Printable(what)), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	_ = p.bar.Set64(done)
}

// clear takes the bar off the line, for other text.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
}

func (p *progress) erase() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
