package redisclient

import (
	"cmp"
	"errors"
	"net"
	"net/url"
	"strings"

	"github.com/redis/go-redis/v9"
)

// A Mode is how a Redis is deployed, in the word that its HELLO gives.
type Mode string

// The modes.
const (
	Standalone Mode = "standalone"
	Cluster    Mode = "cluster"
	Sentinel   Mode = "sentinel"
)

// No error repeats any part of a URL: in one that is mistyped, any part may be the password.
var (
	errPlainURL   = errors.New("a Redis URL looks like redis://[user:password@]host:6379[/0]")
	errClusterURL = errors.New(
		"a Redis Cluster's URL looks like redis+cluster://[user:password@]host:6379[,host:6379]")
	errSentinelURL = errors.New("a Sentinel URL looks like " +
		"redis+sentinel://[user:password@]host:26379[,host:26379]/name[/0][?sentinel_password=password]")
	errSeveral = errors.New("a Redis URL with several addresses begins with redis+cluster:// or redis+sentinel://")
	errScheme  = errors.New("a Redis URL begins with redis://, redis+cluster:// or redis+sentinel:// " +
		"(rediss for TLS), or with unix://")
)

// A target is what a URL says.
type target struct {
	mode     Mode
	addrs    []string
	data     redis.Options // for the servers that hold keys
	sentinel redis.Options
	name     string // by which the sentinels know the primary
}

func parse(text string) (*target, error) {
	text = strings.TrimSpace(text)
	scheme, rest, found := strings.Cut(text, "://")
	transport, mode, _ := strings.Cut(strings.ToLower(scheme), "+")
	tcp := transport == "redis" || transport == "rediss"
	hosts, _, _ := strings.Cut(rest[strings.LastIndex(rest, "@")+1:], "?")
	switch {
	case tcp && Mode(mode) == Cluster:
		return parseGroup(Cluster, transport, rest)
	case tcp && Mode(mode) == Sentinel:
		return parseGroup(Sentinel, transport, rest)
	case found && (mode != "" || !tcp && transport != "unix"):
		return nil, errScheme
	case tcp && strings.Contains(hosts, ","):
		return nil, errSeveral
	}
	options, err := redis.ParseURL(text)
	// An @ after a # ends a password, whose start would be taken for the address.
	if _, fragment, _ := strings.Cut(text, "#"); err != nil || strings.Contains(fragment, "@") {
		return nil, errPlainURL
	}
	return &target{mode: Standalone, addrs: []string{options.Addr}, data: *options}, nil
}

// parseGroup takes out what is special to a cluster or to sentinels, and leaves the rest to go-redis.
func parseGroup(mode Mode, transport, rest string) (*target, error) {
	malformed, port := errClusterURL, "6379"
	if mode == Sentinel {
		malformed, port = errSentinelURL, "26379"
	}
	location, rawQuery, _ := strings.Cut(rest, "?")
	authority, path, _ := strings.Cut(location, "/")
	query, err := url.ParseQuery(rawQuery)
	if err != nil || strings.Contains(rest, "#") || strings.Contains(path, "@") {
		return nil, malformed
	}

	t := &target{mode: mode}
	endOfUser := strings.LastIndex(authority, "@") + 1
	for host := range strings.SplitSeq(authority[endOfUser:], ",") {
		u, err := url.Parse("//" + host)
		if err != nil || u.Hostname() == "" {
			return nil, malformed
		}
		t.addrs = append(t.addrs, net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port)))
	}

	var sentinelUser, sentinelPassword string
	if mode == Sentinel {
		t.name, path, _ = strings.Cut(path, "/")
		if t.name, err = url.PathUnescape(t.name); err != nil || t.name == "" {
			return nil, malformed
		}
		sentinelUser, sentinelPassword = query.Get("sentinel_username"), query.Get("sentinel_password")
		query.Del("sentinel_username")
		query.Del("sentinel_password")
	}
	plain := transport + "://" + authority[:endOfUser] + t.addrs[0] + "/" + path + "?" + query.Encode()
	options, err := redis.ParseURL(plain)
	if err != nil || mode == Cluster && options.DB != 0 {
		return nil, malformed
	}
	t.data, t.sentinel = *options, *options
	t.sentinel.Username, t.sentinel.Password, t.sentinel.DB = sentinelUser, sentinelPassword, 0
	return t, nil
}

// seedOptions are for the servers at the URL's own addresses. They select no
// database, which a server of another mode would refuse before it told its mode.
func (t *target) seedOptions() redis.Options {
	if t.mode == Sentinel {
		return t.sentinel
	}
	options := t.data
	options.DB = 0
	return options
}

// urlFor returns the URL, without user or password, of a server that has the given mode.
func (t *target) urlFor(mode Mode, addr string) string {
	scheme := "redis"
	if t.data.TLSConfig != nil {
		scheme = "rediss"
	}
	if mode != Standalone {
		scheme += "+" + string(mode)
	}
	if t.data.Network == "unix" {
		addr = "HOST:PORT"
	}
	return scheme + "://" + addr
}
