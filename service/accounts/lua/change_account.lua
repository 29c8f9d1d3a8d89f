-- One write to an account, if it still has the version that was read. Returns 0 if it has not.
local account = KEYS[1]
local before, new_version, changes, channel, message = unpack(ARGV)

local version, name, closure = unpack(redis.call('HMGET', account, 'version', 'name', 'closure'))
if version == new_version then return 1 end  -- its reply was lost, and it was sent again
if not (name or closure) or (version or '') ~= before then return 0 end

for field, value in pairs(cjson.decode(changes)) do
  if value == cjson.null then write('HDEL', account, field) else write('HSET', account, field, value) end
end
write('HSET', account, 'version', new_version)
if message ~= '' then write('PUBLISH', channel, message) end
return 1
