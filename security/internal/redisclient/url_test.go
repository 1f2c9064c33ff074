package redisclient

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for url, want := range map[string]string{
		"redis://h/2":                           "standalone [h:6379] :@2 :@ tls=false",
		"unix:///run/redis.sock":                "standalone [/run/redis.sock] :@0 :@ tls=false",
		"redis+cluster://h":                     "cluster [h:6379] :@0 :@ tls=false",
		"REDIS+Cluster://h:1/0":                 "cluster [h:1] :@0 :@ tls=false",
		"rediss+cluster://u:p%2F,@@a:1,[::1],b": "cluster [a:1 [::1]:6379 b:6379] u:p/,@@0 :@ tls=true",
		"redis+sentinel://a,b:1/my%20main":      "sentinel [a:26379 b:1] :@0 :@my main tls=false",
		"rediss+sentinel://u:p@a/main/3?sentinel_username=s&sentinel_password=q@%26&pool_size=4": "" +
			"sentinel [a:26379] u:p@3 s:q@&@main tls=true",
	} {
		got, err := parse(" " + url + "\r\n")
		if err != nil {
			t.Errorf("%q: %v", url, err)
			continue
		}
		if got.mode != Sentinel {
			got.sentinel.Username, got.sentinel.Password = "", ""
		}
		summary := fmt.Sprintf("%s %v %s:%s@%d %s:%s@%s tls=%t", got.mode, got.addrs, got.data.Username, got.data.Password,
			got.data.DB, got.sentinel.Username, got.sentinel.Password, got.name, got.data.TLSConfig != nil)
		if summary != want {
			t.Errorf("%q is %s, want %s", url, summary, want)
		}
	}
}

func badURLs() map[string]error {
	return map[string]error{
		"":                                                  errPlainURL,
		"localhost:6379":                                    errPlainURL,
		"redis://app:12#canary@h":                           errPlainURL,
		"redis://:canary/1@h":                               errPlainURL,
		"redis://a:1,b:2":                                   errSeveral,
		"redis-cluster://:canary@h":                         errScheme,
		"redis+ring://:canary@h":                            errScheme,
		"unix+cluster:///canary":                            errScheme,
		"redis+cluster://":                                  errClusterURL,
		"redis+cluster://a,,b":                              errClusterURL,
		"redis+cluster://:canary":                           errClusterURL,
		"redis+cluster://h/1":                               errClusterURL,
		"redis+cluster://app:12/canary@h":                   errClusterURL,
		"redis+cluster://app:12?canary@h":                   errClusterURL,
		"redis+cluster://h?password=canary":                 errClusterURL,
		"redis+sentinel://:canary@h":                        errSentinelURL,
		"redis+sentinel://h/main/canary":                    errSentinelURL,
		"redis+sentinel://app:12/canary@h/main":             errSentinelURL,
		"redis+sentinel://h/main?sentinel_password=can#ary": errSentinelURL,
	}
}

func TestABadURLIsShownItsForm(t *testing.T) {
	for url, want := range badURLs() {
		if _, err := parse(url); !errors.Is(err, want) {
			t.Errorf("%q gave %v, want %v", url, err, want)
		}
	}
}

// Errors name a target's addresses and its name, so no password may end up in them.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"", "12/", "12#", "12?", "a@b/", "1,b:2/", "%", "12?sentinel_password="} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, start string) {
		for _, scheme := range []string{"redis", "redis+cluster", "rediss+sentinel"} {
			for _, end := range []string{"", "/main"} {
				got, err := parse(scheme + "://app:" + start + "CANARY@host" + end)
				if shown := fmt.Sprint(err); strings.Contains(shown, "CANARY") || strings.Contains(shown, "\n") {
					t.Errorf("the error is %q", shown)
				}
				if err == nil && strings.Contains(fmt.Sprint(got.addrs, got.name), "CANARY") {
					t.Errorf("the target is %v %q", got.addrs, got.name)
				}
			}
		}
	})
}
