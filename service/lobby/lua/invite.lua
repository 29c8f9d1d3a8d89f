-- Stores an invitation. Returns the milliseconds left of a decline, which stops it.
local invitations, declined = KEYS[1], KEYS[2]
local sender, game_id, at, seconds, channel, message = unpack(ARGV)

local away = redis.call('PTTL', declined)
if away > 0 then return away end
write('HSET', invitations, sender .. ':' .. game_id, at .. ' ' .. game_id)
write('EXPIRE', invitations, seconds)
write('PUBLISH', channel, message)
return 0
