-- Runs Tussle's rules in Luanti. See docs/hosts/luanti.md.

local folder = minetest.get_modpath("tussle")

-- What other mods may use. It works, doing nothing, even if the engine cannot start.
tussle = {}
local listeners = {}

--- Calls `callback(name, data, entity, attacker)` for each custom event that a rule sends.
function tussle.register_on_custom(callback)
	table.insert(listeners, callback)
end

--- Sends a custom event to the rules: `tussle.send_custom(name, data, entity, attacker)`.
function tussle.send_custom() end

--- Replaces an entity with one of another name: `tussle.convert(object, name, reason)`. Returns the new
--- object, or nil if the game or a rule refuses, and the old one then stays.
function tussle.convert(object, name)
	local at, yaw, box = object:get_pos(), object:get_yaw(), object:get_properties().collisionbox
	local definition = assert(minetest.registered_entities[name], "there is no such entity")
	local new_box = (definition.initial_properties or {}).collisionbox or definition.collisionbox or box
	local new = minetest.add_entity(vector.offset(at, 0, box[2] - new_box[2], 0), name)
	if new and new:get_pos() then
		new:set_yaw(yaw)
		object:remove()
		return new
	end
end

-- The insecure environment and the library stay in locals, out of other mods' reach.
local insecure = minetest.request_insecure_environment()
local library, problem = loadfile(folder .. "/library.lua")()(insecure, folder .. "/")
if not library then
	minetest.log("error", "[tussle] Running without rules: " .. problem)
	return
end

local loaded = { library = library, listeners = listeners, storage = minetest.get_mod_storage() }

--- Loads one of this mod's files, once. Each file gets this function as its argument.
local function use(name)
	if loaded[name] == nil then
		loaded[name] = assert(loadfile(folder .. "/" .. name .. ".lua"))(use) or true
	end
	return loaded[name]
end

local PARTS = [[players entities effects particles statuses floating hud inventories gear game_rules commands
	goals stuns shots blocks shown_blocks sweeps]]
for name in PARTS:gmatch("%S+") do
	use(name)
end
if minetest.global_exists("mcl_damage") and minetest.global_exists("mcl_mobs") then
	use("mcl/init")
end
-- This is last, as it starts the engine once the others have seen every mod's definitions.
use("server")
