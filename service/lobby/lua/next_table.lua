-- Returns a lane's table. If it has none, or the one that can take no more, it gets the new one.
local lane = KEYS[1]
local spent, new = unpack(ARGV)

local current = redis.call('GET', lane)
if current and current ~= spent then return current end
write('SET', lane, new)
return new
