-- Each click adds a glider that will reach the clicked cell 60 generations from now.
local g = golly()
if not g.getrule():find("^B3/S23$") then g.exit("This script needs Conway's Life on the open plane.") end

local FLIGHT = 60
local glider = g.parse("bo$2bo$3o!", -2, -2)
g.show(("Click where a glider should be in %d generations. R turns it, and Enter ends."):format(FLIGHT))
while true do
    local event = g.getevent()
    local x, y = event:match("^click (%S+) (%S+) left")
    if x then
        g.putcells(petri.rewind(glider, FLIGHT), x, y)
        g.update()
    elseif event == "key r none" then
        glider = g.transform(glider, 0, 0, 0, -1, 1, 0)
    elseif event == "key return none" then
        break
    else
        g.doevent(event)
    end
end
g.show(("Run %d generations, and each glider is where you clicked."):format(FLIGHT))
