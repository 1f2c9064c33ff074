package trace_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/scheduling/trace"
)

func sample(name string) string { return string(must(os.ReadFile("testdata/" + name))) }

func TestAStampIsAStartOrAnEnd(t *testing.T) {
	const (
		combined = logLine + ` "-" "a 1.000"`
		row      = "\n2023-11-16T18:17:03Z,"
	)
	stamped := time.Date(2023, 11, 16, 18, 17, 3, 0, time.UTC)
	for _, c := range []struct {
		text, column     string
		service, earlier time.Duration
	}{
		{combined + " 2.500", "request_time", 2500 * ms, 2500 * ms},
		{combined + " 2.500", "10:s", 2500 * ms, 2500 * ms},
		{combined + " 2.500", "", 2500 * ms, 2500 * ms},
		{combined + ` rt=6.000 urt="5.000, 0.020"`, "", 5020 * ms, 6000 * ms},
		{combined + ` rt=0.001 urt="-"`, "", 1 * ms, 1 * ms},
		{combined + " 2500000", "", 0, 0},
		{combined + " 512 2.500", "request_time", 2500 * ms, 2500 * ms},
		{combined + " 2500", "request_time:ms", 2500 * ms, 2500 * ms},
		{combined + " 2.500 2.000 1700158623.000", "11:s", 2000 * ms, 2500 * ms},
		{combined + " 6.000 5.000, 0.020 : 0.001 200", "11:s", 5021 * ms, 6000 * ms},
		{combined + ` rt=6.000 urt="5.000, -, 0.020"`, "urt:s", 5020 * ms, 6000 * ms},
		{combined + ` urt=5.000, 0.020 us=502, 200`, "urt:s", 5020 * ms, 5020 * ms},
		{combined + " 2500000", "%D", 2500 * ms, 0},
		{combined + " 2500000", "10:us", 2500 * ms, 0},
		{combined + " 2", "%T", 2000 * ms, 0},
		{combined + " 2.500", "%T", 2500 * ms, 0}, // as Tomcat writes it
		{combined + " price=2.500", "", 0, 0},
		{combined + ` 1001 "web" "-" 75ms`, "request_time", 75 * ms, 0},
		{combined + ` 1001 "web" "-" 75ms`, "%D", 75 * ms, 0},
		{"time,request_time" + row + "2.5", "request_time", 2500 * ms, 2500 * ms},
		{"time,request_time,upstream_response_time" + row + "2.5,2", "upstream_response_time:s", 2000 * ms, 2500 * ms},
		{"end_time,took" + row + "2.5", "took:s", 2500 * ms, 2500 * ms},
		{"start_time,request_time" + row + "2.5", "request_time", 2500 * ms, 0},
		{"time,took" + row + "2.500", "took:s", 2500 * ms, 0},
	} {
		got, err := read(c.text, c.column)
		if err != nil || got.MeanService != c.service || stamped.Sub(got.Start()) != c.earlier ||
			(got.Stamp == trace.End) != (c.earlier > 0) {
			t.Errorf("%q with %q: %+v, %v", c.text, c.column, got, err)
		}
	}
}

func TestANumberOfAnotherShapeIsNotTheTimeTaken(t *testing.T) {
	for column, extras := range map[string]string{"request_time": ` 1001 "web" "-"`, "%D": " 0.075"} {
		_, err := read(logLine+` "-" "a"`+extras, column)
		if err == nil || !strings.Contains(err.Error(), "is not written as "+column+" is") {
			t.Errorf("%s: %v", column, err)
		}
	}
}

func TestEachRequestEndsWithinTheSecondOfItsStamp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ends := map[time.Duration]time.Time{} // by the time taken
		var log strings.Builder
		for _, ms := range rapid.SliceOfNDistinct(rapid.IntRange(0, 4000), 1, 60, rapid.ID).Draw(t, "ms") {
			end := time.Date(2026, 1, 1, 0, 0, rapid.IntRange(0, 9).Draw(t, "second"), 0, time.UTC)
			ends[time.Duration(ms)*time.Millisecond] = end
			fmt.Fprintf(&log, "::1 - - [%s] \"-\" 200 5 %.3f\n", end.Format("02/Jan/2006:15:04:05 -0700"), float64(ms)/1000)
		}
		got := must(read(log.String(), "request_time"))
		var latest time.Duration
		for _, a := range arrivals(got, 1, rapid.Uint64().Draw(t, "seed")) {
			end := got.Start().Add(a.At + a.Service)
			if !end.Truncate(time.Second).Equal(ends[a.Service]) || a.At < latest || a.At > got.Length(1) {
				t.Fatalf("%+v, after %v, ends at %v and not in the second from %v", a, latest, end, ends[a.Service])
			}
			latest = a.At
			delete(ends, a.Service)
		}
		if len(ends) > 0 {
			t.Fatalf("never played: %v", ends)
		}
	})
}

