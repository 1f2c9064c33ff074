package trace_test

import (
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trace"
)

const ms = time.Millisecond

// recorded plays a trace with its own service times.
func recorded(t *trace.Trace) (all []sim.Arrival) {
	source := must(t.Play(trace.Playback{Speed: 1, Seed: 1}))
	for a, ok := source.Next(); ok; a, ok = source.Next() {
		all = append(all, a)
	}
	return all
}

func readWith(t *testing.T, text string, options trace.Options) *trace.Trace {
	t.Helper()
	got, err := trace.Read(strings.NewReader(text), options)
	if err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	return got
}

func withRules(text string) trace.Options { return trace.Options{Rules: must(rules.Parse(text))} }

func tenantsOf(t *trace.Trace) map[string]int {
	counts := map[string]int{}
	for _, a := range arrivals(t, 1, 1) {
		counts[t.TenantName(a.Tenant)]++
	}
	return counts
}

// testdata/burst/README.md says what the servers were sent.
func TestABurstIsRecoveredFromTheLogsOfRealServers(t *testing.T) {
	sent := must(csv.NewReader(strings.NewReader(sample("burst/sent.csv"))).ReadAll())
	for _, c := range []struct {
		file, server string
		format       trace.Format
		stamp        trace.Stamp
		grain        time.Duration
	}{
		{"nginx.json", "nginx", trace.Nginx, trace.End, 0},
		{"nginx-seconds.json", "nginx", trace.Nginx, trace.End, time.Second},
		{"nginx.log", "nginx", trace.Combined, trace.End, time.Second},
		{"haproxy.log", "haproxy", trace.HAProxy, trace.Start, 0},
		{"caddy.json", "caddy", trace.Caddy, trace.End, 0},
		{"traefik.json", "traefik", trace.Traefik, trace.Start, 0},
		{"traefik.log", "traefik-text", trace.Traefik, trace.Start, time.Second},
		{"postgresql.json", "postgresql", trace.PostgreSQL, trace.End, 0},
	} {
		got := readWith(t, sample("burst/"+c.file), trace.Options{})
		if got.Format != c.format || got.Stamp != c.stamp || got.Grain != c.grain || got.Len() != 6 || got.Skipped > 0 {
			t.Errorf("%s: %d requests in %s, stamped at the %s to %v, skipping %v",
				c.file, got.Len(), got.Format, got.Stamp, got.Grain, got.FirstSkipped)
		}
		const slack = 10 * ms // for the way there and back
		for _, row := range sent {
			if row[0] != c.server {
				continue
			}
			at, service := must(time.Parse(time.RFC3339Nano, row[1])), must(time.ParseDuration(row[2]+"ms"))
			if !slices.ContainsFunc(recorded(got), func(a sim.Arrival) bool {
				return (a.Service-service).Abs() < slack && got.Start().Add(a.At).Sub(at).Abs() < slack+c.grain
			}) {
				t.Errorf(
					"%s: none came at %v and took %v, in %v from %v",
					c.file,
					at,
					service,
					recorded(got),
					got.Start(),
				)
			}
		}
	}
}

func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+prefix) + "\n"
}

// The samples log the same six requests. The first began 2.886 ms into 2026, and one is for /pay.
func TestEveryFormatIsReadWithNoOptionsAndBehindAnyPrefix(t *testing.T) {
	began := time.Date(2026, 1, 1, 0, 0, 0, 2886000, time.UTC)
	options := withRules("content = [{path = '/pay', method = 'GET', column.status = 200, level = 1}]")
	clients := tenantsOf(readWith(t, sample("compose.log"), options))
	if clients["198.18.0.8"] < 2 {
		t.Fatal(clients)
	}
	for name, format := range map[string]trace.Format{
		"nginx.json": trace.Nginx, "caddy.json": trace.Caddy, "traefik.json": trace.Traefik,
		"traefik.log": trace.Traefik,
		"haproxy.log": trace.HAProxy, "envoy.log": trace.Envoy, "alb.log": trace.ALB, "iis.log": trace.IIS,
	} {
		for _, prefix := range []string{
			"", "web-1  | ", "\x1b[36mweb-1  | \x1b[0m", "2026-01-01T00:00:09.5Z stdout F ",
			"web_1 | 2026-01-01T00:00:09.5Z ",
		} {
			got := readWith(t, prefixed(prefix, sample(name)), options)
			s := got.Summarize(0)
			if got.Format != format || got.Len() != 6 || got.Skipped > 0 ||
				got.Start().Sub(began).Abs() > ms+got.Grain ||
				(got.MeanService-50833*time.Microsecond).Abs() > ms || s.Classes[1] == 0 ||
				s.Classes[0] == 0 ||
				!maps.Equal(tenantsOf(got), clients) {
				t.Errorf("%s behind %q: %s from %v, %v each, skipping %v: %+v, %v",
					name, prefix, got.Format, got.Start(), got.MeanService, got.FirstSkipped, s, tenantsOf(got))
			}
		}
	}
}

