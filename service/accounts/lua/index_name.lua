-- Replaces a player's entry in the index of names. An empty entry removes it.
local index, entries = unpack(KEYS)
local player_id, entry = unpack(ARGV)

local old = redis.call('HGET', entries, player_id) or ''
if old == entry then return end
write('ZREM', index, old)
if entry == '' then
  write('HDEL', entries, player_id)
else
  write('ZADD', index, 0, entry)
  write('HSET', entries, player_id, entry)
end
