-- Replaces a game's job with the one that its state calls for, unless a write has done so since.
local game, old_set, new_set = unpack(KEYS)
local version, old_job, new_job, at = unpack(ARGV)

if redis.call('HGET', game, 'version') ~= version then return end
write('ZREM', old_set, old_job)
write('ZADD', new_set, 'NX', at, new_job)
