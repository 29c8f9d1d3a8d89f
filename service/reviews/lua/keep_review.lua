-- Stores a review. Those of an imported or an archived game expire.
local reviews, compacted, stream = unpack(KEYS)
local field, review, seconds = unpack(ARGV)

write('HSETNX', reviews, field, review)
if redis.call('EXISTS', stream) == 0 then
  local left = redis.call('TTL', compacted)
  if left ~= -1 then write('EXPIRE', reviews, left > 0 and left or seconds) end
end
