-- A filter for pandoc. It points the manual's links at its web pages, and titles each page.

function Link(link)
  link.target = link.target:gsub("^([^:#]+)%.md", "%1.html")
  return link
end

function Pandoc(page)
  page.meta.pagetitle = pandoc.utils.stringify(page.blocks[1])
  return page
end
