-- Collides two gliders in many ways, and lays out one collision for each object that is left alone.
local g = golly()
if not g.empty() then g.addlayer() end
g.new("Two-glider collisions")
g.setrule("B3/S23")

local SPACING, COLUMNS = 48, 3
local glider = g.parse("bo$2bo$3o!", -8, -8)
local head_on = g.transform(glider, 0, 0, -1, 0, 0, -1)
local from_the_side = g.transform(glider, 0, 0, -1, 0, 0, 1)

local seen, placed = {}, 0
for _, other in ipairs {head_on, from_the_side} do
    for delay = 0, 19 do
        for lane = -4, 6 do
            local pair = g.join(glider, petri.rewind(g.transform(other, lane, 0), delay))
            local objects = petri.census(pair).objects
            local only = #objects == 1 and objects[1].count == 1 and objects[1]
            if only and not seen[only.apgcode] then
                seen[only.apgcode] = true
                print(("%-12s %s"):format(only.apgcode, only.name))
                g.putcells(pair, placed % COLUMNS * SPACING, placed // COLUMNS * SPACING)
                placed = placed + 1
                g.fit()
                g.update()
            end
        end
    end
end
g.show(("%d collisions, each of which leaves one object. Play to watch them."):format(placed))
