#!lua
-- Claims a batch of nonces in one atomic step. The first line makes Redis
-- refuse the whole script when it is full or is a replica.
--
-- KEYS: the marker, then a key for each nonce.
-- ARGV: the window, how far ahead a request may be dated and the grace, then
--       each nonce's creation and deadline. All are in milliseconds.
-- Returns the time until the store vouches for new requests, then a verdict for
-- each nonce.
local GRANTED, REPLAY, STALE, EARLY, FORGOTTEN = 0, 1, 2, 3, 4

-- Redis 7.2.4 writes a round Lua number with an exponent, and then it is no integer
-- to a command (redis/redis#13113). So every number goes to one as text.
local function integer(n)
  return string.format('%.0f', n)
end

local window, ahead, grace = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- A marker that came back from a snapshot or a replica looks whole, but newer
-- nonces may be gone. The replication id changes in both cases, even after a
-- failover and back, which the run id does not.
local info = redis.call('INFO', 'replication', 'stats')
local function field(name)
  local _, last = string.find(info, '\n' .. name .. ':', 1, true)
  return string.match(info, '^%w+', last + 1)
end
local history = field('master_replid') .. ' ' .. field('evicted_keys')

local marker = redis.call('HMGET', KEYS[1], 'horizon', 'window', 'history')
local horizon, widest = tonumber(marker[1]), tonumber(marker[2]) or 0
local lost = not horizon or marker[3] ~= history or (window > widest and widest > 0)
if lost then
  horizon = (math.floor((now + ahead) / 1000) + 1) * 1000
end
if lost or window > widest then
  widest = math.max(widest, window)
  redis.call('HSET', KEYS[1], 'horizon', integer(horizon), 'window', integer(widest), 'history', history)
end

local reply = {horizon - now}
for i = 2, #KEYS do
  local created, deadline = tonumber(ARGV[2 * i]), tonumber(ARGV[2 * i + 1])
  if now > deadline then
    reply[i] = STALE
  elseif created > now + ahead then
    reply[i] = EARLY
  elseif created < horizon then
    reply[i] = FORGOTTEN
  elseif redis.call('SET', KEYS[i], '1', 'NX', 'PXAT', integer(created + widest + grace)) then
    reply[i] = GRANTED
  else
    reply[i] = REPLAY
  end
end
return reply
