-- Asks for a friendship, or accepts it if the other has asked. Gives what came of it, and a number.
local friends, asked, asking, their_friends, their_asked, their_asking, declined, notified = unpack(KEYS)
local me, other, most, quiet_seconds, channel, my_message, their_message, at = unpack(ARGV)

if redis.call('SISMEMBER', friends, other) == 1 then return {'unchanged', 0} end
if redis.call('SISMEMBER', asked, other) == 1 then return {'unchanged', 0} end
local held = redis.call('SCARD', friends) + redis.call('SCARD', asked)
if held >= tonumber(most) then return {'full', held} end

local result = 'accepted'
if redis.call('SISMEMBER', asking, other) == 1 then
  write('SREM', asking, other)
  write('SREM', their_asked, me)
  write('SADD', friends, other)
  write('SADD', their_friends, me)
  write('DEL', declined)
else
  local wait = redis.call('TTL', declined)
  if wait > 0 then return {'declined', wait} end
  if redis.call('SCARD', their_asking) >= tonumber(most) then return {'swamped', 0} end
  write('SADD', asked, other)
  write('SADD', their_asking, me)
  write('SET', notified, at, 'NX', 'EX', quiet_seconds)
  result = 'asked'
end
write('PUBLISH', channel, my_message)
write('PUBLISH', channel, their_message)
return {result, 0}
