-- The players and mobs that rules know of. A body is:
--   object, kind, is_player
--   class    how its health is kept: `health(body)`, `set_health(body, health)`, and optionally
--            `set(body, name, value)` for attributes and properties of its own, and `set_pace(body, factor)`
--   statuses by id: a `level` and the `ticks` left
--   saved    what the game stores with it: `version`, `id`, `tags` (a set), `properties`, and perhaps
--            a `name`, an `owner` and a `health`

local SAVED_VERSION = 1

local bodies = {
	--- By id.
	all = {},
}

local by_object = {}
local strangers = setmetatable({}, { __mode = "k" })

local function uuid(seed)
	return table.concat({ minetest.sha1(seed):match("^(........)(....)(....)(....)(............)") }, "-")
end

-- A counter would repeat itself after a crash.
local run = ("%d %d %s"):format(os.time(), minetest.get_us_time(), tostring({}))
local made = 0

local function new(object, class, saved)
	local is_player = object:is_player()
	made = made + 1
	saved = type(saved) == "table" and saved or {}
	saved.id = is_player and uuid(object:get_player_name()) or saved.id
	-- A mod that copies an entity copies its saved data too.
	if not saved.id or (bodies.all[saved.id] and not is_player) then
		saved.id = uuid(run .. made)
	end
	saved.version, saved.tags, saved.properties = SAVED_VERSION, saved.tags or {}, saved.properties or {}
	local kind = is_player and "minecraft:player" or object:get_luaentity().name
	return { object = object, kind = kind, is_player = is_player, class = class, saved = saved, statuses = {} }
end

--- The class of whatever keeps its health in the engine's own hit points.
bodies.plain = {
	health = function(body)
		return body.object:get_hp()
	end,
	set_health = function(body, health)
		body.object:set_hp(health)
	end,
}

function bodies.add(object, class, saved)
	local body = new(object, class, saved)
	bodies.all[body.saved.id], by_object[object] = body, body
	return body
end

function bodies.forget(body)
	bodies.all[body.saved.id], by_object[body.object] = nil, nil
end

function bodies.of(object)
	return by_object[object]
end

function bodies.by_id(id)
	return bodies.all[id]
end

--- The body of any object that still exists, even one that rules are not told about, such as an arrow.
function bodies.of_any(object)
	if not object or not object:get_pos() or not (object:is_player() or object:get_luaentity()) then
		return nil
	end
	if not by_object[object] and not strangers[object] then
		strangers[object] = {}
	end
	return by_object[object] or new(object, bodies.plain, strangers[object])
end

--- The players that an effect with this `to` is for.
function bodies.audience(to)
	if not to then
		return minetest.get_connected_players()
	end
	local body = bodies.all[to]
	return { body and body.is_player and body.object or nil }
end

--- Whether a mob will come back with its id when its part of the world is loaded again.
function bodies.lasts(body)
	return body.is_stored and body.object:get_properties().static_save
end

--- The level of one of Minecraft's statuses, or 0.
function bodies.level(body, name)
	local status = body.statuses["minecraft:" .. name]
	return status and status.level or 0
end

--- The share of a blow that its armour lets through.
function bodies.exposure(body)
	local fleshy = body.object:get_armor_groups().fleshy or 0
	return fleshy > 0 and fleshy / 100 or 1
end

return bodies
