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

// connections make up a round of load. Each sends a request when its last is answered.
const connections = 64

// A server is a process on loopback, with a Redis of its own or none.
type server struct {
	url, metrics   string
	log            string // the file
	process, redis *exec.Cmd
	cpu, redisCPU  []time.Duration // for one request, in each round
}

func (b *bench) startServer(args []string, withRedis bool) *server {
	s := new(server)
	if withRedis {
		address := freeAddress()
		s.redis = b.command(
			[]string{"redis-server", "--bind", "127.0.0.1", "--port", strconv.Itoa(address.Port), "--save", ""})
		lines := bufio.NewReader(start(s.redis))
		for !strings.Contains(must(lines.ReadString('\n')), "Ready to accept") {
			continue
		}
		args = append(args[:len(args):len(args)], "--redis", "redis://"+address.String())
	}
	s.process = b.command(args)
	// A server's log is part of its cost, and would bury the table.
	logFile := must(os.CreateTemp(b.dir, "log-"))
	defer logFile.Close()
	s.process.Stderr, s.log = logFile, logFile.Name()
	var ready struct{ URL, Metrics string }
	if err := json.NewDecoder(start(s.process)).Decode(&ready); err != nil {
		log.Panicf("%q: %v\n%.500s", args, err, must(os.ReadFile(logFile.Name())))
	}
	s.url, s.metrics = ready.URL, ready.Metrics
	return s
}

func freeAddress() *net.TCPAddr {
	probe := must(net.Listen("tcp", "127.0.0.1:0"))
	defer probe.Close()
	return probe.Addr().(*net.TCPAddr)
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
func (s *server) load(signer security.Signer, perConnection int) {
	var requests [connections][][]byte
	for i := range requests {
		for range perConnection {
			requests[i] = append(requests[i], s.ping(signer))
		}
	}
	before, redisBefore := cpuOf(s.process), cpuOf(s.redis)
	var clients errgroup.Group
	for i := range requests {
		clients.Go(func() error { return s.exchange(http.StatusOK, requests[i]...) })
	}
	check(clients.Wait())
	s.scrape()
	count := time.Duration(connections * perConnection)
	s.cpu = append(s.cpu, (cpuOf(s.process)-before)/count)
	s.redisCPU = append(s.redisCPU, (cpuOf(s.redis)-redisBefore)/count)
}

// exchange sends requests over one connection. Each must get the given status.
func (s *server) exchange(status int, requests ...[]byte) error {
	c := s.connect()
	defer c.Close()
	for _, request := range requests {
		if got, body := c.ask(request); got != status {
			return fmt.Errorf("%q answered %d, not %d: %s", s.process.Args, got, status, body)
		}
	}
	return nil
}

// A client is one connection, which is good for a minute.
type client struct {
	net.Conn
	answers *bufio.Reader
}

func (s *server) connect() client {
	conn := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
	check(conn.SetDeadline(time.Now().Add(time.Minute)))
	return client{conn, bufio.NewReader(conn)}
}

func (c client) ask(request []byte) (status int, body []byte) {
	must(c.Write(request))
	response, err := http.ReadResponse(c.answers, nil)
	check(err)
	defer response.Body.Close()
	return response.StatusCode, must(io.ReadAll(response.Body))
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

func (s *server) peakMemory() int64 { return s.memory("VmHWM") }

// memory returns a figure of the process's status, in bytes.
func (s *server) memory(field string) int64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid)))
	_, rest, _ := strings.Cut(string(status), field+":")
	var kilobytes int64
	if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
		log.Panicf("reading the memory of %q: %v", s.process.Args, err)
	}
	return kilobytes << 10
}
