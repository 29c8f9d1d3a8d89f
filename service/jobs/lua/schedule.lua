-- Adds a job (NX), moves one that is pending (XX) or does either (LT, CH). It may wake the clocks.
local due = KEYS[1]
local condition, at, job, channel, message = unpack(ARGV)

write('ZADD', due, condition, at, job)
if message ~= '' then write('PUBLISH', channel, message) end
