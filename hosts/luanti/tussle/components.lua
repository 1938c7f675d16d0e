-- What a stack keeps of an item's Minecraft components. It is all in the stack's metadata.

local MAX_DEPTH = 16
local COLORS = {
	black = "#000000",
	dark_blue = "#0000aa",
	dark_green = "#00aa00",
	dark_aqua = "#00aaaa",
	dark_red = "#aa0000",
	dark_purple = "#aa00aa",
	gold = "#ffaa00",
	gray = "#aaaaaa",
	dark_gray = "#555555",
	blue = "#5555ff",
	green = "#55ff55",
	aqua = "#55ffff",
	red = "#ff5555",
	light_purple = "#ff55ff",
	yellow = "#ffff55",
	white = "#ffffff",
}

local components = {
	TAG = "tussle:tag",
	NAME = "tussle:name",
	LORE = "tussle:lore",
	--- Each is called with a new stack and a function that gives a component by its name.
	writers = {},
}

--- A text component in Luanti's colours, on one line.
local function render(text, color, depth)
	if type(text) ~= "table" or depth > MAX_DEPTH then
		local words = type(text) == "string" and text:gsub("%c", " ") or ""
		return words ~= "" and minetest.get_color_escape_sequence(color) .. words or ""
	end
	color = type(text.color) == "string" and (COLORS[text.color] or text.color:match("^#%x%x%x%x%x%x$")) or color
	local parts = { render(text.text, color, depth + 1) }
	for _, part in ipairs(type(text.extra) == "table" and text.extra or text) do
		parts[#parts + 1] = render(part, color, depth + 1)
	end
	return table.concat(parts)
end

local function line(text, color)
	local rendered = render(text, color, 1)
	return rendered ~= "" and rendered .. minetest.get_color_escape_sequence(COLORS.white) or ""
end

local function write_texts(stack, get, plain_name)
	local meta, name, lines = stack:get_meta(), line(get("custom_name"), COLORS.white), {}
	for index, text in ipairs(get("lore", "table") or {}) do
		lines[index] = line(text, COLORS.light_purple)
	end
	meta:set_string(components.NAME, name)
	meta:set_string(components.LORE, table.concat(lines, "\n"))
	if name ~= "" or lines[1] then
		table.insert(lines, 1, name ~= "" and name or plain_name or stack:get_definition().description)
		meta:set_string("description", table.concat(lines, "\n"))
	end
end

--- A module may put anything in a component, so one of the wrong shape is left out.
function components.write(stack, item)
	local all = type(item.components) == "table" and item.components
	if not all then
		return
	end
	local function get(name, sort)
		local value = all["minecraft:" .. name] or all[name]
		return (not sort or type(value) == sort) and value or nil
	end
	local tag = (get("custom_data", "table") or {})[components.TAG]
	stack:get_meta():set_string(components.TAG, type(tag) == "string" and tag or "")
	write_texts(stack, get, item.name)
	for _, write in ipairs(components.writers) do
		write(stack, get)
	end
end

return components
