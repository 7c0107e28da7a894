-- This file keeps a script stoppable wherever its code runs. A script is stopped by a hook, but Lua
-- calls no hook in a finalizer, or while it handles the hook's own error. A new coroutine has its
-- hook on, so in those places the script's code is run in a new coroutine.
local native = ...
local type, error, pcall, xpcall, load = type, error, pcall, xpcall, load
local rawget, rawset, setmetatable, next, sort = rawget, rawset, setmetatable, next, table.sort
local create, resume, wrap = coroutine.create, coroutine.resume, coroutine.wrap

local function call_in_coroutine(call, argument)
    local _, result = resume(create(function() return call(argument) end))
    return result
end

-- An error handler runs in a coroutine only after a stop, because from there it cannot see the
-- stack to make a traceback.
function _G.xpcall(body, handler, ...)
    return xpcall(body, function(problem)
        if native.is_stopped() then return call_in_coroutine(handler, problem) end
        return handler(problem)
    end, ...)
end

-- Lua is never shown an object's own __gc, which it would run without the hook. Each such object
-- has a companion that lives exactly as long, and whose finalizer calls the object's in a
-- coroutine.
local companions = setmetatable({}, {__mode = "k"})
local finalizing, count = {}, 0

function finalizing.__gc(companion)
    local object = companion.object
    if not object then return end
    companion.object, companions[object] = nil, nil
    local metatable = native.metatable(object)
    local finalizer = metatable and rawget(metatable, "__gc")
    if finalizer and not native.must_end() then call_in_coroutine(finalizer, object) end
end

-- Neither the hook nor Petri's calls work while Lua closes, so the remaining finalizers are run
-- before then. As in Lua, the newest object goes first.
local function finalize_the_rest()
    local rest = {}
    for _, companion in next, companions do rest[#rest + 1] = companion end
    sort(rest, function(a, b) return a.number > b.number end)
    for at = 1, #rest do finalizing.__gc(rest[at]) end
    finalizing.__gc = nil
end

function _G.setmetatable(object, metatable)
    if type(metatable) ~= "table" or rawget(metatable, "__gc") == nil then
        return setmetatable(object, metatable)
    end
    local finalizer = rawget(metatable, "__gc")
    rawset(metatable, "__gc", nil)
    local is_set, problem = pcall(setmetatable, object, metatable)
    rawset(metatable, "__gc", finalizer)
    if not is_set then error(problem, 2) end
    if not companions[object] then
        count = count + 1
        companions[object] = setmetatable({object = object, number = count}, finalizing)
    end
    return object
end

-- Files have a finalizer too, which a script must not replace. So a script is shown a metatable
-- that has only the files' methods.
local of_files = getmetatable(io.stdout)
of_files.__metatable = {__index = of_files.__index, __name = of_files.__name}

-- A coroutine that the hook has ended would run its __close methods with the hook still off.
-- Catching the error inside it puts the hook back first.
local function passed_on(succeeded, ...)
    if succeeded then return ... end
    error((...), 0)
end

local function guarded(body)
    if type(body) ~= "function" then return body end
    return function(...) return passed_on(pcall(body, ...)) end
end

function coroutine.create(body) return create(guarded(body)) end
function coroutine.wrap(body) return wrap(guarded(body)) end

-- load catches the errors of a reader function, including the abort error, so that is raised again.
local function unless_ended(...)
    if native.must_end() then error(native.abort, 0) end
    return ...
end

function _G.load(...) return unless_ended(load(...)) end

return finalize_the_rest
