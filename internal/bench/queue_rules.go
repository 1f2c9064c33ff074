//go:build linux

package main

import (
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A route is the shape of a rule, and of a path that matches it. Each has a number in it.
type route struct{ rule, path string }

func routes() []route {
	return []route{
		{"path = '/api/v1/thing%d'", "/api/v1/thing%d"},
		{"path = '/api/v1/shelf%d/**'\nmethod = ['GET', 'HEAD']", "/api/v1/shelf%d/7/parts"},
		{"path = '/api/*/order%d/*'", "/api/v2/order%d/7?full=1"},
		{"path = '/files/**/report%d'", "/files/2026/q1/report%d"},
		{"path = '**/*.ext%d'", "/static/img/logo.ext%d"},
	}
}

// routeLine asks for one of twice as many routes as there are rules for.
func routeLine(w io.Writer, random *rand.Rand, i, _ int) {
	at, n := traceStart().Add(time.Duration(i/requestsASecond)*time.Second), random.IntN(2000)
	fmt.Fprintf(w, "198.18.%d.%d - - [%s] \"GET %s HTTP/1.1\" 200 512 \"-\" \"bench\"\n",
		random.IntN(256), random.IntN(256), at.Format("02/Jan/2006:15:04:05 -0700"),
		fmt.Sprintf(routes()[n%len(routes())].path, n))
}

// manyRules replays one log under 1,000 path rules, and under the first of them alone.
func (b *bench) manyRules(lines int) {
	trace := b.writeTrace("routes.log", lines, routeLine)
	replay := func(rules int) sample {
		var text strings.Builder
		for n := range rules {
			fmt.Fprintf(&text, "[[content]]\n%s\nlevel = %d\n", fmt.Sprintf(routes()[n%len(routes())].rule, n), n%7)
		}
		path := filepath.Join(b.dir, "rules.toml")
		check(os.WriteFile(path, []byte(text.String()), 0o600))
		s := b.typical(b.ours("queue", "replay", trace, "--service", "exp:10ms", "--rules", path)...)
		for name, class := range answer[queueRun](s).Classes {
			if class.Arrived == 0 {
				log.Panicf("no request is of class %s", name)
			}
		}
		return s
	}
	one, many := replay(1), replay(1000)
	ratio := times(many.cpu, one.cpu)
	row{
		job: "`queue replay`, 1,000 path rules on a log of " + thousands(lines) + " lines", ours: short(many.cpu) + " CPU",
		memory: many.memory, peer: "With one rule, " + short(one.cpu), ratio: ratio, target: "0.5×", met: ratio >= 0.5,
	}.print()
}
