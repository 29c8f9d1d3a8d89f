-- Adds to a counter that expires, and returns its total.
local counter = KEYS[1]
local amount, seconds = unpack(ARGV)

write('INCRBY', counter, amount)
write('EXPIRE', counter, seconds, 'NX')
return (redis.call('GET', counter) or 0) + amount
