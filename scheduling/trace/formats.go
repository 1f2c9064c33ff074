package trace

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// A format says how to know a server's lines, and where they keep each thing.
// Of several columns for one thing, the first that a line fills is taken.
type format struct {
	name Format

	// JSON lines are known by their members.
	knows func(members) bool
	// Lines of text have the fields that layout names, from the word at which
	// begins holds. See [words].
	layout string
	begins func(words []string) bool

	start, end []Column // the time of the request's arrival, and of its completion
	date       []Column // for a time of day that has none
	// bothEnds says that start and end are as fine as each other, so that their
	// difference stands in for a missing total.
	bothEnds bool

	total   []Column // from start to end
	parts   []Column // which add up to the total
	service []Column // the upstream's own time; without one, it is the total less the wait
	wait    []Column

	request                 []Column // a line such as GET /a HTTP/1.1
	method, path, status    []Column
	client, forwarded, key  []Column
	host, destination, port []Column
	header                  string // the name of a header's field, with * for the header's own

	sift func(fields) sifter // nil if every line is a request that was served
}

// A sifter says what the current line is. It may note more in the tally.
type sifter func(*tally) lineKind

type lineKind int

const (
	servedLine  lineKind = iota
	droppedLine          // a request that arrived, but whose times say nothing of its service
	refusedLine          // a request that never came to the queue
	otherLine
)

func named(names ...string) []Column { return timed(0, names...) }

func timed(unit time.Duration, names ...string) (columns []Column) {
	for _, name := range names {
		columns = append(columns, Column{Name: name, Unit: unit})
	}
	return columns
}

// jsonFormats returns the JSON logs that are read with no [Columns].
func jsonFormats() []format {
	return []format{{
		name: Serve,
		knows: func(m members) bool {
			return m.get("msg") == "request" && m.has("time") && m.has("duration_us") ||
				m.get("msg") == "listening" && m.has("url")
		},
		end:   named("time"),
		total: timed(time.Microsecond, "duration_us"), wait: timed(time.Microsecond, "wait_us"),
		method: named("method"), path: named("path"), client: named("client"), key: named("key"),
		sift: siftServe,
	}, {
		name:  PostgreSQL, // whose times and verbs are within its message; see [statements]
		knows: func(m members) bool { return m.has("timestamp") && m.has("error_severity") },
		end:   named("timestamp"),
		path:  named("dbname"), client: named("remote_host"), key: named("user"),
	}, {
		name: Caddy,
		knows: func(m members) bool {
			_, err := strconv.Atoi(m.get("duration"))
			inNanoseconds := err == nil && len(m.get("duration")) > 3 // as duration_format may choose
			return m.has("ts") && m.has("duration") && !inNanoseconds && m.has("request.uri", "request.method")
		},
		end: named("ts"), total: timed(time.Second, "duration"),
		method: named("request.method"), path: named("request.uri"), host: named("request.host"),
		client: named("request.client_ip", "request.remote_ip", "request.remote_addr"),
		header: "request.headers.*", sift: siftCaddy,
	}, {
		name: Traefik,
		knows: func(m members) bool {
			return m.has("StartUTC", "StartLocal") ||
				m.has("time") && m.has("RequestPath", "RequestMethod") &&
					m.has("DownstreamStatus", "ClientHost", "RouterName")
		},
		start: named("StartUTC", "StartLocal"), end: named("time"),
		total: timed(time.Nanosecond, "Duration"), service: timed(time.Nanosecond, "OriginDuration"),
		method: named("RequestMethod"), path: named("RequestPath"), status: named("DownstreamStatus"),
		client: named("ClientHost", "ClientAddr"), host: named("RequestHost", "RequestAddr"),
		header: "request_*", sift: siftTraefik,
	}, {
		name: Nginx,
		knows: func(m members) bool {
			// Every time that nginx can write is an end, whatever key it is given.
			_, timedByNginx := nginxSeconds(m.get(nginxTotal))
			return m.has("time_iso8601", "time_local") || isUnixTime(m.get("msec")) ||
				timedByNginx && m.has("time", "timestamp", "@timestamp")
		},
		end:   named("msec", "time_iso8601", "time_local", "time", "timestamp", "@timestamp"),
		total: timed(time.Second, nginxTotal), service: timed(time.Second, nginxUpstream),
		request: named("request"), method: named("request_method", "method"),
		path:   named("request_uri", "uri", "document_uri", "path"),
		client: named("remote_addr"), host: named("host", "http_host", "server_name"),
		destination: named("server_addr"), port: named("server_port"), header: "http_*",
	}, envoy(format{
		knows: func(m members) bool {
			// Many programs write a start_time and a duration, in any unit.
			start, duration := m.get("start_time"), m.get("duration")
			asEnvoyWrites := len(start) == len("2006-01-02T15:04:05.000Z") && strings.HasSuffix(start, "Z") &&
				(duration == "" && m.has("path", "method") || isWhole(duration))
			return start != "" && (asEnvoyWrites || m.has("response_flags", "response_code", "upstream_host",
				"upstream_cluster", "upstream_service_time", "downstream_remote_address", "response_duration"))
		},
	})}
}

