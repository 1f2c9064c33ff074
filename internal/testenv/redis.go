package testenv

import (
	"bufio"
	"net"
	"os/exec"
	"strconv"
	"testing"
	"time"
)

// RedisServer is a real Redis on loopback that belongs to one test.
type RedisServer struct {
	Addr string // host:port
	URL  string // redis://host:port

	t    testing.TB
	args []string
	cmd  *exec.Cmd
}

// Redis starts a server with the extra arguments, and ends it with the test.
func Redis(t testing.TB, args ...string) *RedisServer {
	t.Helper()
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	addr := probe.Addr().(*net.TCPAddr)
	_ = probe.Close()
	s := &RedisServer{Addr: addr.String(), URL: "redis://" + addr.String(), t: t}
	s.args = append([]string{"--bind", "127.0.0.1", "--port", strconv.Itoa(addr.Port), "--dir", t.TempDir(), "--save", ""}, args...)
	t.Cleanup(s.Stop)
	s.Start()
	return s
}

// Start runs the server again after Stop, on the same port and folder, and
// returns once it answers.
func (s *RedisServer) Start() {
	s.t.Helper()
	s.cmd = exec.Command(Tool(s.t, "redis-server"), s.args...)
	if err := s.cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); !s.answers(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("redis-server never answered on %s", s.Addr)
		}
	}
}

// Stop kills the server, as a crash would.
func (s *RedisServer) Stop() {
	if s.cmd != nil && s.cmd.Process != nil {
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait()
	}
	s.cmd = nil
}

func (s *RedisServer) answers() bool {
	conn, err := net.Dial("tcp", s.Addr)
	if err != nil {
		return false
	}
	defer conn.Close()
	_, _ = conn.Write([]byte("PING\r\n"))
	reply, err := bufio.NewReader(conn).ReadString('\n')
	return err == nil && reply[:min(len(reply), 8)] != "-LOADING"
}
