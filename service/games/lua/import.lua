-- Stores an imported game, to expire by itself. Returns 0 if its id is another write's.
local game, compacted = KEYS[1], KEYS[2]
local new_version, metadata, events, seconds = unpack(ARGV)

local version = redis.call('HGET', game, 'version')
if version then return version == new_version and 1 or 0 end

write('HSET', game, 'version', new_version, 'notes', metadata)
write('EXPIRE', game, seconds)
write('SET', compacted, events, 'EX', seconds + 60)
return 1
