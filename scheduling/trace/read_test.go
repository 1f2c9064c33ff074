package trace_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trace"
)

const logLine = `198.18.0.1 - - [16/Nov/2023:19:17:03 +0100] "GET /a HTTP/1.1" 200 5`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(text, column string) (*trace.Trace, error) {
	var options trace.Options
	if column != "" {
		options.Service = must(trace.ParseColumn(column))
	}
	return trace.Read(strings.NewReader(text), options)
}

func arrivals(t *trace.Trace, speed float64, seed uint64) (all []sim.Arrival) {
	source := must(t.Play(trace.Playback{Speed: speed, Service: sim.Service{Distribution: sim.Fixed, Mean: time.Millisecond}, Seed: seed}))
	for a, ok := source.Next(); ok; a, ok = source.Next() {
		all = append(all, a)
	}
	return all
}

func zip(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.String()
}

func TestOneMomentAsManyWriteIt(t *testing.T) {
	want := time.Date(2023, 11, 16, 18, 17, 3, 250e6, time.UTC)
	texts := []string{
		"Date,Time\n16/11/2023,18:17:03.25\n", "Requests\n\nn;Arrival Time\n1;1700158623,25\n", "1,2023-11-16T18:17:03.25Z\n",
		"2023-11-16 18:17:03.25\n", "time (days)\n45246.761843171\n",
		"n,seen\n1,2023-11-16 18:17:03.25\n2,2023-11-16 18:17:04\n", "date,time\n2023-11-16 18:17:03.25,40\n",
	}
	for _, written := range []string{
		"2023-11-16T18:17:03.25Z", "2023-11-16 18:17:03.2500000", "2023-11-16T23:47:03.25+05:30", "2023-11-16 13:17:03,250 -0500",
		"2023-11-16 18:17:03.25 +0000 UTC", "2023-11-16 19:17:03.25+01", "2023/11/16 18:17:03.25", "11/16/2023 6:17:03.25 PM", "16/11/23 18:17:03.25",
		"16.11.2023 18:17:03,25", "16-Nov-2023 18:17:03.25", "Nov 16, 2023 @ 18:17:03.250", "Thu, 16 Nov 2023 18:17:03.25 GMT",
		"1700158623.25", "1700158623250", "1700158623250000", "1700158623250000000", "1.70015862325e+09",
		"1.70015862325E+09", "20231116181703.25",
	} {
		texts = append(texts, fmt.Sprintf("time,n\n%q,1\n", written), "Timestamp\n"+written)
	}
	for _, text := range texts {
		if got, err := read(text, ""); err != nil || !got.Start().Equal(want) || got.Skipped > 0 {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}

func TestSpans(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"offset,n\n0,1\n1.5,1\n":                                        1500 * time.Millisecond,
		"offset_ms\n1500\n-20\n":                                        1520 * time.Millisecond,
		"time,n\n0,1\n1e-05,1\n":                                        10 * time.Microsecond,
		"time,n\n11:59:59 AM,1\n12:00:01 PM,1\n":                        2 * time.Second,
		"time,n\n01/12/2024 0:00,1\n01/13/2024 0:00,1\n":                24 * time.Hour,
		"time,n\n13/01/2024 0:00,1\n12/01/2024 0:00,1\n":                24 * time.Hour,
		"time,n\n2024-03-31T01:59:00+01:00,1\n2024-03-31T03:00+02:00,1": time.Minute,
	} {
		if got, err := read(text, ""); err != nil || got.Span() != want {
			t.Errorf("%q: %+v, %v; want %v", text, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	zipped := zip(strings.Repeat("time,n\n1,1\n", 100_000))
	for _, c := range []struct{ text, column, want string }{
		{"", "", "no requests"},
		{"time,n\n", "", "no requests"},
		{"a,b\n1,2\n3,4\n", "", `its columns are "a, b"`},
		{"time,n\nsoon,1\n", "", `no line can be read; line 2: "soon"`},
		{"time,n\n2024-02-01,1\n", "", "has no time of day"},
		{"time,n\n01/02/2024 9:00,1\n", "", `line 2: "01/02/2024 9:00" could have the day or the month first; write dates with the year first`},
		{"time,n\n13/02/2024 9:00,1\n02/14/2024 9:00,1\n", "", "line 3: \"02/14/2024 9:00\" has day and month in another order"},
		{"time,n\n17:04.0,1\n", "", "lost its date and hour"},
		{"time,n\n1.70016E+12,1\n", "", "lost digits"},
		{"time_ms,n\n300,1\n\"5,500\",1\n", "", "thousands or decimals"},
		{"time,n\n45246.76,1\n", "", "seconds or a spreadsheet's days"},
		{"time,n\n23:59:59,1\n00:00:01,1\n", "", "add the dates"},
		{"time,took\n1,5\n", "took", "has no unit; name one, as in took:ms"},
		{"time,took\n1,\"1,234\"\n", "took:ms", "thousands or decimals"},
		{"time,took\n1,5\n", "3:ms", `no column "3"`},
		{logLine, "request_time", "the line has 7 fields"},
		{logLine + " 0.5 0.4", "request_time", "such as 9 for the second"},
		{"[\n{\"ts\": 1}\n]", "", "one object on each line"},
		{postgres("1 00.000 checkpoint starting"), "", "log_min_duration_statement"},
		{postgres("1 00.000 duration: 1.000 ms"), "pid:ms", "its own ends and durations"},
		{strings.Replace(postgres("1 00.000 duration: 1.000 ms"), "UTC", "CST", 1), "", "set log_timezone to UTC"},
		{zipped[:len(zipped)-9], "", "cut short"},
	} {
		if _, err := read(c.text, c.column); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: %v; want %s", c.text, err, c.want)
		}
	}
}

func TestServiceColumns(t *testing.T) {
	const combined = logLine + ` "-" "A \"quoted\" agent 1.0"`
	for _, c := range [][2]string{
		{combined + " 0.025", "$request_time"}, {combined + ` "-" 0.025`, "request_time"}, {combined + " 0.025 0.020", "10:s"},
		{logLine + " 25000", "%D"}, {logLine + " 25000", "8:us"}, {combined + ` rt=0.025 uct="0.001"`, "rt:s"},
		{"time,Latency (ms)\n1,25", "latency"}, {"time,tookUs\n1,25000", "2"}, {"time;took\n1;0,025", "TOOK:s"},
		{"time;us\n1;25.000,0", "us"}, {"time,us\n1,\"25,000.0\"", "us"}, {"time;us\n1;25\u00a0000", "us"},
		{"time,took\n1,25 ms", "took"}, {"time,tokens\n1,5", "tokens:5ms"},
	} {
		got, err := read(c[0], c[1])
		if err != nil || arrivals(got, 2, 1)[0].Service != 25*time.Millisecond {
			t.Errorf("%q: %+v, %v", c, got, err)
		}
	}
}

func TestUnreadableLinesAreCounted(t *testing.T) {
	for _, text := range []string{
		logLine + "\n\n" + logLine[:40] + "\n" + strings.Repeat("x", 3<<20) + "\n" + strings.Replace(logLine, "16/", "31/", 1) + "\n" + logLine,
		"date,time\n2024-02-01,9:00\n,9:01\n-,9:02\n2024-02-01,\n2024-02-01,9:04\n",
		"time,n\n1,1\n2,1,1\n3,\"a\"b\nsoon,1\n4,1\n",
	} {
		got := must(read(text, ""))
		if got.Len() != 2 || got.Skipped != 3 || got.FirstSkipped.Line != 3 {
			t.Errorf("%.40q: %+v", text, got)
		}
	}
}

func TestSavedFormsPlayAlike(t *testing.T) {
	log := logLine + "\n" + logLine + "\n" + strings.Replace(logLine, ":03 ", ":01 ", 1) + "\n"
	for _, clean := range []string{log, "time,n\n3,1\n3,1\n1,1\n"} {
		want := arrivals(must(read(clean, "")), 1, 1)
		utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean))
		for _, saved := range []string{
			"\ufeff" + clean, utf16, zip(utf16), zip(clean[:9]) + zip(clean[9:]), strings.TrimSpace(clean),
			strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", " \n\n"),
		} {
			if got, err := read(saved, ""); err != nil || got.Skipped > 0 || !slices.Equal(arrivals(got, 1, 1), want) {
				t.Errorf("%q: %+v, %v", saved, got, err)
			}
		}
	}
}

func TestRulesSeeEachField(t *testing.T) {
	log := `shop.example:443 198.18.0.7 - ann [16/Nov/2023:19:17:03 +0100] "POST /pay/a b?x HTTP/1.1" 402 - "-" "probe 1"`
	csv := "time,client,method,url,host,port,user,status,User Agent\n1,198.18.0.7,POST,/pay/a b?x,shop.example,443,ann,402,probe 1"
	for condition, class := range map[string]int{
		`client = "198.18.0.0/24"`: 1, `method = "POST"`: 1, `path = "/pay/a b"`: 1, `port = 443`: 1, `header = {Host = "shop.example"}`: 1,
		`header = {User-Agent = "probe 1"}`: 1, `column = {status = 402, user = "ann"}`: 1, `column = {status = 200}`: 0,
	} {
		for _, text := range []string{log, csv} {
			got := must(trace.Read(strings.NewReader(text), trace.Options{Rules: must(rules.Parse("[[session]]\nlevel = 1\n" + condition))}))
			if arrivals(got, 1, 1)[0].Class != class {
				t.Errorf("%s on %q: %+v", condition, text, got)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(logLine+` "-" "a" 0.1`+"\n"+logLine, "request_time")
	f.Add("Date;Time;ms\n01/13/2024;6:17:03,5 PM;1\n02/01/2024;1:00;2", "3")
	f.Add("time\n1700158623.25\n-3\n2024-01-01T00:00Z", "")
	ruleSet := must(rules.Parse("[[content]]\nlevel = 1\npath = '/a'\ncolumn = {9 = 'a'}"))
	f.Add(logLine+` "-" "a" 5.021 5.000, 0.020 : -`+"\n"+logLine+` "-" "a" 7 "r" "s" 75ms`, "11:s")
	f.Fuzz(func(t *testing.T, text, column string) {
		service, _ := trace.ParseColumn(column)
		got, err := trace.Read(strings.NewReader(text), trace.Options{Rules: ruleSet, Service: service})
		if errors.As(err, new(*rules.MissingError)) {
			got, err = trace.Read(strings.NewReader(text), trace.Options{Service: service})
		}
		if err != nil {
			return
		}
		checkPlay(t, got)
	})
}

func checkPlay(t *testing.T, got *trace.Trace) {
	t.Helper()
	played := arrivals(got, 1, 1)
	for i, a := range played {
		if a.At < 0 || a.At > got.Length(1) || a.Service < 0 || i > 0 && a.At < played[i-1].At {
			t.Fatalf("arrival %d of %v", i, played)
		}
	}
	if len(played) != got.Len() {
		t.Fatalf("played %d of %d", len(played), got.Len())
	}
}

func BenchmarkReadLog(b *testing.B) {
	text := strings.Repeat(logLine+` "-" "Mozilla/5.0 (X11; Linux x86_64)" 0.025`+"\n", 100_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		must(read(text, "request_time"))
	}
}
