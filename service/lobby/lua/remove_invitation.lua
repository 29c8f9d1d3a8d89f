-- Removes a sender's invitation to a game, and may stop that sender from inviting for a time.
local invitations, declined = KEYS[1], KEYS[2]
local sender, game_id, _, seconds, channel, message = unpack(ARGV)

if seconds ~= '0' then write('SET', declined, '', 'EX', seconds) end
write('HDEL', invitations, sender .. ':' .. game_id)
write('PUBLISH', channel, message)
