-- Leases due jobs of one set. Gives the time when to look again, then each job and its due time.
-- It takes only a few games of any one host, so that nobody's hundreds of tables delay another's.
local due = KEYS[1]
local now, leased_until, most, most_of_a_host = unpack(ARGV)

local reply, taken = {false}, {}
local jobs = redis.call('ZRANGE', due, 0, 59, 'WITHSCORES')
for index = 1, #jobs, 2 do
  local job, at = jobs[index], jobs[index + 1]
  local host = job:match('^game %x+ (.+)') or job
  taken[host] = (taken[host] or 0) + 1
  if at - now <= 0 and #reply <= 2 * most and taken[host] - most_of_a_host <= 0 then
    write('ZADD', due, leased_until, job)
    table.insert(reply, job)
    table.insert(reply, at)
  else
    reply[1] = reply[1] or at
    if at - now > 0 then break end
  end
end
return reply
