-- Sets a key, for so many seconds or for ever, unless it has a value. Returns that value.
local key = KEYS[1]
local value, seconds = unpack(ARGV)

local held = redis.call('GET', key)
if held then return held end
if seconds == '0' then write('SET', key, value) else write('SET', key, value, 'EX', seconds) end
