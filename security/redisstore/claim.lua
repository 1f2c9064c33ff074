#!lua
-- Claims a batch of nonces in one atomic step. The first line makes Redis
-- refuse the whole script when it is full or is a replica.
--
-- KEYS: the marker, then a key for each nonce. Any more are only for Redis to look up.
-- ARGV: the eight settings below, then each nonce's creation and deadline. All
--       times are in milliseconds.
-- Returns the time until the store vouches for new requests, then a verdict for
-- each nonce.
local GRANTED, REPLAY, STALE, EARLY, FORGOTTEN, UNCONFIRMED = 0, 1, 2, 3, 4, 5

-- Redis 7.2.4 writes a round Lua number with an exponent, and then it is no integer
-- to a command (redis/redis#13113). So every number goes to one as text.
local function integer(n)
  return string.format('%.0f', n)
end

local window, ahead, grace = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
-- Where a primary can be replaced: the caller's clock, the latest date that this
-- primary is confirmed for, and how much later than otherwise a memory must start.
-- The clock is 0 for a standalone Redis.
local clock, latest, margin = tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6])
local clustered, forget = ARGV[7] == '1', ARGV[8] == '1'
local SETTINGS = 8

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local slower, faster = now, now
if clock == 0 then
  latest, margin = math.huge, 0
elseif clock > now + ahead then
  -- Every request would be early, and the caller's clock would spoil the horizon.
  return redis.error_reply("CLOCK Redis's clock is too far behind this server's")
elseif window > 0 and now > clock + window + ahead then
  return redis.error_reply("CLOCK Redis's clock is too far ahead of this server's")
else
  slower, faster = math.min(now, clock), math.max(now, clock)
end

-- A marker that came back from a snapshot or a replica looks whole, but newer
-- nonces may be gone. The replication id changes in both cases, even after a
-- failover and back, which the run id does not.
local info = redis.call('INFO', 'replication', 'stats')
local function field(name)
  local _, last = string.find(info, '\n' .. name .. ':', 1, true)
  return string.match(info, '^%w+', last + 1)
end
local history = field('master_replid') .. ' ' .. field('evicted_keys')
if clustered then
  -- A slot that moved away and back may bring this node's own marker, without all
  -- the nonces. A node takes a slot back only under a higher epoch.
  info = redis.call('CLUSTER', 'INFO')
  history = history .. ' ' .. field('cluster_my_epoch')
end

local marker = redis.call('HMGET', KEYS[1], 'horizon', 'window', 'history')
local horizon, widest = tonumber(marker[1]), tonumber(marker[2]) or 0
local lost = forget or not horizon or marker[3] ~= history or (window > widest and widest > 0)
if lost then
  horizon = (math.floor((faster + ahead + margin) / 1000) + 1) * 1000
end
if lost or window > widest then
  widest = math.max(widest, window)
  redis.call('HSET', KEYS[1], 'horizon', integer(horizon), 'window', integer(widest), 'history', history)
end

local reply = {horizon - slower}
for i = 2, 1 + (#ARGV - SETTINGS) / 2 do
  local created, deadline = tonumber(ARGV[SETTINGS + 2 * i - 3]), tonumber(ARGV[SETTINGS + 2 * i - 2])
  if now > deadline then
    reply[i] = STALE
  elseif created > now + ahead then
    reply[i] = EARLY
  elseif created < horizon then
    reply[i] = FORGOTTEN
  elseif created > latest then
    reply[i] = UNCONFIRMED
  elseif redis.call('SET', KEYS[i], '1', 'NX', 'PXAT', integer(created + widest + grace)) then
    reply[i] = GRANTED
  else
    reply[i] = REPLAY
  end
end
return reply
