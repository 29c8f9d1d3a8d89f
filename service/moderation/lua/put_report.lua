-- Stores a report and moves it between lists, if it is still as it was read. Gives what is stored.
local reports = KEYS[1]
local report_id, before, report, changes = unpack(ARGV)

local stored = redis.call('HGET', reports, report_id) or ''
if stored ~= before then return stored end
write('HSET', reports, report_id, report)
-- The remaining keys are sorted sets: lists, and those of its notices' jobs. Each has one change.
for index, change in ipairs(cjson.decode(changes)) do write(change[1], KEYS[index + 1], unpack(change, 2)) end
return report
