//go:build linux

package cli_test

import (
	"encoding/json"
	"net/http"
	"os"
	"syscall"
	"testing"

	"github.com/trustbench/trustbench/security"
)

func TestTheGatewayOutlivesItsTerminalAndItsLog(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	began, proceed := make(chan struct{}), make(chan struct{})
	service := s.upstream(func(*http.Request) {
		close(began)
		select {
		case <-proceed:
		case <-t.Context().Done():
		}
	})
	cmd := s.process("trustbench", "serve", "--listen", "127.0.0.1:0", "--public-url", "http://"+siteHost,
		"--keys", "keys.json", "--window", siteWindow.String(), "--upstream", service.url)
	reader, log, err := os.Pipe()
	s.must(err)
	defer log.Close()
	s.must(reader.Close()) // so each line of the log raises SIGPIPE, from the first to the last
	cmd.Stdout, cmd.Stderr = nil, log
	out, err := cmd.StdoutPipe()
	s.must(err)
	s.must(cmd.Start())
	server := served{site: s, cmd: cmd}
	defer server.kill()
	var ready struct{ URL string }
	s.must(json.NewDecoder(out).Decode(&ready))
	server.url = ready.URL

	request, outcome := s.transfer(), make(chan security.Code, 1)
	go func() { outcome <- server.send(request) }()
	<-began
	s.must(cmd.Process.Signal(syscall.SIGHUP))
	server.want(request, security.CodeReplay)
	close(proceed)
	if got := <-outcome; got != ran {
		t.Errorf("the request that was running got %q", string(got))
	}
	s.must(cmd.Process.Signal(syscall.SIGTERM))
	s.must(cmd.Wait())
}
