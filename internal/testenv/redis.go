package testenv

import (
	"bufio"
	"fmt"
	"net"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// RedisServer is a real Redis on loopback that belongs to one test.
type RedisServer struct {
	Addr string // host:port
	URL  string // redis://host:port

	t        testing.TB
	args     []string
	password string // of the default user
	cmd      *exec.Cmd
}

// Redis starts a server with the extra arguments, and ends it with the test.
func Redis(t testing.TB, args ...string) *RedisServer {
	t.Helper()
	return startRedis(t, append([]string{"--save", ""}, args...))
}

func startRedis(t testing.TB, args []string) *RedisServer {
	t.Helper()
	port := FreePort(t)
	s := &RedisServer{Addr: "127.0.0.1:" + port, URL: "redis://127.0.0.1:" + port, t: t}
	s.args = slices.Concat(args, []string{"--bind", "127.0.0.1", "--port", port, "--dir", t.TempDir()})
	if i := slices.Index(args, "--requirepass"); i >= 0 {
		s.password = args[i+1]
	}
	t.Cleanup(s.Stop)
	s.Start()
	return s
}

// Port returns the server's port.
func (s *RedisServer) Port() string { return strings.TrimPrefix(s.Addr, "127.0.0.1:") }

// Do runs redis-cli on the server and returns what it prints. An error fails the test.
func (s *RedisServer) Do(args ...any) string {
	s.t.Helper()
	out, err := s.Try(args...)
	if err != nil {
		s.t.Fatalf("%v on %s: %v: %s", args, s.Addr, err, out)
	}
	return out
}

// Try is Do for a command that may fail.
func (s *RedisServer) Try(args ...any) (string, error) {
	cli := exec.Command(Tool(s.t, "redis-cli"), "-e", "-h", "127.0.0.1", "-p", s.Port())
	if s.password != "" {
		cli.Args = append(cli.Args, "--no-auth-warning", "-a", s.password)
	}
	for _, arg := range args {
		cli.Args = append(cli.Args, fmt.Sprint(arg))
	}
	out, err := cli.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Await repeats a command until its answer contains want.
func (s *RedisServer) Await(want string, args ...any) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		out, _ := s.Try(args...)
		if strings.Contains(out, want) {
			return
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("%v on %s never gave %q, but: %s", args, s.Addr, want, out)
		}
	}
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
