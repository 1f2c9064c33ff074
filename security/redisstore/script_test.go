package redisstore

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

// noNumbers stands in for a Redis that cannot be trusted to write a Lua number.
const noNumbers = `#!lua
local call = redis.call
local redis = {call = function(...)
  for i, argument in ipairs({...}) do
    assert(type(argument) == 'string', 'argument ' .. i .. ' of ' .. (...) .. ' is a ' .. type(argument))
  end
  return call(...)
end}
`

// withScript returns a partition beside the store's first, which runs an edited script.
func withScript(store *Store, old, edited string) *partition {
	script := redis.NewScript(strings.Replace(claimScript, old, edited, 1))
	first := store.partitions[0]
	return &partition{
		store:  &Store{client: store.client, script: script, window: window},
		prefix: first.prefix + "edited:", slot: first.slot,
	}
}

func TestTheScriptGivesRedisNoLuaNumber(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	strict := withScript(open(t, server.URL), "#!lua\n", noNumbers)
	check(t, strict.ready(t.Context()))
	claim := fresh("n")
	// This window makes the nonce end at a multiple of 10^8 ms, where Redis 7.2.4 fails.
	end := (claim.Created.UnixMilli()/1e8 + 2) * 1e8
	claim.Window = time.UnixMilli(end).Sub(claim.Created) - security.NonceGrace
	server.Do("HSET", strict.markerKey(), "window", claim.Window.Milliseconds())

	_, verdicts, err := strict.run(t.Context(), []*pending{{Claim: claim}})
	if err != nil || verdicts[0] != granted {
		t.Fatalf("got %v, %v", verdicts, err)
	}
	if got := server.Do("PEXPIRETIME", strict.nonceKey(claim)); got != fmt.Sprint(end) {
		t.Errorf("the nonce ends at %s, want %d", got, end)
	}
}

// Redis's clock cannot be set, so the script adds to what it reads.
func TestAShardsOwnClockCannotBringItsHorizonForward(t *testing.T) {
	t.Parallel()
	cluster := testenv.RedisCluster(t, 1, 0)
	store := open(t, cluster.URL)
	skewed := func(by time.Duration) *partition {
		return withScript(store, "local now = ", fmt.Sprintf("local now = %d + ", by.Milliseconds()))
	}
	for _, by := range []time.Duration{-1900 * time.Millisecond, 0, 5 * time.Second} {
		p := skewed(by)
		cluster.Primaries[0].Do("DEL", p.markerKey())
		// The latest date that a predecessor can have granted, for a server whose clock is fast.
		latest := time.Now().Add(maxSkew + security.MaxAhead + lease)
		eventually(t, "the script run", func() bool {
			_, _, err := p.run(t.Context(), nil)
			return err == nil
		})
		horizon, _ := strconv.ParseInt(cluster.Primaries[0].Do("HGET", p.markerKey(), "horizon"), 10, 64)
		if !time.UnixMilli(horizon).After(latest) {
			t.Errorf("with a skew of %v the memory starts at %v, before %v", by, time.UnixMilli(horizon), latest)
		}
	}
	for by, want := range map[time.Duration]string{-time.Hour: "too far behind", time.Hour: "too far ahead"} {
		eventually(t, "a clock that is "+want, func() bool {
			return strings.Contains(fmt.Sprint(skewed(by).ready(t.Context())), want)
		})
	}
}
