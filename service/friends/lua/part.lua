-- Ends whatever is between two players. If that declines a request, the other may not ask for a time.
local friends, asked, asking, their_friends, their_asked, their_asking, declined = unpack(KEYS)
local me, other, declined_seconds, channel, my_message, their_message = unpack(ARGV)

for set, theirs in pairs({[friends] = their_friends, [asked] = their_asking, [asking] = their_asked}) do
  if redis.call('SISMEMBER', set, other) == 1 then
    write('SREM', set, other)
    write('SREM', theirs, me)
    if set == asking and declined_seconds ~= '0' then write('SET', declined, '', 'EX', declined_seconds) end
    write('PUBLISH', channel, my_message)
    write('PUBLISH', channel, their_message)
  end
end
