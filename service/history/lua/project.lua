-- Stores what some entries of the ledger add, if the projection is still at the position before them.
local position, records = KEYS[1], KEYS[2]
local before, after, changes = unpack(ARGV)

if (redis.call('GET', position) or '0') ~= before then return 0 end
write('SET', position, after)
changes = cjson.decode(changes)
for player, record in pairs(changes.records) do write('HSET', records, player, record) end
-- The remaining keys are leaderboards, one for each of the scores.
for index, score in ipairs(changes.scores) do write('ZADD', KEYS[index + 2], score[2], score[1]) end
return 1