// envoy fills in Envoy's fields, whose names are the same in JSON and in text.
func envoy(f format) format {
	f.name, f.start, f.status = Envoy, named("start_time"), named("response_code")
	f.total = timed(time.Millisecond, "duration")
	f.service = timed(time.Millisecond, "upstream_service_time", "x_envoy_upstream_service_time", "response_duration")
	f.request, f.method = named("request"), named("method", ":method")
	f.path = named("path", ":path", "x_envoy_original_path", "x_envoy_origin_path")
	f.client = named("downstream_remote_address", "downstream_remote_address_without_port",
		"downstream_direct_remote_address")
	f.host, f.destination = named("authority", ":authority"), named("downstream_local_address")
	return f
}

// textFormats returns the logs of words that are read with no [Columns], but for
// those that [logLine] reads, and [w3cFormat].
func textFormats() []format {
	const (
		envoyHead = "start_time request response_code response_flags "
		envoyTail = "bytes_received bytes_sent duration upstream_service_time x_forwarded_for user_agent " +
			"request_id authority upstream_host"
		balancer = "time elb client:client_port target request_processing_time target_processing_time " +
			"response_processing_time status target_status received_bytes sent_bytes request user_agent"
	)
	isEnvoy := func(w []string, forwarded int) bool {
		return len(w) > forwarded && w[0][0] == '[' && w[1][0] == '"' && isWhole(w[2]) && w[forwarded][0] == '"' &&
			isWhole(w[forwarded-3]) && isWhole(w[forwarded-2])
	}
	isBalancer := func(w []string) bool {
		return len(w) > 11 && strings.HasSuffix(w[0], "Z") && strings.Contains(w[2], ":") && w[11][0] == '"' &&
			(w[4] == "-1" || isDecimal(w[4])) && (w[6] == "-1" || isDecimal(w[6]))
	}
	parts := timed(time.Second, "request_processing_time", "target_processing_time", "response_processing_time")
	return []format{{
		name: HAProxy,
		layout: "client:client_port time frontend backend/server TR/Tw/Tc/Tr/Ta status bytes request_cookie " +
			"response_cookie termination_state connections queues ... request",
		begins: func(w []string) bool {
			return len(w) > 12 && w[1][0] == '[' && strings.Count(w[4], "/") == 4 && strings.Count(w[10], "/") == 4
		},
		start: named("time"),
		total: timed(time.Millisecond, "Ta"), service: timed(time.Millisecond, "Tr"),
		wait:    timed(time.Millisecond, "Tw"),
		request: named("request"), client: named("client"), sift: siftHAProxy,
	}, envoy(format{
		layout: envoyHead + envoyTail,
		begins: func(w []string) bool { return isEnvoy(w, 8) },
	}), envoy(format{ // as Istio sets it up
		layout: envoyHead + "response_code_details connection_termination_details upstream_transport_failure_reason " +
			envoyTail + " upstream_cluster upstream_local_address downstream_local_address downstream_remote_address",
		begins: func(w []string) bool { return isEnvoy(w, 11) && w[6][0] == '"' && w[7][0] != '"' },
	}), {
		name: ALB,
		layout: balancer + " ssl_cipher ssl_protocol target_group_arn trace_id domain_name chosen_cert_arn " +
			"matched_rule_priority request_creation_time actions_executed",
		begins: func(w []string) bool { return isBalancer(w) && strings.HasPrefix(w[1], "app/") },
		start:  named("request_creation_time"), end: named("time"), bothEnds: true, parts: parts, service: parts[1:2],
		request: named("request"), client: named("client"), host: named("domain_name"),
	}, {
		name: ELB, layout: balancer,
		begins: func(w []string) bool { return isBalancer(w) && !strings.Contains(w[1], "/") },
		start:  named("time"), parts: parts, service: parts[1:2],
		request: named("request"), client: named("client"),
	}}
}

