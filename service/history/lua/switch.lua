-- Replaces the current projection, whose keys follow, unless another process has done so.
local old, new = unpack(ARGV)

if (redis.call('GET', KEYS[1]) or 'a') ~= old then return end
write('SET', KEYS[1], new)
write('UNLINK', unpack(KEYS, 2))
