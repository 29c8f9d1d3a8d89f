-- Returns a game's compacted events, if it has them, and the stream's entries from a seq on.
-- Returns nothing for an archived game.
local _, stream, compacted, archived = unpack(KEYS)
local game_id, first, count = unpack(ARGV)

if redis.call('HEXISTS', archived, game_id) == 1 then return {} end
local reply = {redis.call('GET', compacted)}
for _, entry in ipairs(redis.call('XRANGE', stream, first, '+', 'COUNT', count)) do
  table.insert(reply, entry[2][4])
end
return reply
