//go:build linux

package main

import (
	"fmt"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"path/filepath"
	"time"
)

// jsonRows sets a whole replay, with its simulation, beside DuckDB's reading and sorting alone.
func (b *bench) jsonRows(lines int) {
	for _, c := range []struct {
		server string
		write  lineWriter
		fields []string // the time, the duration and the client
	}{
		{"nginx", nginxLine, []string{"msec", "request_time", "remote_addr"}},
		{"Caddy", caddyLine, []string{"ts", "duration", "request.client_ip"}},
	} {
		path := b.writeTrace("access.json", lines, c.write)
		peer := []string{filepath.Join(b.top, "bin", "duckdb", "bin", "python3"), b.peer("duckdb_json.py"), path}
		theirs := answer[struct {
			Requests int
			Mean     float64 `json:"mean_s"`
			Wall     float64 `json:"wall_s"`
			CPU      float64 `json:"cpu_s"`
		}](b.typical(append(peer, c.fields...)...))
		s := b.typical(b.ours("queue", "replay", path)...)
		ours := answer[struct {
			Requests int
			Service  struct{ Mean float64 } `json:"service_ms"`
		}](s)
		if ours.Requests != theirs.Requests || math.Abs(ours.Service.Mean-1000*theirs.Mean) > 0.01 {
			log.Panicf("%s: we read %+v, and DuckDB %+v", c.server, ours, theirs)
		}
		wall, cpu := time.Duration(theirs.Wall*1e9), time.Duration(theirs.CPU*1e9)
		row{
			job:  "`queue replay`, " + c.server + "'s JSON log of " + thousands(lines) + " lines",
			ours: short(s.wall) + "; " + short(s.cpu) + " CPU", memory: s.memory,
			peer:  "DuckDB's `read_json` " + short(wall) + "; " + short(cpu) + " CPU",
			ratio: times(s.wall, wall), target: "1× DuckDB", met: s.wall <= wall,
		}.print()
	}
}

// endOf returns the Unix time at which request i ends, and the seconds that it took.
func endOf(i int, random *rand.Rand) (end, took float64) {
	took = random.ExpFloat64() / 100
	return float64(traceStart().Unix()) + (float64(i)+random.Float64())/requestsASecond + took, took
}

const userAgent = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"

func nginxLine(w io.Writer, random *rand.Rand, i, _ int) {
	end, took := endOf(i, random)
	fmt.Fprintf(w, `{"msec":"%.3f","remote_addr":"198.18.%d.%d","request":"GET /shelf/%d/item HTTP/1.1",`+
		`"status":"200","body_bytes_sent":"%d","http_user_agent":%q,"request_time":"%.3f"}`+"\n",
		end, random.IntN(256), random.IntN(256), random.IntN(2000), random.IntN(1e4), userAgent, took)
}

func caddyLine(w io.Writer, random *rand.Rand, i, _ int) {
	end, took := endOf(i, random)
	client := fmt.Sprintf("198.18.%d.%d", random.IntN(256), random.IntN(256))
	fmt.Fprintf(w, `{"level":"info","ts":%.7f,"logger":"http.log.access","msg":"handled request","request":{`+
		`"remote_ip":%q,"remote_port":"%d","client_ip":%[2]q,"proto":"HTTP/2.0","method":"GET","host":"shop.test",`+
		`"uri":"/shelf/%[4]d/item","headers":{"User-Agent":[%q],"Accept":["*/*"]}},"bytes_read":0,"user_id":"",`+
		`"duration":%.9f,"size":%d,"status":200,"resp_headers":{"Server":["Caddy"],"Content-Type":["text/html"]}}`+"\n",
		end, client, 1024+random.IntN(6e4), random.IntN(2000), userAgent, took, random.IntN(1e4))
}
