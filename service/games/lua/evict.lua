-- Removes a game that is safe in the archive, and notes that it is there. Returns 0 if it has changed.
local game, stream, compacted, archived, reviews = unpack(KEYS)
local game_id, version, status, version_in_file = unpack(ARGV)

if redis.call('HEXISTS', archived, game_id) == 1 then return 1 end
if redis.call('HGET', game, 'version') ~= version then return 0 end
write('HSET', archived, game_id, status)
write('DEL', stream, compacted, reviews)
-- Metadata that is newer than the file's stays, as when a rematch is offered later.
if version == version_in_file then write('DEL', game) end
return 1