// w3cFormat returns the format of IIS, whose layout is in the log's own #Fields lines.
func w3cFormat() format {
	return format{
		name: IIS, date: named("date"), end: named("time"), total: timed(time.Millisecond, timeTaken),
		method: named("cs-method"), path: named("cs-uri-stem", "cs-uri"), status: named("sc-status"),
		client: named("c-ip"), host: named("cs-host", "cs(Host)"), destination: named("s-ip"), port: named("s-port"),
		header: "cs(*)",
	}
}

// unitOf returns the unit of one of the format's own columns, or 0.
func (f *format) unitOf(name string) time.Duration {
	for _, c := range slices.Concat(f.total, f.parts, f.service, f.wait) {
		if sameName(c.Name, name) {
			return c.Unit
		}
	}
	return 0
}

// siftServe leaves out what the gateway answered before its queue: the guard's
// refusals, and its own time and health. Only what reached the queue has a class.
func siftServe(line fields) sifter {
	message, class, code := find(line, "msg"), find(line, "class"), find(line, "code")
	path, count := find(line, "path"), find(line, "count")
	return func(t *tally) lineKind {
		switch {
		case message() == "log lines dropped":
			lost, _ := strconv.ParseUint(count(), 10, 31)
			t.lost += int(lost)
			return otherLine
		case message() != "request":
			return otherLine
		case code() == "overloaded":
			return droppedLine
		case class() == "" && code() != "":
			return refusedLine
		case class() == "" && strings.HasPrefix(path(), "/.trustbench/"):
			return otherLine
		}
		return servedLine
	}
}

// siftCaddy leaves out the lines of http.log.error, which repeat their requests.
func siftCaddy(line fields) sifter {
	logger, duration := find(line, "logger"), find(line, "duration")
	return func(*tally) lineKind {
		if name := logger(); strings.HasPrefix(name, "http.log.access") || name == "" && duration() != "" {
			return servedLine
		}
		return otherLine
	}
}

func siftTraefik(line fields) sifter {
	message := find(line, "msg", "message")
	request := find(line, "StartUTC", "StartLocal", "RequestPath", "RequestMethod")
	return func(*tally) lineKind {
		if request() == "" && message() != "" {
			return otherLine
		}
		return servedLine
	}
}

// siftHAProxy finds the requests that waited in its queue, and got no connection.
func siftHAProxy(line fields) sifter {
	wait, connect := find(line, "Tw"), find(line, "Tc")
	return func(*tally) lineKind {
		if connect() == "-1" && wait() != "-1" && wait() != "0" {
			return droppedLine
		}
		return servedLine
	}
}
