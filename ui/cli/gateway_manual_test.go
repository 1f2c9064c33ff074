//go:build linux

package cli_test

import (
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

func (s *site) manual() string {
	text, err := os.ReadFile("../../docs/gateway.md")
	s.must(err)
	return string(text)
}

// recipe returns the manual's first block of code in a language, with each old
// text, which must be there, replaced by the new one that follows it.
func (s *site) recipe(language string, oldNew ...string) string {
	s.Helper()
	_, rest, found := strings.Cut(s.manual(), "```"+language+"\n")
	block, _, _ := strings.Cut(rest, "```")
	for i := 0; i < len(oldNew); i += 2 {
		found = found && strings.Contains(block, oldNew[i])
	}
	if !found {
		s.Fatalf("the manual has no %s with %q", language, oldNew)
	}
	return strings.NewReplacer(oldNew...).Replace(block)
}

func nginxRunsTheRecipe(s *site) {
	const public, client = "https://api.example.com:8443", "127.0.0.2"
	targets := make(chan string, 1)
	service := s.upstream(func(r *http.Request) { targets <- r.RequestURI })
	s.write("rules.toml", s.recipe("toml"))
	gateway := s.serve("--public-url", public, "--rules", "rules.toml", "--upstream", service.url)
	pair := s.newCertificate(1, time.Hour)
	s.install(pair)
	s.trust(pair)
	nginx := testenv.Nginx(s, s.dir, func(address string) string {
		return "access_log off;\n" + s.recipe("nginx", "listen 443", "listen "+address,
			"127.0.0.1:8080", strings.TrimPrefix(gateway.url, "http://"), "/etc/ssl/api", s.dir)
	})
	s.transport.DialContext = (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(client)}}).DialContext

	sign := func(origin, target string, body io.Reader) *security.SignedRequest {
		r, err := http.NewRequestWithContext(s.Context(), http.MethodPost, origin+target, body)
		s.must(err)
		r.Header["Content_type"] = []string{"text/plain"} // which the client signs
		r.Header.Set("X-Forwarded-For", "203.0.113.9")    // which nobody may believe
		signed, err := security.Signer{Key: s.key}.Sign(r)
		s.must(err)
		signed.URL, signed.Host = "https://"+nginx+target, r.Host
		return signed
	}
	want := func(signed *security.SignedRequest, want security.Code) {
		s.Helper()
		if got := gateway.sendOnce(signed, s.transport); got != want {
			s.Fatalf("%s got %s, want %s", signed.URL, string(got), string(want))
		}
	}
	const target = "/a//b/../c%2fd;e?x=%20&x="
	request := sign(public, target, strings.NewReader(strings.Repeat("x", 2<<20))) // over nginx's own limit
	want(request, ran)
	if got := <-targets; got != target {
		s.Errorf("the service saw %s", got)
	}
	want(request, security.CodeReplay)
	for _, text := range []string{`"status":200`, `"code":"replay"`} {
		if line := gateway.awaitLine(text); line.Client != client || !strings.HasPrefix(line.Proxy, "127.0.0.1:") {
			s.Errorf("through nginx the log has %+v", line)
		}
	}

	want(sign("https://staging.example.com", "/", nil), security.CodeWrongHost)
	if line := gateway.awaitLine("wrong-host"); line.Host != "staging.example.com" {
		s.Errorf("the wrong host was logged as %+v", line)
	}

	direct := sign(public, "/direct", nil)
	direct.URL = gateway.url + "/direct"
	want(direct, ran)
	if line := gateway.awaitLine("/direct"); !strings.HasPrefix(line.Client, client+":") || line.Proxy != "" {
		s.Errorf("past nginx the log has %+v", line)
	}
}

func prometheusAcceptsTheManual(s *site) {
	promtool := func(input string, args ...string) {
		s.Helper()
		check := s.process(testenv.Tool(s, "promtool"), append([]string{"check"}, args...)...)
		check.Stdin = strings.NewReader(input)
		if err := check.Run(); err != nil {
			s.Errorf("promtool check %s: %v\n%s%s", args, err, check.Stdout, check.Stderr)
		}
	}
	pair := s.newCertificate(1, time.Hour)
	s.trust(pair)
	gateway := s.serveAllFiles(pair)
	if !strings.HasPrefix(gateway.metrics, "http://127.0.0.1:") {
		s.Errorf("a bare port gave %s", gateway.metrics)
	}
	s.write("rules.toml", ruleFor(`a "b" \ {c} é`))
	gateway.reload("certificate", "ok")
	gateway.want(s.transfer(), ran)
	s.eventually("a timed request", func() bool { return strings.Contains(gateway.scrape(), "service_seconds") })
	text := gateway.scrape()
	promtool(text, "metrics")

	s.write("prometheus.yml", s.recipe("yaml"))
	promtool("", "config", "prometheus.yml")
	queries := "groups:\n- name: manual\n  rules:\n"
	for line := range strings.Lines(s.recipe("promql")) {
		if !strings.HasPrefix(line, "#") {
			queries += "  - alert: Query\n    expr: |\n      " + line
		}
	}
	s.write("queries.yml", queries)
	promtool("", "rules", "--lint=none", "queries.yml")

	_, section, _ := strings.Cut(s.manual(), "\n## Metrics\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, name := range regexp.MustCompile(`trustbench_\w+`).FindAllString(section, -1) {
		if !strings.Contains(text, name) {
			s.Errorf("the manual has %s, and the gateway has not", name)
		}
	}
	for _, found := range regexp.MustCompile(`# TYPE (trustbench_\w+)`).FindAllStringSubmatch(text, -1) {
		if !strings.Contains(section, "`"+found[1]+"`") {
			s.Errorf("the gateway has %s, and the manual has not", found[1])
		}
	}
}
