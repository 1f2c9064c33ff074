package testenv

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// One process, so that it runs as the test's user, whoever that is.
const nginxFrame = `daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
	client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
	uwsgi_temp_path uwsgi; scgi_temp_path scgi;
%s
}`

// Nginx runs a real nginx in dir until the test ends, and returns its address on
// loopback once it listens. Given that address, config returns the body of its http block.
func Nginx(t testing.TB, dir string, config func(address string) string) (address string) {
	t.Helper()
	program := Tool(t, "nginx")
	address = "127.0.0.1:" + FreePort(t)
	file := filepath.Join(dir, "nginx.conf")
	if err := os.WriteFile(file, fmt.Appendf(nil, nginxFrame, config(address)), 0o600); err != nil {
		t.Fatal(err)
	}
	nginx := exec.CommandContext(t.Context(), program, "-p", dir, "-c", file, "-e", "stderr")
	nginx.Stderr = t.Output()
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = nginx.Wait() }) // the test's context has killed it
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			_ = conn.Close()
			return address
		}
	}
	t.Fatalf("nginx never listened on %s", address)
	return ""
}
