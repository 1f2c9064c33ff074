package trace_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trace"
)

func withColumns(text string) (options trace.Options) {
	if text != "" {
		options.Columns = must(trace.ParseColumns(text))
	}
	return options
}

// Each is of a request of ann's for /pay that arrived at noon, and was served for 2 s.
func TestColumnsMapAnythingElse(t *testing.T) {
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for _, c := range [][2]string{
		{"time=t,path=req.url,service=req.took:s,key=who.id",
			`{"t":1767268800,"req":{"url":"/pay","took":2},"who.id":"ann"}` +
				"\n" + `{"t":1767268700,"msg":"started"}`},
		{"end=t,service=took_ms,key=u", `{"t":"2026-01-01T12:00:02Z","http":{"path":"/pay"},"took_ms":2000,"u":"ann"}`},
		{"end=t:ms,service=a:s,total=b:s,client=c", `{"t":1767268805000,"path":"/pay","a":2,"b":5,"c":"ann"}`},
		{"time=a,end=b,path=what,key=who", "Report\n\na;b;what;who\n2026-01-01 12:00:00;2026-01-01 12:00:02;/pay;ann"},
		{"end=2,service=3:ms,path=4,key=1", "ann 1767268802 2000 /pay\n"},
		{"end=Done,service=latency", "time,done,Latency (ms),path,key\n5,1767268802,2000,/pay,ann"},
		{"key=request.headers.x-user",
			`{"ts":1767268802,"duration":2,"request":{"uri":"/pay","headers":{"X-User":["ann"]}}}`},
		{"time=ts,path=request.uri,service=duration:s,key=user_id",
			`{"ts":1767268800,"duration":2,"request":{"uri":"/pay"},"user_id":"ann"}`},
		{"key=user,service=%D", `::1 - ann [01/Jan/2026:12:00:00 +0000] "GET /pay HTTP/1.1" 200 5 2000000`},
	} {
		options := withRules("content = [{path = '/pay', level = 1}]")
		options.Columns = must(trace.ParseColumns(c[0]))
		got := readWith(t, c[1], options)
		a := recorded(got)[0]
		if got.Len() != 1 || !got.Start().Equal(noon) || a.Service != 2*time.Second || a.Class != 1 ||
			got.TenantName(a.Tenant) != "ann" {
			t.Errorf("%s: %+v of %s at %v", c[0], a, got.TenantName(a.Tenant), got.Start())
		}
		if again := must(trace.ParseColumns(options.Columns.String())); again != options.Columns {
			t.Errorf("%s is written as %s", c[0], options.Columns)
		}
	}
}

