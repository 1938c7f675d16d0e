-- What lasts for some ticks: statuses, fire and flinches. Where the game has none of its own, this
-- follows Minecraft. They end when a body dies, leaves or is unloaded.

local use = ...
local rules, bodies, snapshot, combat = use("rules"), use("bodies"), use("snapshot"), use("combat")

local MAX_STATUSES = 64
local TICKS_BETWEEN_BURNS, TICKS_BETWEEN_SWIRLS, FLINCH_TICKS = 20, 10, 6
local SWIRL_TEXTURE = use("textures").pixel("#a030e0")
local FLINCH_TEXTURE = "^[colorize:red:120"
-- A player's speed is divided by the old factor when it changes, so that is never 0.
local MIN_SPEED_FACTOR, MAX_SPEED_FACTOR = 0.001, 10

-- At level 1 each acts once in so many ticks, and each further level halves that.
local PERIODIC = {
	["minecraft:poison"] = { ticks = 25, damage_type = "minecraft:magic", least_health = 1 },
	["minecraft:wither"] = { ticks = 40, damage_type = "minecraft:wither" },
	["minecraft:regeneration"] = { ticks = 50, is_healing = true, reason = "magic_regen" },
}

local is_alive = bodies.is_alive

-- The bodies that have any of these.
local affected = {}

local function set_status(body, id, status)
	body.statuses[id] = status
	if body.class.scale_speed and (id == "minecraft:speed" or id == "minecraft:slowness") then
		local factor = (1 + 0.2 * bodies.level(body, "speed")) * (1 - 0.15 * bodies.level(body, "slowness"))
		body.class.scale_speed(body, snapshot.clamp(factor, MIN_SPEED_FACTOR, MAX_SPEED_FACTOR))
	end
end

function rules.effects.status(effect, body)
	local id = snapshot.namespaced(effect.status)
	local lasts = effect.level > 0 and effect.ticks > 0
	local give = body.class.give_status
	if give and give(body, id, lasts and effect.level or 0, effect.ticks, effect.hidden) then
		return
	elseif lasts and not body.statuses[id] and #snapshot.sorted(body.statuses) >= MAX_STATUSES then
		error(("a body has at most %d statuses"):format(MAX_STATUSES), 0)
	end
	set_status(body, id, lasts and { level = effect.level, ticks = effect.ticks, is_hidden = effect.hidden } or nil)
	affected[body] = true
end

function rules.effects.ignite(effect, body)
	if body.class.ignite then
		return body.class.ignite(body, effect.ticks)
	end
	body.fire_ticks, affected[body] = effect.ticks > 0 and effect.ticks or nil, true
end

function rules.effects.reaction(effect, body)
	if effect.reaction ~= "block" and not body.is_player then
		if not body.flinch_ticks then
			body.object:set_texture_mod(body.object:get_texture_mod() .. FLINCH_TEXTURE)
		end
		body.flinch_ticks, affected[body] = FLINCH_TICKS, true
	end
end

local function hurt_or_heal(body, status, sort)
	local period = math.max(1, math.floor(sort.ticks / 2 ^ (status.level - 1)))
	if status.ticks % period == 0 and body.class.health(body) > (sort.least_health or 0) then
		combat.inflict(body, { amount = 1, damage_type = sort.damage_type, is_healing = sort.is_healing, reason = sort.reason })
	end
end

local function show_swirl(body)
	local at = vector.offset(bodies.feet(body), math.random() - 0.5, math.random(), math.random() - 0.5)
	minetest.add_particle({ pos = at, velocity = vector.new(0, 1, 0), texture = SWIRL_TEXTURE, size = 0.7 })
end

local function tick_statuses(body)
	for id, status in pairs(body.statuses) do
		if not status.is_hidden and status.ticks % TICKS_BETWEEN_SWIRLS == 0 and is_alive(body) then
			show_swirl(body)
		end
		if PERIODIC[id] and is_alive(body) then
			hurt_or_heal(body, status, PERIODIC[id])
		end
		status.ticks = status.ticks - 1
		if status.ticks == 0 or not is_alive(body) then
			set_status(body, id, nil)
		end
	end
end

local function tick_fire(body)
	local at = is_alive(body) and body.object:get_pos()
	if not at or snapshot.is_in_water(snapshot.feet(body.object)) then
		body.fire_ticks = nil
		return
	end
	if body.fire_ticks % TICKS_BETWEEN_BURNS == 0 then
		local flame = minetest.registered_nodes["fire:basic_flame"] and "fire_basic_flame.png" or ""
		rules.effects.particle({ position = { at.x, at.y + 0.5, at.z }, particle = flame, count = 8, spread = 0.5 })
		combat.inflict(body, { amount = 1, damage_type = "minecraft:on_fire" })
	end
	body.fire_ticks = body.fire_ticks > 1 and body.fire_ticks - 1 or nil
end

local function tick_flinch(body)
	body.flinch_ticks = body.flinch_ticks > 1 and body.flinch_ticks - 1 or nil
	local texture = not body.flinch_ticks and body.object:get_texture_mod()
	if texture then
		body.object:set_texture_mod((texture:gsub(FLINCH_TEXTURE:gsub("%p", "%%%0"), "")))
	end
end

local function tick(body)
	tick_statuses(body)
	if body.fire_ticks then
		tick_fire(body)
	end
	if body.flinch_ticks then
		tick_flinch(body)
	end
	return next(body.statuses) or body.fire_ticks or body.flinch_ticks
end

table.insert(rules.on_tick, function()
	for body in pairs(affected) do
		if bodies.of(body.object) ~= body or not rules.guarded("apply a status", tick, body) then
			affected[body] = nil
		end
	end
end)