// Each line is of a request from 198.18.0.7 for /pay that arrived at noon, and was served for 2 s.
func TestTheServiceIsTheUpstreamsAndTheStartIsTheEndLessTheTotal(t *testing.T) {
	const (
		alb = `h2 2026-01-01T12:00:%s.5Z app/lb/1 198.18.0.7:5000 10.0.0.5:80 %s 200 200 3 6 ` +
			`"GET https://shop.test:443/pay HTTP/2.0" "a b" - - arn "R" "-" "-" 0 2026-01-01T12:00:00.5Z "forward"`
		envoy = `[2026-01-01T12:00:00.500Z] "GET /pay HTTP/1.1" 200 - `
	)
	noon := time.Date(2026, 1, 1, 12, 0, 0, 500e6, time.UTC)
	for _, text := range []string{
		`{"msec":1767268805.500,"time_local":"01/Jan/2026:12:00:05 +0000","remote_addr":"198.18.0.7","uri":"/pay",` +
			`"request_time":5.000,"upstream_response_time":"1.500, 0.500"}`,
		`{"@timestamp":"1767268802.500","remote_addr":"198.18.0.7","request_uri":"/p\x61y","request_time":"2.000",` +
			`"upstream_response_time":"-"}`,
		`{"START_TIME":"2026-01-01T12:00:00.500Z","DURATION":2000,"PATH":"/pay",` +
			`"X-FORWARDED-FOR":"10.1.1.1, 198.18.0.7"}`,
		`{"start_time":"2026-01-01T12:00:00.5Z","duration":5000,"upstream_service_time":"2000","path":"\/pay",` +
			`"downstream_remote_address":"198.18.0.7:5000","x_forwarded_for":null}`,
		`{"StartUTC":"2026-01-01T12:00:00.5Z","Duration":5e9,"OriginDuration":2000000000,"RequestPath":"/pay",` +
			`"ClientAddr":"198.18.0.7:5000","time":"2026-01-01T12:00:05Z"}`,
		`{"Duration":2000000000,"RequestPath":"/pay","ClientHost":"198.18.0.7","time":"2026-01-01T12:00:02.5Z"}`,
		`{"ts":"2026-01-01T12:00:02.5Z","duration":"2s","request":{"remote_ip":"10.0.0.1","client_ip":"198.18.0.7",` +
			`"uri":"/pay"}}`,
		`{"time":"2026-01-01T12:00:05.5Z","msg":"request","client":"198.18.0.7:5000","path":"/pay",` +
			`"duration_us":5000000,"class":"a","wait_us":3000000}`,
		strings.Replace(fmt.Sprintf(alb, "02", "0.0 2.0 0.0"), " app", "\u00a0app", 1),
		fmt.Sprintf(alb, "05", "1.000 2.000 2.000"), fmt.Sprintf(alb, "02", "-1 -1 -1"),
		`2026-01-01T12:00:00.5Z lb 198.18.0.7:5000 10.0.0.5:80 1.0 2.0 2.0 200 200 0 9 "GET ` +
			`http://a:80/pay HTTP/1.1" "a" - -`,
		envoy + `0 5 5000 2000 "198.18.0.7" "a b" "id" "shop.test" "10.0.0.5:80"`,
		envoy + `0 5 2000 - "198.18.0.7" "a b" "id" "shop.test" "-"`,
		envoy + `via_upstream - "-" 0 5 5000 2000 "-" "a b" "id" "shop" "10.0.0.5:80" c 10.0.0.1:1 ` +
			`10.0.0.2:80 198.18.0.7:5 - r`,
		`::ffff:198.18.0.7:5000 [01/Jan/2026:12:00:00.500] fe~ be/s 9/2900/1/2000/+5000 200 5 - - ---- 1/1/0/0/0 0/0 ` +
			`{a b|c} {} "GET https://shop.test/pay HTTP/2.0" 0/0/0/0/0 shop.test/TLSv1.3/AES`,
		`198.18.0.7:5000 [01/Jan/2026:12:00:00.500] fe be/s 0/3000/0/-1/5000 504 5 - - sH-- 1/1/0/0/0 0/0 ` +
			`"GET /pay HTTP/1.1"`,
		"#Fields: date time c-ip\n" +
			"#Fields: time-taken cs-uri-stem c-ip time date\n2000 /pay 198.18.0.7 12:00:02.5 2026-01-01",
		"#Fields: date time c-ip cs-uri-stem time-taken\n2026-01-01\t12:00:02.5\t198.18.0.7\t/pay\t2.000",
		"2026-01-01T12:00:03Z stdout P {\"msec\":1767268802.5,\"uri\":\"/pa\n" +
			"2026-01-01T12:00:03Z stdout F y\",\"remote_addr\":\"198.18.0.7\",\"request_time\":2.000}",
	} {
		got := readWith(t, text, withRules("content = [{path = '/pay', level = 1}]"))
		a := recorded(got)[0]
		if !got.Start().Equal(noon) || a.Service != 2*time.Second || a.Class != 1 || got.Skipped > 0 ||
			got.TenantName(a.Tenant) != "198.18.0.7" {
			t.Errorf(
				"%s\ngave %+v of %s at %v, skipping %v",
				text,
				a,
				got.TenantName(a.Tenant),
				got.Start(),
				got.FirstSkipped,
			)
		}
	}
}

