-- 20,000 evolve calls: 4x4 patterns, 8 generations each.
local g = golly()
g.new("bench")
local total = 0
for n = 1, 20000 do
    local bits, cells = n * 40503 & 0xffff, {}
    for at = 0, 15 do
        if bits >> at & 1 == 1 then cells[#cells + 1] = at % 4 cells[#cells + 1] = at // 4 end
    end
    total = total + #g.evolve(cells, 8) // 2
end
print(total)
