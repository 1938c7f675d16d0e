-- Object properties that a rule has chosen and the game must not change back. A body has them as `forced`,
-- and the game's own values as `covered`. bodies.lua keeps the two apart.

local use = ...
local with = use("with")

-- Where two set one property, the later wins.
local LAYERS = { "angry", "charged", "disguise", "invisible", "name_visible", "collides" }
local MOST_TEXTURES = 8

local looks = {}

--- Replaces the properties that one of the layers forces. Nil is none.
function looks.force(body, layer, properties)
	local current, shown = body.object:get_properties(), body.covered or {}
	local forced, covered = {}, {}
	body.layers = body.layers or {}
	body.layers[layer] = properties
	for _, name in ipairs(LAYERS) do
		for key, value in pairs(body.layers[name] or {}) do
			forced[key] = type(value) == "table" and table.copy(value) or value
		end
	end
	-- A model may have more, and a mob's code may read any of them back.
	for index = 1, forced.textures and math.max(#current.textures, MOST_TEXTURES) or 0 do
		forced.textures[index] = forced.textures[index] or "blank.png"
	end
	for key, value in pairs(forced) do
		if shown[key] == nil then
			shown[key] = current[key]
		end
		covered[key], shown[key] = shown[key], value
	end
	body.forced, body.covered = next(forced) and forced or nil, covered
	with(body, "forced", nil, body.object.set_properties, body.object, shown)
end

--- A property of the entities of a definition, before any has been changed.
function looks.usual(definition, key)
	return (definition.initial_properties or {})[key] or definition[key]
end

--- A mob has a list of sets of textures to choose from.
function looks.usual_textures(definition)
	local list = definition.texture_list or looks.usual(definition, "textures") or {}
	return table.copy(type(list[1]) == "table" and list[1] or list)
end

return looks