// The samples log the same requests. The first began 2.886 ms into 2026, and took 75 ms.
func TestAServiceColumnOverrulesAFormat(t *testing.T) {
	year := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		name, column string
		stamp        trace.Stamp
		first, mean  time.Duration
	}{
		{"alb.log", "7:s", trace.End, 2886 * time.Microsecond, 50833333},
		{"envoy.log", "7:ms", trace.Start, 2 * time.Millisecond, 50500000},
		{"haproxy.log", "Ta", trace.Start, 2 * time.Millisecond, 50500000},
		{"nginx.json", "request_time", trace.End, -93 * time.Millisecond, 50833333},
		{"iis.log", "15:ms", trace.End, -92 * time.Millisecond, 50500000},
		{"compose.log", "request_time", trace.End, -93 * time.Millisecond, 50833333},
		{"cri.log", "request_time", trace.End, -93 * time.Millisecond, 50833333},
	} {
		got, err := read(sample(c.name), c.column)
		if err != nil || got.Len() != 6 || got.Stamp != c.stamp || got.Start().Sub(year) != c.first || got.MeanService != c.mean {
			t.Errorf("%s: %+v, %v", c.name, got, err)
		}
	}
	// One of its requests never reached the upstream, and one was tried twice.
	got := must(read(sample("nginx-upstream-time.log"), "urt:s"))
	if got.Len() != 3 || got.Skipped != 1 || got.MeanService.Round(time.Millisecond) != (10+5020+30+1)/3*time.Millisecond {
		t.Errorf("%+v", got)
	}
}

func TestAPrefixDoesNotHideTheClient(t *testing.T) {
	ruleSet := must(rules.Parse("session = [{client = '198.18.0.1', level = 1}]"))
	for _, prefix := range []string{
		"web-1  | ", "2026-01-01T00:00:00.002886Z stdout F ", "Jan  1 00:00:00 web nginx: ", "web-1  | shop.example:443 ",
	} {
		got, err := trace.Read(strings.NewReader(prefix+logLine), trace.Options{Rules: ruleSet})
		if err != nil || arrivals(got, 1, 1)[0].Class != 1 {
			t.Errorf("%q: %+v, %v", prefix, got, err)
		}
	}
}

func TestARuleOnAFieldThatIsNotGivenIsAnError(t *testing.T) {
	needs := func(text, ruleText string) []rules.Need {
		_, err := trace.Read(strings.NewReader(text), trace.Options{Rules: must(rules.Parse(ruleText))})
		missing, found := errors.AsType[*rules.MissingError](err)
		if !found && err != nil {
			t.Fatal(err)
		} else if !found {
			return nil
		}
		return missing.Needs
	}
	want := []rules.Need{{Rule: "pay", Field: "path"}, {Rule: "gold", Field: "client"}}
	for _, text := range []string{
		`{"msec":1700158623.25}`,
		"time,n\n1,1\n", "time\n1\n", "time,path,client\n1,pay,ann.example\n",
	} {
		if got := needs(text, sample("rules.toml")); !slices.Equal(got, want) {
			t.Errorf("%.40q lacks %v, want %v", text, got, want)
		}
	}

	const full = "time,method,key,port,destination,host,cookie,X-Plugin,plan\n1,,,,,,,,\n2,GET,k,80,::1,h,a=b,till,free\n"
	for condition, field := range map[string]string{
		"method = 'PUT'": "method", "key = 'x'": "key", "port = 1": "port", "destination = '::2'": "destination",
		"header.host = 'x'": "header.Host", "header.x-plugin = 'x'": "header.X-Plugin", "cookie.sid = 'x'": "cookie.sid",
		"column.plan = 'x'": "column.plan",
	} {
		rule := "[[session]]\nname = 'r'\nlevel = 1\n" + condition
		if got := needs("time,n\n1,1\n", rule); !slices.Equal(got, []rules.Need{{Rule: "r", Field: field}}) {
			t.Errorf("%s: %v", condition, got)
		}
		if got := needs(full, rule); got != nil { // it matches nothing, which is an answer
			t.Errorf("%s, on a table that has it: %v", condition, got)
		}
	}

	const behindProxy = "proxies = '198.18.0.1'\nsession = [{client = '198.18.7.7', level = 1}]"
	if needs(logLine, behindProxy) == nil || needs("time,client,x-forwarded-for\n1,198.18.0.1,::1\n", behindProxy) != nil {
		t.Error("only a trace that says who is behind the proxy gives the client")
	}
}

// cancelling cancels once its reader has been read to the end, which is before the first line is parsed.
type cancelling struct {
	io.Reader
	cancel func()
}

func (c cancelling) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	if err != nil {
		c.cancel()
	}
	return n, err
}

func TestReadingStopsBetweenLinesThatAreAlreadyInMemory(t *testing.T) {
	for _, text := range []string{logLine + "\n" + logLine, "time,n\n1,1\n2,1\n", "time\n1\n2\n", zip(logLine)} {
		ctx, cancel := context.WithCancel(t.Context())
		open := func() (io.ReadCloser, error) { return io.NopCloser(cancelling{strings.NewReader(text), cancel}), nil }
		_, err := trace.ReadFiles(ctx, []trace.File{{Open: open}}, trace.Options{})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
