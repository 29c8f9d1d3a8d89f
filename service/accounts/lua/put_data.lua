-- Stores a player's data, if the account exists and the data still has one of the given SHA-1s.
local account, key = unpack(KEYS)
local data = ARGV[1]

if redis.call('HEXISTS', account, 'name') == 0 then return 0 end
local stored = redis.call('GET', key) or '{}'
if stored == data then return 1 end  -- its answer may have been lost
local is_current = #ARGV == 1
for at = 2, #ARGV do is_current = is_current or ARGV[at] == redis.sha1hex(stored) end
if not is_current then return 0 end
write('SET', key, data)
return 1
