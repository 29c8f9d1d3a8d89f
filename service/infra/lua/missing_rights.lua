-- Returns those of the commands that the user may not run. Each argument is a command with its words.
local missing = {}
for _, command in ipairs(ARGV) do
  local words = {}
  for word in command:gmatch('%S+') do table.insert(words, word) end
  if not redis.acl_check_cmd(unpack(words)) then table.insert(missing, command) end
end
return missing
