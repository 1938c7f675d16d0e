-- Mobs Redo: what its mobs do not share with other frameworks'.

local use = ...
local bodies, combat, damage_types = use("bodies"), use("combat"), use("damage_types")
local mobs, arrivals = use("mobs"), use("arrivals")

local DAMAGE_TYPES = { fall = "minecraft:fall", suffocation = "minecraft:in_wall", light = "minecraft:on_fire" }
-- A mob with this many seconds to live never despawns.
local FOR_EVER, USUAL_LIFE = 20000, 180

local class = mobs.new_class()
local mobs_redo = { class = class }

class.knockback_speed = 3
class.ai = { "do_states", "do_jump", "follow_flop", "do_runaway_from", "do_stay_near" }

function mobs_redo.is_mob(definition)
	return definition._cmi_is_mob and definition.check_for_death and definition.item_drop
end

function class.write_health(body, health)
	mobs.class.write_health(body, health)
	-- The object's own hit points only make clients flash it. At 0 it would vanish with no drops.
	body.object:set_hp(math.max(1, combat.whole(health)))
end

function class.check_health(body)
	body.mob:check_for_death({ type = "unknown" })
end

--- Luanti has no friction, so a push would move it for ever.
function class.stand_still(body)
	body.mob:set_velocity(0)
end

--- Ends the turn that it was making.
function class.turn(body)
	body.mob.delay = 0
end

function class.make_sound(body, name)
	body.mob:mob_sound(body.mob.sounds[name])
end

function class.hit_of(body, amount, cause)
	cause = cause or {}
	if cause.type == "punch" then
		return combat.punch(body, cause.puncher, amount)
	end
	return { amount = amount, damage_type = DAMAGE_TYPES[cause.type] or damage_types.of_node(cause.node) }
end

function class.set(body, name, value)
	local mob = body.mob
	mobs.class.set(body, name, value)
	if name == "max_health" and mob.prop then
		-- Later versions cut health to their own copy of the properties, which is up to a second old.
		mob.prop.hp_max = mob.hp_max
	elseif name == "nametag" then
		mob._nametag = value
	elseif name == "persistent" then
		mob.lifetimer = value and FOR_EVER or math.min(mob.lifetimer, USUAL_LIFE)
		mob.static_save = value or nil
	end
end

function class.describe(body, entity)
	local mob = body.mob
	mobs.class.describe(body, entity)
	entity.properties.persistent = mob.tamed == true or mob.type == "npc" or mob.lifetimer >= FOR_EVER
end

function mobs_redo.wrap(definition)
	local check_for_death = definition.check_for_death
	function definition.check_for_death(self, cause)
		local killer = (bodies.of(self) or {}).killer
		if killer and killer:get_pos() and not (cause and cause.puncher == killer) then
			cause = { type = "punch", puncher = killer, hot = cause and cause.hot }
		end
		return check_for_death(self, cause)
	end
	mobs.wrap(definition)
	mobs.wrap_targets(definition, { "general_attack" })
end

-- Mobs Redo spawns wild mobs from block modifiers, whose labels end in "spawning".
minetest.register_on_mods_loaded(function()
	for _, modifiers in ipairs({ minetest.registered_abms, minetest.registered_lbms }) do
		for _, modifier in ipairs(modifiers) do
			if modifier.action and tostring(modifier.label):find(" spawning$") then
				modifier.action = arrivals.because("natural", modifier.action)
			end
		end
	end
end)

return mobs_redo
