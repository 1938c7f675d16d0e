-- Textures that need no file.

local textures = {}

--- One pixel of a colour.
function textures.pixel(color)
	return "blank.png^[resize:1x1^[noalpha^[colorize:" .. color .. ":255"
end

--- Dark lines that cut a bar of this size into the notches of a style such as `notched_10`, or nil.
function textures.notches(style, width, height)
	local count = tonumber((style or ""):match("^notched_(%d+)$"))
	if not count then
		return nil
	end
	local line = ("%s^[resize:%dx%d"):format(textures.pixel("black"), math.ceil(width / 182), height):gsub("[:^]", "\\%0")
	local parts = { ("[combine:%dx%d"):format(width, height) }
	for index = 1, count - 1 do
		parts[index + 1] = ("%d,0=%s"):format(width * index / count, line)
	end
	return table.concat(parts, ":")
end

return textures
