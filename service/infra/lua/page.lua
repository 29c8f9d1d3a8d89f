-- Reads rows of a leaderboard as {id, points, rank}: the first ones, or those after a position.
-- The order is by points and then by id, both falling.
local board = KEYS[1]
local count, points, id = tonumber(ARGV[1]), ARGV[2], ARGV[3]

-- Lua's own `<` follows the server's locale, and a sorted set compares bytes.
local function is_less(left, right)
  for at = 1, math.min(#left, #right) do
    if left:byte(at) ~= right:byte(at) then return left:byte(at) < right:byte(at) end
  end
  return #left < #right
end

-- Nobody need be at the position any more, so it is found by bisecting the rows with those points.
local start = 0
if points then
  start = redis.call('ZCOUNT', board, '(' .. points, '+inf')
  local stop = redis.call('ZCOUNT', board, points, '+inf')
  while start < stop do
    local middle = math.floor((start + stop) / 2)
    if is_less(redis.call('ZRANGE', board, middle, middle, 'REV')[1], id) then
      stop = middle
    else
      start = middle + 1
    end
  end
end

-- A rank is one more than the number of players whose rounded rating is higher.
local found = redis.call('ZRANGE', board, start, start + count - 1, 'REV', 'WITHSCORES')
local rows, rank, above = {}, nil, nil
for at = 1, #found, 2 do
  local rating = math.floor(found[at + 1] + 0.5)
  if not above then
    rank = redis.call('ZCOUNT', board, rating + 0.5, '+inf') + 1
  elseif rating ~= above then
    rank = start + #rows + 1
  end
  above = rating
  rows[#rows + 1] = {found[at], found[at + 1], rank}
end
return rows
