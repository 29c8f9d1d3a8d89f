-- Replaces the stream of a game that is over with its compacted events. Returns 0 if the game
-- has a new version.
local game, stream, compacted, archived = unpack(KEYS)
local game_id, version, events = unpack(ARGV)

if redis.call('HEXISTS', archived, game_id) == 1 then return 1 end
if redis.call('HGET', game, 'version') ~= version then return 0 end
write('SET', compacted, events)
write('DEL', stream)
write('HDEL', game, 'snapshot', 'snapshot_seq')  -- release 1.0.0 kept a snapshot there
return 1