func TestEscapesAreDecoded(t *testing.T) {
	options := withRules(`session = [{header.User-Agent = 'burst "1"', level = 1}]`)
	for _, name := range []string{"nginx.json", "nginx-seconds.json", "nginx.log", "caddy.json"} {
		if classes := readWith(t, sample("burst/"+name), options).Summarize(0).Classes; classes[1] != 6 {
			t.Errorf("%s: %v", name, classes)
		}
	}
	line := strings.Replace(logLine, "/a", `/caf\xC3\xa9/\x`, 1)
	if got := readWith(
		t,
		line,
		withRules(`content = [{path = '/café/\\x', level = 1}]`),
	); arrivals(got, 1, 1)[0].Class != 1 {
		t.Error(line)
	}
}

func TestServesOwnLog(t *testing.T) {
	const request = `{"time":"2026-01-01T12:00:0%d.5Z","level":"INFO","msg":"request",` +
		`"client":"198.18.0.7:1","path":%s}` + "\n"
	log := `{"time":"2026-01-01T12:00:00Z","level":"INFO","msg":"listening","url":"http://127.0.0.1:1"}` + "\n" +
		`{"url":"http://127.0.0.1:1"}` + "\n" +
		fmt.Sprintf(request, 1, `"/pay","status":401,"duration_us":300,"code":"missing-signature"`) +
		fmt.Sprintf(request, 1, `"/.trustbench/time","status":200,"duration_us":60`) +
		fmt.Sprintf(request, 1, `"/pay","status":200,"duration_us":30000,"class":"a","wait_us":10000,"key":"shop"`) +
		fmt.Sprintf(
			request,
			2,
			`"/list","status":502,"duration_us":80000,"class":"b","wait_us":0,"code":"upstream-failed"`,
		) +
		fmt.Sprintf(request, 5, `"/pay","status":503,"duration_us":2000000,"class":"a","wait_us":1999990,"key":"shop",`+
			`"code":"overloaded"`) +
		`{"time":"2026-01-01T12:00:06Z","level":"WARN","msg":"log lines dropped","count":7}`
	got := readWith(t, log, withRules("content = [{path = '/pay', level = 1}]"))
	if got.Format != trace.Serve || got.Skipped != 0 || got.Other != 4 || got.Refused != 1 || got.Lost != 7 ||
		got.Untimed != 1 {
		t.Errorf("%+v", got)
	}
	// The dropped request arrived, and would have taken as long as the others of its class.
	played := recorded(got)
	if len(played) != 3 || played[2].At != 2030*ms || played[2].Service != 20*ms || got.MeanService != 50*ms {
		t.Error(played, got.MeanService)
	}
	if tenants := tenantsOf(got); !maps.Equal(tenants, map[string]int{"shop": 2, "198.18.0.7": 1}) {
		t.Error(tenants)
	}
}

