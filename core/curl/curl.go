// Package curl reads a curl command as the request that it would make, and
// writes a request as a curl command. Nothing is run, and no file that a command
// names is read. Start at [Parse] and [Format]. Commands of our own that take -H
// and -d read them with [ParseHeader] and [Data], as Parse does.
package curl

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/security"
)

// MaxBytes is the size of the longest command that [Parse] reads.
const MaxBytes = 4 << 20

// ErrNotCurl reports a text that is no curl command at all.
var ErrNotCurl = errors.New("it does not start with curl")

var (
	// program allows for comments, a prompt and a folder before the name.
	program = regexp.MustCompile(`(?i)^(?:\s*#.*\n)*\s*(?:[$%>] +)?(?:\S*[/\\])?(curl(?:\.exe)?(?:\s|$))`)
	// Whichever of these signs comes first tells whose quoting a command uses.
	bashSign    = regexp.MustCompile(`\s(-\w)?\$?'|\\\r?\n`)
	windowsSign = regexp.MustCompile(`\s\^"|\^[\\%]\^|\^\r?\n|[^\s\\"]""\S`)
)

// Parse returns the request that a command for bash or cmd.exe would make, less
// the Accept and User-Agent headers that curl adds by itself. An option that it
// cannot honour is an error, unless it has no bearing on the request.
func Parse(command string) (*security.SignedRequest, error) {
	if !strings.Contains(command, "\n") { // some programs end a line with a carriage return alone
		command = strings.ReplaceAll(command, "\r", "\n")
	}
	at := program.FindStringSubmatchIndex(command)
	switch {
	case at == nil:
		return nil, ErrNotCurl
	case len(command) > MaxBytes:
		return nil, fmt.Errorf("a curl command may be at most %d MiB long", MaxBytes>>20)
	}
	// The empty lines keep the line numbers in an error right.
	words, err := split(strings.Repeat("\n", strings.Count(command[:at[2]], "\n")) + command[at[2]:])
	if err != nil {
		return nil, err
	}
	t := transfer{header: make(http.Header), implied: make(http.Header)}
	if err := t.readOptions(words[1:]); err != nil {
		return nil, err
	}
	return t.request()
}

func split(command string) ([]string, error) {
	windows, bash := windowsSign.FindStringIndex(command), bashSign.FindStringIndex(command)
	if windows != nil && (bash == nil || windows[0] < bash[0]) {
		return shell.SplitWindows(command)
	}
	return shell.Split(command)
}

// Format returns a bash command with which curl makes the request. It hides nothing.
func Format(r *security.SignedRequest) (string, error) {
	if slices.Contains(r.Body, 0) {
		return "", errors.New("the body holds a zero byte, which no command line can carry")
	}
	words := []string{"curl", "--globoff", "--path-as-is", "--request", r.Method, r.URL}
	if r.Method == http.MethodHead && len(r.Body) == 0 { // or curl waits for a body
		words = slices.Replace(words, 3, 5, "--head")
	}
	option := func(name, value string) { words = append(words, name, value) }
	if r.Host != "" {
		option("--header", "Host: "+r.Host)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		for _, value := range r.Header[name] {
			option("--header", headerOf(name, value).String())
		}
	}
	if r.Header["Accept"] == nil {
		option("--header", "Accept:") // keeps curl from adding its own
	}
	if len(r.Body) > 0 {
		if r.Header["Content-Type"] == nil {
			option("--header", "Content-Type:")
		}
		option("--data-raw", string(r.Body))
	}
	return shell.Join(words), nil
}
