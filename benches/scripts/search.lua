-- A search's inner loop: new, putcells, run(200) and getpop over 5,000 patterns of 5x5.
local g = golly()
local total = 0
for n = 1, 5000 do
    local bits, cells = n * 2654435761 & 0x1ffffff, {}
    for at = 0, 24 do
        if bits >> at & 1 == 1 then cells[#cells + 1] = at % 5 cells[#cells + 1] = at // 5 end
    end
    g.new("")
    g.putcells(cells)
    g.run(200)
    total = total + tonumber(g.getpop())
end
print(total)
