package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/trustbench/trustbench/core/action"
)

// confirm asks on the terminal. A script has none, and so gets no.
func (t Terminal) confirm(question string) bool {
	if file, ok := t.In.(*os.File); !ok || !isTerminal(file) {
		return false
	}
	fmt.Fprintf(t.Err, "%s [y/N] ", action.Printable(question))
	answer, _ := bufio.NewReader(t.In).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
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
		p.clear()
		p.what, p.total = what, total
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription(action.Printable(what)), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	_ = p.bar.Set64(done)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
