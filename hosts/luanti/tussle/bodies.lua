-- The players and mobs that rules know of. A body is:
--   object, kind, is_player
--   born     the tick at which its age was 0
--   class    how the game keeps it: `health(body)` and `set_health(body, health)`, and perhaps
--              `has_fractions`, if the game's own amounts are not whole numbers
--              `set(body, name, value)` and `describe(body, entity)`, for attributes and properties of its own
--              `inflict`, `is_immune`, `reduce`, `has_totem` and `rescue`, which combat.lua calls
--              `scale_speed`, `give_status` and `ignite`, which statuses.lua calls
--              `adopt`, `store`, `ties`, `set_target`, `equip` and `drop_experience`
--              `flags`, and what goals.lua, walking.lua and attacks.lua call
--   statuses those that this mod keeps, by id: a `level` and the `ticks` left
--   saved    what the game stores with it: `version`, `id`, `tags` (a set), `properties`, and perhaps
--            a `name`, a `health`, an `age`, `flags`, `goals`, `enemies`, a `disguise`, a `vehicle` and what
--            allies.lua adds

local use = ...
local names = use("names")

local SAVED_VERSION = 1
local MAX_ORIGIN_HEIGHT = 4
local EYE_HEIGHT = 0.85

local bodies = {
	--- By id.
	all = {},
	--- The ticks since the server started.
	now = 0,
	--- By object.
	stunned = {},
}

-- By the object, by its Lua entity, and by its `tostring`, which is how Mobs Redo's arrows name their shooter.
local by_object = {}
local players = {}
local strangers = setmetatable({}, { __mode = "k" })

local function uuid(seed)
	return table.concat({ minetest.sha1(seed):match("^(........)(....)(....)(....)(............)") }, "-")
end

bodies.player_id = uuid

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
	return {
		object = object,
		entity = object:get_luaentity(),
		kind = is_player and "minecraft:player" or names.kind(object:get_luaentity().name),
		is_player = is_player,
		born = bodies.now - (tonumber(saved.age) or 0),
		class = class,
		saved = saved,
		statuses = {},
	}
end

--- The class of whatever keeps its health in the engine's own hit points. Those are whole, so they are
--- rounded up, and the body's `exact_health` counts for as long as it agrees with them.
bodies.plain = {}

function bodies.plain.health(body)
	local points = body.object:get_hp()
	return body.exact_health and math.ceil(body.exact_health) == points and body.exact_health or points
end

function bodies.plain.set_health(body, health)
	body.exact_health = health
	body.object:set_hp(math.ceil(health))
end

function bodies.plain.is_immune(body)
	return (body.object:get_armor_groups().immortal or 0) ~= 0
end

local function index(body, value)
	bodies.all[body.saved.id], by_object[tostring(body.object)] = value, value
	players[body] = body.is_player and value or nil
	by_object[body.object], by_object[body.entity or body.object] = value, value
end

local is_watching_shapes = false

--- The properties that a game may set, without those that looks.lua has forced.
local function unforced(body, properties)
	local others = {}
	for key, value in pairs(properties) do
		(body.forced[key] ~= nil and body.covered or others)[key] = value
	end
	return others
end

--- Luanti takes several times as long over `get_properties` as over a whole punch. So shapes are kept, and
--- every object's `set_properties` is made to forget them.
local function watch_shapes(methods)
	local set_properties = methods.set_properties
	function methods.set_properties(object, properties)
		local body = by_object[object]
		if body then
			body.shape, properties = nil, body.forced and unforced(body, properties) or properties
		end
		return set_properties(object, properties)
	end
	is_watching_shapes = true
end

--- Its `hp_max` and `collisionbox`, or nil if its object is being removed and was never asked.
function bodies.shape(body)
	if not body.shape then
		local looks = body.object:get_pos() and body.object:get_properties()
		body.shape = looks and { hp_max = looks.hp_max, collisionbox = looks.collisionbox }
	end
	return body.shape
end

function bodies.add(object, class, saved)
	if not is_watching_shapes then
		watch_shapes(getmetatable(object))
	end
	local body = new(object, class, saved)
	index(body, body)
	return body
end

function bodies.forget(body)
	index(body, nil)
end

function bodies.of(object)
	return by_object[object]
end

function bodies.by_id(id)
	return bodies.all[id]
end

--- The body of any object that still exists, even one that rules are not told about, such as an arrow.
function bodies.of_any(object)
	if by_object[object] then
		return by_object[object]
	elseif not object or not object:get_pos() or not (object:is_player() or object:get_luaentity()) then
		return nil
	end
	strangers[object] = strangers[object] or {}
	return new(object, bodies.plain, strangers[object])
end

function bodies.is_alive(body)
	return body.object:get_pos() ~= nil and body.class.health(body) > 0
end

function bodies.is_creative(body)
	return body.is_player and minetest.is_creative_enabled(body.object:get_player_name())
end

function bodies.feet(body)
	return vector.offset(body.object:get_pos(), 0, bodies.shape(body).collisionbox[2], 0)
end

function bodies.eyes(body)
	local box = bodies.shape(body).collisionbox
	return vector.offset(body.object:get_pos(), 0, box[2] + EYE_HEIGHT * (box[5] - box[2]), 0)
end

--- In degrees. Some mobs' models face sideways.
function bodies.yaw(body)
	local yaw = body.is_player and body.object:get_look_horizontal() or body.object:get_yaw() or 0
	return math.deg(yaw + (body.mob and body.mob.rotate or 0))
end

function bodies.target(body)
	if body.class.ties then
		return body.class.ties(body).target
	end
	return body.target
end

--- The bodies whose feet may be within a radius. Luanti searches by an object's origin, which is higher.
function bodies.around(position, radius)
	local found = {}
	for _, object in ipairs(minetest.get_objects_inside_radius(position, radius + MAX_ORIGIN_HEIGHT)) do
		found[#found + 1] = by_object[object]
	end
	return found
end

--- The players among those.
function bodies.players_around(position, radius)
	local found = {}
	for player in pairs(players) do
		local at = player.object:get_pos()
		found[#found + 1] = at and vector.distance(at, position) <= radius + MAX_ORIGIN_HEIGHT and player or nil
	end
	return found
end

--- Why a mob is going. It is `unloaded` only if it will come back with its id.
function bodies.reason_to_go(body, is_removal)
	return not is_removal and body.is_stored and body.object:get_properties().static_save and "unloaded" or "despawned"
end

--- The level of one of Minecraft's statuses, or 0.
function bodies.level(body, name)
	local status = body.statuses["minecraft:" .. name]
	return status and status.level or 0
end

--- The armour points that rules, and the items that they made, have given it.
function bodies.armor(body)
	return body.modified and body.modified.armor or body.saved.properties.armor or 0
end

--- The share of a blow that its armour lets through.
function bodies.exposure(body)
	local fleshy = body.object:get_armor_groups().fleshy or 0
	return fleshy > 0 and fleshy / 100 or 1
end

return bodies
