-- Returns a game's version and, unless the caller already has that version, all that is needed to
-- replay the game up to a seq: {version, metadata, compacted events, snapshot, batches of events}.
-- The snapshot is the word 'known' if the events follow on from the caller's version.
-- For an archived game it gives {version, metadata, status}. The first two are false, unless it has
-- been written to since.
local game, stream, compacted, archived = unpack(KEYS)
local game_id, known_version, known_seq, seq, look_back = unpack(ARGV)

local version, metadata = unpack(redis.call('HMGET', game, 'version', 'notes'))
if version == known_version then return {version} end
local status = redis.call('HGET', archived, game_id)
if status then return {version, metadata, status} end
if not version then return {} end

local reply = {version, metadata, redis.call('GET', compacted), false}
local newest = redis.call('XREVRANGE', stream, seq, '-', 'COUNT', 1)[1]
local is_whole = newest and newest[2][2] == version and newest[2][5] == 'snapshot'
if is_whole and look_back ~= '0' then
  reply[4] = newest[2][6]
  return reply
end

local first = 0
local known = redis.call('XRANGE', stream, known_seq, known_seq)[1]
if known and known[2][2] == known_version then
  reply[4], first = 'known', '(' .. known[1]
elseif look_back ~= '0' then
  for _, entry in ipairs(redis.call('XREVRANGE', stream, seq, '-', 'COUNT', look_back)) do
    if entry[2][5] == 'snapshot' then
      reply[4], first = entry[2][6], '(' .. entry[1]
      break
    end
  end
end
-- An entry's id is the seq of its last event, so the entry that holds this seq may come after it.
local last = redis.call('XRANGE', stream, seq, '+', 'COUNT', 1)[1]
for _, entry in ipairs(redis.call('XRANGE', stream, first, last and last[1] or '+')) do
  table.insert(reply, entry[2][4])
end
return reply
