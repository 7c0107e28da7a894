-- This file adapts Lua's standard library, so that a script can share its process with the window.
local native = ...
local type, error, select, tostring = type, error, select, tostring
local concat = table.concat

-- Petri's errors are objects, and scripts expect strings.
local function described(problem)
    return type(problem) == "userdata" and native.describe(problem) or problem
end

-- Once a script has to end, no error stays caught.
local function caught(succeeded, ...)
    if succeeded then return succeeded, ... end
    if native.must_end() then error(native.abort, 0) end
    return succeeded, described((...))
end

local pcall, xpcall, resume = pcall, xpcall, coroutine.resume
function _G.pcall(...) return caught(pcall(...)) end
function coroutine.resume(...) return caught(resume(...)) end
function _G.xpcall(body, handler, ...)
    local function handle(problem)
        if native.must_end() then return problem end
        return handler(described(problem))
    end
    return caught(xpcall(body, handle, ...))
end

function os.exit(status)
    native.exit(status == false and 1 or math.tointeger(status) or 0)
end

-- Relative paths start from the script's folder. The process's working folder is never changed.
local function resolved(path)
    return type(path) == "string" and native.resolve(path) or path
end

for library, names in pairs {
    [_G] = {"dofile", "loadfile"},
    [io] = {"open", "lines", "input", "output"},
    [os] = {"remove"},
} do
    for _, name in ipairs(names) do
        local call = library[name]
        library[name] = function(path, ...) return call(resolved(path), ...) end
    end
end

local rename, execute, popen = os.rename, os.execute, io.popen
function os.rename(from, to) return rename(resolved(from), resolved(to)) end
function os.execute(command) return execute(command and native.in_folder(command)) end
function io.popen(command, mode) return popen(native.in_folder(command), mode) end

-- What is printed goes to the host.
function print(...)
    local words = {...}
    for at = 1, select("#", ...) do words[at] = tostring(words[at]) end
    native.print(concat(words, "\t") .. "\n")
end

local methods, output = getmetatable(io.stdout).__index, io.output
local write, flush = methods.write, methods.flush
local sinks = {[io.stdout] = native.print, [io.stderr] = native.complain}

function methods.write(file, ...)
    local sink = sinks[file]
    if not sink then return write(file, ...) end
    sink(concat({...}, "", 1, select("#", ...)))
    return file
end

function methods.flush(file)
    if sinks[file] then native.flush() end
    return flush(file)
end

function io.write(...) return output():write(...) end
function io.flush() return output():flush() end

table.insert(package.searchers, 1, native.explain_missing)
table.insert(package.searchers, native.find_own)

function golly()
    local copy = {}
    for name, call in pairs(native.golly) do copy[name] = call end
    return copy
end
