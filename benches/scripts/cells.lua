-- A million setcell and a million getcell calls.
local g = golly()
g.new("bench")
local live = 0
for y = 0, 999 do for x = 0, 999 do g.setcell(x, y, (x * x + y * 7) % 5 < 2 and 1 or 0) end end
for y = 0, 999 do for x = 0, 999 do live = live + g.getcell(x, y) end end
print(live, g.getpop())
