-- Runs some of Catagolue's soups, counts what they become, and shows the soup with the rarest object.
local g = golly()
local count = math.tointeger(g.getstring("How many soups?", "200", "Soup census"))
if not count or count < 1 then g.exit("That is not a number of soups.") end

local found, by_code = {}, {}
for number = 1, count do
    g.show(("Soup %d of %d"):format(number, count))
    local id = "petri" .. number
    for _, object in ipairs(petri.census(petri.soup(id)).objects or {}) do
        local code = object.apgcode or object.kind
        if not by_code[code] then
            by_code[code] = {code = code, name = object.name or "", count = 0, soup = id}
            found[#found + 1] = by_code[code]
        end
        by_code[code].count = by_code[code].count + object.count
    end
end
if #found == 0 then g.exit("These soups left nothing to count.") end

table.sort(found, function(a, b)
    if a.count ~= b.count then return a.count > b.count end
    return a.code < b.code
end)
for _, object in ipairs(found) do
    print(("%7d  %-24s %s"):format(object.count, object.code, object.name))
end

local rarest = found[#found]
if not g.empty() then g.addlayer() end
g.new("Soup " .. rarest.soup)
g.putcells(petri.soup(rarest.soup))
g.fit()
g.show(("This soup makes %s. Play it to see."):format(rarest.name ~= "" and rarest.name or rarest.code))
