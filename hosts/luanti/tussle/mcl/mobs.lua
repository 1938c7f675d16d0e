-- The mobs of VoxeLibre, and of Mineclonia until 2025: what they do not share with Mobs Redo's.

local use = ...
local bodies, mobs, entities, arrivals = use("bodies"), use("mobs"), use("entities"), use("arrivals")
local deaths, reasons, modifiers = use("deaths"), use("mcl/reasons"), use("mcl/modifiers")
local statuses, equipment, with = use("mcl/statuses"), use("mcl/equipment"), use("with")

local SEARCHES = { "monster_attack", "npc_attack", "attack_players_and_npcs", "attack_monsters", "attack_specific" }

local class = mobs.new_class()
local framework = { class = class }

class.has_fractions, class.knockback_speed, class.flags = true, 8, use("mcl/flags")
class.ai = ([[do_states do_jump check_follow follow_player check_runaway_from check_herd check_smooth_rotation
	env_danger_movement_checks]]):split("%s", false, -1, true)
class.give_status, class.ignite, class.equip, class.absorb = statuses.give, statuses.ignite, equipment.equip, statuses.absorb
class.is_immune, class.reduce = statuses.resists_fire, modifiers.is_mineclonia and modifiers.reduce or nil

function framework.is_mob(definition)
	return definition.is_mob and definition.check_for_death and definition.do_attack
end

function class.hit_of(body, amount, cause)
	local reason = body.reason
	local is_punch = body.puncher and (not reason or reason.direct == body.puncher)
	if is_punch and not reason then
		-- Mods make a mob punch itself when a blast has no other source.
		reason = { type = body.puncher == body.object and "explosion" or "generic" }
		if body.puncher ~= body.object then
			mcl_damage.from_punch(reason, body.puncher)
		end
	end
	local hit = reasons.to_hit(body, amount, reason or { type = type(cause) == "string" and cause or nil })
	if is_punch then
		hit.exposure = bodies.exposure(body)
		hit.amount = amount / hit.exposure
	end
	return hit
end

--- Returns the object that killed a mob, if it is still there. The games drop experience only if a player
--- has hit the mob lately.
function class.credit_killer(body)
	local mob, killer = body.mob, body.killer and body.killer:get_pos() and body.killer or nil
	if killer and killer:is_player() then
		mob.xp_timestamp = minetest.get_us_time()
		mob.last_player_hit_time, mob.last_player_hit_name = minetest.get_gametime(), killer:get_player_name()
	end
	return killer
end

function class.check_health(body)
	local killer = class.credit_killer(body)
	body.mob:check_for_death(killer and "hit" or "unknown", { type = killer and "punch" or "unknown", puncher = killer })
end

function class.stand_still(body, seconds)
	body.object:set_velocity(vector.new(0, body.object:get_velocity().y, 0))
	mcl_burning.tick(body.object, seconds, body.mob)
end

--- Ends the turn that it was making.
function class.turn(body)
	body.mob._turn_to, body.mob.target_yaw, body.mob.delay = nil, nil, 0
end

--- A mob that has been told to sit ignores its own `set_velocity`.
function class.walk(body, speed)
	with(body.mob, "order", "", body.mob.set_velocity, body.mob, speed)
end

function class.make_sound(body, name)
	body.mob:mob_sound(name)
end

function class.after_strike(body, target)
	local dealt = body.mob.dealt_effect
	if dealt and (dealt.dur or 0) > 0 then
		mcl_potions.give_effect_by_level(dealt.name, target.object, dealt.level, dealt.dur)
	end
end

local throw_experience = mcl_experience.throw_xp

function mcl_experience.throw_xp(at, amount, ...)
	if not deaths.loot then
		return throw_experience(at, amount, ...)
	end
	deaths.loot.experience = (deaths.loot.experience or 0) + math.floor(amount)
	return {}
end

function class.drop_experience(at, amount)
	if amount > 0 then
		mcl_experience.throw_xp(at, amount)
	end
end

local SET = {}

--- Later VoxeLibre reads it from the definition.
function SET.max_health(mob)
	if mob.initial_properties and not modifiers.is_mineclonia then
		mob.initial_properties = table.copy(mob.initial_properties)
		mob.initial_properties.hp_max = mob.hp_max
	end
end

--- The games make a mob's armour groups again from this.
function SET.armor(mob)
	mob.armor = mob.object:get_armor_groups()
end

--- VoxeLibre would bring this name back after a hit.
function SET.nametag(mob)
	mob.nametag2 = nil
end

function SET.persistent(mob, value)
	mob.persistent, mob.can_despawn = value, not value
end

function class.set(body, name, value)
	mobs.class.set(body, name, value)
	if SET[name] then
		SET[name](body.mob, value)
	end
end

function class.describe(body, entity)
	local mob, properties, tags = body.mob, entity.properties, {}
	mobs.class.describe(body, entity)
	statuses.describe(body, properties)
	equipment.describe(body, entity)
	properties.persistent = not mob.can_despawn or not not (mob.persistent or mob.tamed or entity.name)
	tags[#tags + 1] = mob.harmed_by_heal and "minecraft:undead" or nil
	tags[#tags + 1] = type(mob.armor) == "table" and mob.armor.arthropod and "minecraft:arthropod" or nil
	properties.kind_tags = tags
end

local function wrap_death(definition)
	local check_for_death = definition.check_for_death
	-- Without this, earlier VoxeLibre drops nothing until the corpse goes.
	definition.on_die = definition.on_die or function() end

	function definition.check_for_death(self, ...)
		local was_alive, result = self.state ~= "die", check_for_death(self, ...)
		if was_alive and self.state == "die" and self.object:get_pos() then
			-- With it, that version would drop the experience again then.
			self.xp_min, self.xp_max = 0, 0
			-- A corpse that is saved with no health is loaded alive.
			self.object:set_properties({ static_save = false })
		end
		return result
	end
end

function framework.wrap(definition)
	wrap_death(definition)
	mobs.wrap(definition)
	mobs.wrap_targets(definition, SEARCHES)
	local punch, mount = definition.on_punch, definition.jock_to

	-- A hit that is cancelled does not begin VoxeLibre's invulnerability time.
	function definition.on_punch(self, ...)
		local body, last_hit = bodies.of(self), self.invul_timestamp
		-- A rule's `immunity_ticks` takes its place.
		if body and body.immunity_ticks and last_hit then
			self.invul_timestamp = 0
		end
		local result = punch(self, ...)
		if body and body.was_spared then
			self.invul_timestamp = last_hit
		end
		return result
	end

	function definition.jock_to(self, ...)
		if not arrivals.summoning then
			return mount(self, ...)
		end
	end
end

table.insert(entities.frameworks, framework)
-- Boats, paintings and the like.
table.insert_all(entities.ignored, { "^mcl_", "^vl_", "^mobs_mc:" })

return framework