func TestLinesThatAreNoRequestsAreCountedApartFromFaults(t *testing.T) {
	first, _, _ := strings.Cut(sample("caddy.json"), "\n")
	got := readWith(t, `{"level":"info","ts":1767225600.0,"msg":"serving initial configuration"}`+"\n"+
		strings.Replace(first, "http.log.access", "http.log.error", 1)+"\n"+
		first[:90]+"\n"+first+first+"\npanic: oh\n"+sample("caddy.json"), trace.Options{})
	if got.Len() != 6 || got.Other != 2 || got.Skipped != 3 || got.FirstSkipped.Line != 3 {
		t.Errorf("%d requests, %d other lines, %d skipped: %v", got.Len(), got.Other, got.Skipped, got.FirstSkipped)
	}
}

func TestATenantIsTheClientThatTheRulesSee(t *testing.T) {
	for _, text := range []string{
		`{"msec":1767268802.5,"remote_addr":"10.0.0.1","http_x_forwarded_for":"6.6.6.6, 2001:db8::7, 10.0.0.2"}`,
		`{"ts":1767268802.5,"duration":0.1,"request":{"uri":"/","remote_ip":"10.0.0.1",` +
			`"headers":{"X-Forwarded-For":["6.6.6.6","2001:db8::7"]}}}`,
		`{"StartUTC":"2026-01-01T12:00:00.5Z","ClientHost":"2001:db8::7, 10.0.0.1"}`,
		"time,client,X-Forwarded-For\n1,10.0.0.1,2001:DB8::7",
	} {
		trusting, plain := tenantsOf(
			readWith(t, text, withRules("proxies = '10.0.0.0/8'")),
		), tenantsOf(
			must(read(text, "")),
		)
		if trusting["2001:db8::7"] != 1 || plain["10.0.0.1"] != 1 {
			t.Errorf("%s: %v behind proxies, and %v", text, trusting, plain)
		}
	}
	if must(read("time,n\n1,1", "")).HasTenants() {
		t.Error("a table of times has tenants")
	}
}

func TestNginxsMainFormatGivesTheClientsBehindAProxy(t *testing.T) {
	var log strings.Builder
	for _, field := range []string{`"198.18.0.9, 198.18.0.1"`, `"2001:db8::1" 0.010`, `"-"`, `"10.0.0.5:80"`, `"shop"`} {
		log.WriteString(`198.19.0.1 - - [01/Jan/2026:00:00:00 +0000] "GET / HTTP/1.1" 200 5 "-" "curl" ` + field + "\n")
	}
	const rule = "session = [{client = '198.0.0.0/8', level = 1}]"
	for text, want := range map[string]map[string]int{
		"proxies = ['198.19.0.1']\n" + rule: {"198.18.0.1": 1, "2001:db8::1": 1, "198.19.0.1": 3},
		rule:                                {"198.19.0.1": 5},
	} {
		if got := tenantsOf(readWith(t, log.String(), withRules(text))); !maps.Equal(got, want) {
			t.Errorf("with %q the tenants are %v", text, got)
		}
	}
}

func TestTheColumnOfThePathMayHoldARequestLine(t *testing.T) {
	options := withRules("content = [{method = 'POST', path = '/pay', level = 1}]")
	options.Columns = must(trace.ParseColumns("time=at,path=line"))
	got := readWith(t, `{"at":"2026-01-01T00:00:00Z","line":"POST /pay?id=7 HTTP/1.1"}`, options)
	if class := arrivals(got, 1, 1)[0].Class; class != 1 {
		t.Errorf("it is in class %d", class)
	}
}

func TestARuleOnClientsThatAProxyHidesSaysSo(t *testing.T) {
	const line = `198.19.0.1 - - [01/Jan/2026:00:00:00 +0000] "GET / HTTP/1.1" 200 5`
	options := withRules("proxies = ['198.19.0.1']\nsession = [{client = '198.18.0.1', level = 1}]")
	if _, err := trace.Read(strings.NewReader(line), options); !strings.Contains(fmt.Sprint(err), "X-Forwarded-For") {
		t.Error(err)
	}
}
