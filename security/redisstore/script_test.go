package redisstore

import (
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

func TestTheScriptGivesRedisNoLuaNumber(t *testing.T) {
	t.Parallel()
	store := open(t, testenv.Redis(t).URL)
	strict := &Store{client: store.client, space: "strict:", script: redis.NewScript(strings.Replace(claimScript, "#!lua\n", noNumbers, 1))}
	check(t, strict.Ready(t.Context(), window))
	claim := fresh("n")
	// This window makes the nonce end at a multiple of 10^8 ms, where Redis 7.2.4 fails.
	end := (claim.Created.UnixMilli()/1e8 + 2) * 1e8
	claim.Window = time.UnixMilli(end).Sub(claim.Created) - security.NonceGrace
	check(t, store.client.HSet(t.Context(), strict.space+markerKey, "window", claim.Window.Milliseconds()).Err())

	_, verdicts, err := strict.run(t.Context(), []*pending{{Claim: claim}})
	if err != nil || verdicts[0] != granted {
		t.Fatalf("got %v, %v", verdicts, err)
	}
	if got := store.client.PExpireTime(t.Context(), strict.space+nonceKey(claim)).Val(); got.Milliseconds() != end {
		t.Errorf("the nonce ends at %d, want %d", got.Milliseconds(), end)
	}
}
