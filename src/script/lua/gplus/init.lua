-- This is Petri's own small gplus, for machines that have no Golly to take it from.
local g = golly()
local gplus = {
    identity = {1, 0, 0, 1},
    flip = {-1, 0, 0, -1},
    flip_x = {-1, 0, 0, 1},
    flip_y = {1, 0, 0, -1},
    swap_xy = {0, 1, 1, 0},
    swap_xy_flip = {0, -1, -1, 0},
    rcw = {0, -1, 1, 0},
    rccw = {0, 1, -1, 0},
    inside = 0, left_right = 0, clockwise = 0,
    outside = 1, top_bottom = 1, up_down = 1, anticlockwise = 1,
    draw = "Draw", pick = "Pick", select = "Select", move = "Move",
    zoomin = "Zoom In", zoomout = "Zoom Out",
}

function gplus.int(number)
    return number < 0 and math.ceil(number) or math.floor(number)
end

function gplus.round(number)
    return gplus.int(number + (number < 0 and -0.5 or 0.5))
end

local function extreme(choose, numbers)
    local best = numbers[1]
    for at = 2, #numbers do best = choose(best, numbers[at]) end
    return best
end

function gplus.min(numbers) return extreme(math.min, numbers) end
function gplus.max(numbers) return extreme(math.max, numbers) end

function gplus.equal(first, second)
    if #first ~= #second then return false end
    for at = 1, #first do
        if first[at] ~= second[at] then return false end
    end
    return true
end

function gplus.split(text, separator)
    separator = separator or " "
    local pieces, start = {}, 1
    while separator ~= "" do
        local first, last = text:find(separator, start, true)
        if not first then break end
        pieces[#pieces + 1] = text:sub(start, first - 1)
        start = last + 1
    end
    if start <= #text or #pieces == 0 then pieces[#pieces + 1] = text:sub(start) end
    return table.unpack(pieces)
end

function gplus.validint(text)
    return text:gsub(",", ""):find("^[+-]?%d+$") ~= nil
end

function gplus.trace(message)
    return debug.traceback(message, 2)
end

function gplus.getposint()
    local x, y = g.getpos()
    return tonumber(x), tonumber(y)
end

function gplus.setposint(x, y)
    g.setpos(("%d"):format(x), ("%d"):format(y))
end

function gplus.drawline(x, y, last_x, last_y, state)
    local across, down = math.abs(last_x - x), math.abs(last_y - y)
    local step_x, step_y = x < last_x and 1 or -1, y < last_y and 1 or -1
    local excess = across - down
    for _ = 0, math.max(across, down) do
        g.setcell(x, y, state or 1)
        local doubled = 2 * excess
        if doubled >= -down then excess, x = excess - down, x + step_x end
        if doubled <= across then excess, y = excess + across, y + step_y end
    end
end

function gplus.getedges(numbers)
    local x, y, width, height = table.unpack(numbers)
    return x, y, x + width - 1, y + height - 1
end

function gplus.rect(numbers)
    numbers = numbers or {}
    if #numbers == 0 then return {empty = true} end
    if #numbers ~= 4 then error("a rect needs no numbers, or x, y, width and height", 2) end
    local x, y, width, height = table.unpack(numbers)
    if width < 1 or height < 1 then error("a rect's width and height must be at least 1", 2) end
    local rect = {empty = false, x = x, y = y, wd = width, ht = height}
    rect.width, rect.height = width, height
    rect.left, rect.top, rect.right, rect.bottom = gplus.getedges(numbers)
    function rect.visible() return g.visrect({rect.x, rect.y, rect.wd, rect.ht}) end
    return rect
end

function gplus.getminbox(cells)
    cells = cells.array or cells
    local stride, xs, ys = #cells % 2 == 1 and 3 or 2, {}, {}
    for at = 1, #cells - stride + 1, stride do
        xs[#xs + 1], ys[#ys + 1] = cells[at], cells[at + 1]
    end
    if #xs == 0 then return gplus.rect({}) end
    local left, top = gplus.min(xs), gplus.min(ys)
    return gplus.rect({left, top, gplus.max(xs) - left + 1, gplus.max(ys) - top + 1})
end

-- The result does the first transformation and then the second.
function gplus.compose(first, second)
    local x, y, a = table.unpack(first)
    local dx, dy, b = table.unpack(second)
    return {
        b[1] * x + b[2] * y + dx,
        b[3] * x + b[4] * y + dy,
        {
            b[1] * a[1] + b[2] * a[3], b[1] * a[2] + b[2] * a[4],
            b[3] * a[1] + b[4] * a[3], b[3] * a[2] + b[4] * a[4],
        },
    }
end

-- This returns the six numbers that Golly's calls take for a transformation.
local function terms(x, y, matrix)
    matrix = matrix or gplus.identity
    return x or 0, y or 0, matrix[1], matrix[2], matrix[3], matrix[4]
end

local operators = {}

function operators.__add(first, second)
    return gplus.pattern(g.join(first.array, second.array))
end

function operators.__index(pattern, generations)
    if type(generations) ~= "number" then return nil end
    return gplus.pattern(generations == 0 and pattern or g.evolve(pattern.array, generations))
end

function gplus.pattern(source, x0, y0, matrix0)
    local pattern = {}
    if type(source) == "string" then
        pattern.array = g.parse(source, terms(x0, y0, matrix0))
    elseif source == nil or type(source) == "table" then
        local cells = source and (source.array or source) or {}
        pattern.array = table.move(cells, 1, #cells, 1, {})
    else
        error("a pattern is made from an array, a pattern or a string", 2)
    end

    function pattern.t(x, y, matrix)
        if type(x) == "table" then x, y, matrix = table.unpack(x) end
        return gplus.pattern(g.transform(pattern.array, terms(x, y, matrix)))
    end

    function pattern.put(x, y, matrix, mode)
        local dx, dy, axx, axy, ayx, ayy = terms(x, y, matrix)
        g.putcells(pattern.array, dx, dy, axx, axy, ayx, ayy, mode)
    end

    function pattern.display(title, x, y, matrix, mode)
        g.new(title or "untitled")
        pattern.put(x, y, matrix, mode)
        g.fit()
        g.setcursor(gplus.zoomin)
    end

    function pattern.save(path) g.store(pattern.array, path) end

    return setmetatable(pattern, operators)
end

return gplus
