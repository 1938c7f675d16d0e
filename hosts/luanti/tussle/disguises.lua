-- A mob that looks like another. Its saved `disguise` has the `kind`, and for a player's skin its `textures`.

local use = ...
local rules, bodies, names, looks = use("rules"), use("bodies"), use("names"), use("looks")

local PLAYER = "minecraft:player"
local LEAST_SHIFT = 0.05

local disguises = {
	--- How a player looks, as an entity's definition. A game with another model changes it.
	player = {
		visual = minetest.get_modpath("player_api") and "mesh" or "upright_sprite",
		mesh = "character.b3d",
		textures = minetest.get_modpath("player_api") and { "character.png" } or { "player.png", "player_back.png" },
		collisionbox = { 0, 0, 0, 0, 0, 0 },
		animation = { stand_start = 0, stand_end = 79, walk_start = 168, walk_end = 187, punch_start = 189, punch_end = 198 },
	},
}

local function definition_of(kind)
	return kind == PLAYER and disguises.player or minetest.registered_entities[names.entity(kind)]
end

local function size_of(definition)
	local size = looks.usual(definition, "visual_size") or { x = 1, y = 1 }
	return vector.new(size.x, size.y, size.z or size.x)
end

--- Its size is scaled and not replaced, so that a baby or a giant is still one.
local function rescale(body, from, to)
	local size = vector.combine(body.object:get_properties().visual_size, size_of(to), function(a, b)
		return a * b
	end)
	size = vector.combine(size, size_of(from), function(a, b)
		return a / math.max(b, 0.01)
	end)
	body.object:set_properties({ visual_size = size })
end

--- Models differ in how far their feet are below their origin. The box keeps its size, and moves to match.
local function stand_like(body, definition, is_in_place)
	local own = body.object:get_properties()
	local bottom = (looks.usual(definition, "collisionbox") or { 0, -0.5 })[2] * (body.mob and body.mob.child and 0.5 or 1)
	local shift = bottom - own.collisionbox[2]
	if math.abs(shift) < LEAST_SHIFT then
		return
	end
	for _, box in ipairs({ own.collisionbox, own.selectionbox }) do
		box[2], box[5] = box[2] + shift, box[5] + shift
	end
	body.object:set_properties({ collisionbox = own.collisionbox, selectionbox = own.selectionbox })
	if body.mob then
		body.mob.collisionbox = own.collisionbox
	end
	if not is_in_place then
		body.object:set_pos(vector.offset(body.object:get_pos(), 0, -shift, 0))
	end
end

local function wear(body, is_in_place)
	local saved, own = body.saved.disguise, minetest.registered_entities[body.entity.name]
	local worn = saved and definition_of(saved.kind)
	looks.force(body, "disguise", worn and {
		visual = looks.usual(worn, "visual") or "sprite",
		mesh = looks.usual(worn, "mesh"),
		textures = saved.textures or looks.usual_textures(worn),
	})
	rescale(body, body.worn or own, worn or own)
	stand_like(body, worn or own, is_in_place)
	body.worn = worn
	if body.mob then
		local yaw = math.rad(bodies.yaw(body))
		body.mob.animation, body.mob.rotate = table.copy((worn or own).animation or {}), (worn or own).rotate or 0
		body.mob.animation.current, body.mob._current_animation = nil, nil
		body.object:set_yaw(yaw - body.mob.rotate)
		body.mob:set_animation("stand")
	end
end

--- A mob that is loaded stands where its disguise stood, and a new body does not.
function disguises.restore(body, is_new)
	if body.saved.disguise then
		wear(body, not is_new)
	end
end

function rules.effects.disguise(effect, body)
	if effect.kind and not definition_of(effect.kind) then
		error("this game has no entity " .. effect.kind, 0)
	end
	local model = effect.kind == PLAYER and effect.skin and minetest.get_player_by_name(effect.skin)
	body.saved.disguise = effect.kind and { kind = effect.kind, textures = model and model:get_properties().textures or nil }
	wear(body)
end

return disguises
