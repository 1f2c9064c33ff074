//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"github.com/trustbench/trustbench/security"
)

// One round of load: each connection sends a request when its last is answered.
const (
	connections   = 64
	perConnection = 400
)

// A server is a process on loopback, with a Redis of its own or none.
type server struct {
	url            string
	process, redis *exec.Cmd
	cpu, redisCPU  []time.Duration // for one request, in each round
}

func (b *bench) startServer(args []string, withRedis bool) *server {
	s := new(server)
	if withRedis {
		probe := must(net.Listen("tcp", "127.0.0.1:0"))
		address := probe.Addr().(*net.TCPAddr)
		check(probe.Close())
		s.redis = b.command([]string{"redis-server", "--bind", "127.0.0.1", "--port", strconv.Itoa(address.Port), "--save", ""})
		for lines := bufio.NewReader(start(s.redis)); !strings.Contains(must(lines.ReadString('\n')), "Ready to accept"); {
			continue
		}
		args = append(args[:len(args):len(args)], "--redis", "redis://"+address.String())
	}
	s.process = b.command(args)
	var ready struct{ URL string }
	check(json.NewDecoder(start(s.process)).Decode(&ready))
	s.url = ready.URL
	return s
}

// start runs a process that cannot outlive the benchmark, and returns its output.
func start(cmd *exec.Cmd) io.Reader {
	cmd.SysProcAttr = &unix.SysProcAttr{Pdeathsig: unix.SIGKILL}
	out := must(cmd.StdoutPipe())
	check(cmd.Start())
	return out
}

func (s *server) stop() {
	for _, cmd := range []*exec.Cmd{s.process, s.redis} {
		if cmd != nil {
			check(cmd.Process.Kill())
			_ = cmd.Wait() // it reports the kill
		}
	}
}

// ping returns the bytes of a newly signed request.
func (s *server) ping(signer security.Signer) []byte {
	r := must(http.NewRequest(http.MethodGet, s.url+"/ping", nil))
	r.Header = must(signer.Sign(r)).Header
	var wire bytes.Buffer
	check(r.Write(&wire))
	return wire.Bytes()
}

// mustGuard ends the run if a server is quick because it skips a check.
func (s *server) mustGuard(signer security.Signer) {
	late := signer
	late.Now = func() time.Time { return time.Now().Add(-time.Minute) }
	honest := s.ping(signer)
	forged := bytes.Replace(honest, []byte("/ping"), []byte("/pong"), 1)
	elsewhere := (&server{url: "http://staging.example"}).ping(signer)
	check(s.exchange(http.StatusUnauthorized, forged, elsewhere, s.ping(late)))
	check(s.exchange(http.StatusOK, honest))
	check(s.exchange(http.StatusConflict, honest))
}

// load runs one round. The requests are signed beforehand, so that the client
// takes little of the machine and the server is kept busy.
func (s *server) load(signer security.Signer) {
	var requests [connections][perConnection][]byte
	for i := range requests {
		for j := range requests[i] {
			requests[i][j] = s.ping(signer)
		}
	}
	before, redisBefore := cpuOf(s.process), cpuOf(s.redis)
	var clients errgroup.Group
	for i := range requests {
		clients.Go(func() error { return s.exchange(http.StatusOK, requests[i][:]...) })
	}
	check(clients.Wait())
	s.cpu = append(s.cpu, (cpuOf(s.process)-before)/(connections*perConnection))
	s.redisCPU = append(s.redisCPU, (cpuOf(s.redis)-redisBefore)/(connections*perConnection))
}

// exchange sends requests over one connection. Each must get the given status.
func (s *server) exchange(status int, requests ...[]byte) error {
	conn := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
	defer conn.Close()
	check(conn.SetDeadline(time.Now().Add(time.Minute)))
	answers := bufio.NewReader(conn)
	for _, request := range requests {
		must(conn.Write(request))
		response, err := http.ReadResponse(answers, nil)
		check(err)
		body := must(io.ReadAll(response.Body))
		check(response.Body.Close())
		if response.StatusCode != status {
			return fmt.Errorf("%q answered %d, not %d: %s", s.process.Args, response.StatusCode, status, body)
		}
	}
	return nil
}

// cpuOf returns the CPU time of all the threads of a running process, if any.
func cpuOf(cmd *exec.Cmd) time.Duration {
	if cmd == nil {
		return 0
	}
	var used unix.Timespec
	check(unix.ClockGettime(int32(^cmd.Process.Pid<<3|2), &used)) // the id that clock_getcpuclockid gives
	return time.Duration(used.Nano())
}

func (s *server) cost() string {
	if s.redis == nil {
		return short(middle(s.cpu))
	}
	return fmt.Sprintf("%s (and %s in Redis)", short(middle(s.cpu)), short(middle(s.redisCPU)))
}

func (s *server) peakMemory() int64 {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid)))), "VmHWM:")
	var kilobytes int64
	if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
		log.Panicf("reading the peak memory of %q: %v", s.process.Args, err)
	}
	return kilobytes << 10
}