func TestAFaultNamesItsCauseAndColumnsThatWork(t *testing.T) {
	const unknown = `{"at":"2026-01-01T12:00:00Z","req":{"url":"/pay","ip":"::1"},"latency":0.25}`
	const guess = "time=at,path=req.url,service=latency:s,client=req.ip"
	for _, c := range []struct{ text, columns, cause, try string }{
		{unknown, "", `in no known format; its fields are "at, req.url, req.ip, latency"`, guess},
		{unknown, "time=ts", `no field "ts"`, guess},
		{unknown, "time=req.url", "no line can be read", guess},
		{unknown, "time=at,key=user", `no request has a value in column "user"`, guess},
		{unknown, "time=at,path=req.url,service=took:s", `no request has a value in column "took"`, guess},
		{unknown, "time=at,service=latency", "has no unit", guess},
		{unknown, "end=at", "without the time that the request took", strings.Replace(guess, "time", "end", 1)},
		{`{"start_time":"2026-01-01 12:00:00","duration":0.5}`, "", "no known format",
			"time=start_time,service=duration:s"},
		{`{"ts":1767268802.5,"duration":929675,"request":{"uri":"/"}}`, "time=ts,service=duration", "has no unit",
			"time=ts,path=request.uri,service=duration:ms"},
		{`{"ts":1767268802.5,"took":0.25}`, "", "no known format", "end=ts,service=took:s"},
		{`{"ts":1767268802.5}`, "", "no known format", "time=ts"},
		{sample("caddy.json") + sample("nginx.json"), "", "both caddy and nginx",
			"end=ts,path=request.uri,service=duration:s,client=request.remote_ip,method=request.method"},
		{"when,took\n1,5", "time=moment", `no column "moment" for the time`, "time=when,service=took:ms"},
		{"time,n\n45246.76,1", "", "seconds or a spreadsheet's days", "time=time:days"},
		{logLine + " 0.5 0.4", "service=request_time", "could be 0.5 or 0.4", "service=9:s"},
	} {
		_, err := trace.Read(strings.NewReader(c.text), withColumns(c.columns))
		fault, typed := errors.AsType[*trace.ColumnsError](err)
		if !typed || !strings.Contains(err.Error(), c.cause) || fault.Try.String() != c.try ||
			len(fault.Preview.Rows) == 0 {
			t.Errorf("%.50s with %q: %v, %+v", c.text, c.columns, err, fault)
		} else if _, err := trace.Read(
			strings.NewReader(c.text),
			withColumns(c.try),
		); err != nil {
			t.Errorf("%s does not work: %v", c.try, err)
		}
	}
	for _, text := range []string{"", "when=ts", "time", "time=a,time=b", "service=a:hours"} {
		if _, err := trace.ParseColumns(text); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

func TestAPlaybacksServiceReplacesOnlyWhatWasNotAskedFor(t *testing.T) {
	fixed := trace.Playback{Speed: 1, Service: sim.Service{Distribution: sim.Fixed, Mean: time.Second}}
	for column, want := range map[string]time.Duration{"": time.Second, "Tr": 75 * ms} {
		if a, _ := must(must(read(sample("haproxy.log"), column)).Play(fixed)).Next(); a.Service != want {
			t.Errorf("%q: %v", column, a.Service)
		}
	}
}

func TestPreview(t *testing.T) {
	for text, want := range map[string][2]string{
		zip(sample("caddy.json")): {"request.uri", "/pay"}, sample("envoy.log"): {"7", "75"}, sample("iis.log"): {"15",
			"75"},
		logLine: {"6", "200"}, "time,Latency (ms)\n1,25": {"Latency (ms)", "25"}, "time,a:b\n1,25": {"2", "25"},
	} {
		p := must(trace.ReadPreview(strings.NewReader(text)))
		i := slices.IndexFunc(p.Fields, func(c trace.Column) bool { return c.String() == want[0] })
		if i < 0 || p.Rows[0][i] != want[1] {
			t.Errorf("want %q in %+v", want, p)
		}
	}
}

func FuzzFormats(f *testing.F) {
	for _, name := range []string{
		"alb.log", "caddy.json", "cri.log", "envoy.log", "haproxy.log", "iis.log", "traefik.json",
		"burst/nginx-seconds.json", "burst/postgresql.json",
	} {
		text := sample(name)
		f.Add(text[max(0, len(text)-3000):][:min(len(text), 900)], "")
	}
	f.Add(`{"a":{"b":[1,"\u00e9"],"t":"1/2/2026 1:00"},"e":5}`, "time=a.t,end=e,key=a.b")
	f.Add(postgres("1 00.001 duration: 1.000 ms  bind a: /**/SELECT", "1 00.009 duration: 8.000 ms"), "path=user")
	options := withRules(
		"proxies = '10.0.0.0/8'\ncontent = [{level = 1, path = '/a', header.a = 'b', column = {9 = 'a'}}]",
	)
	options.AllowMissing = true
	f.Fuzz(func(t *testing.T, text, columns string) {
		options := options
		options.Columns, _ = trace.ParseColumns(columns)
		if p, err := trace.ReadPreview(strings.NewReader(text)); err == nil && len(p.Rows[0]) != len(p.Fields) {
			t.Fatalf("%+v", p)
		}
		got, err := trace.Read(strings.NewReader(text), options)
		if err != nil {
			return
		}
		checkPlay(t, got)
		if s := got.Summarize(3); s.Classes[0]+s.Classes[1] != got.Len() {
			t.Fatalf("%+v", s)
		}
	})
}

func TestDockersOwnFileIsNotTakenForALogOfRequests(t *testing.T) {
	const line = `{"log":"starting\n","stream":"stderr","time":"2026-01-01T12:00:00.1Z"}`
	_, err := trace.Read(strings.NewReader(line), trace.Options{})
	if err == nil || errors.As(err, new(*trace.ColumnsError)) || !strings.Contains(err.Error(), "jq -j .log") {
		t.Error(err)
	}
}
