-- Requiring this module makes it an error to use a global that no main chunk has assigned.
local declared, guard = {}, {}

-- Level 3 is the code that touched the global, above this function and the metamethod.
local function toucher()
    local frame = debug.getinfo(3)
    return frame and frame.what or "C"
end

function guard.__newindex(globals, name, value)
    if not declared[name] and toucher() == "Lua" then
        error(("the global '%s' is made inside a function"):format(name), 2)
    end
    declared[name] = true
    rawset(globals, name, value)
end

function guard.__index(_, name)
    if not declared[name] and toucher() ~= "C" then
        error(("the global '%s' has not been assigned"):format(name), 2)
    end
end

setmetatable(_G, guard)
