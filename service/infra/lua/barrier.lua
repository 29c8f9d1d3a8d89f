-- A dummy write. A replica that has it also has every write before it.
write('SET', KEYS[1], '', 'PX', 1000)
