-- The mobs of Mineclonia since 2025, which have a new AI: rules that choose a target, and attributes
-- with modifiers.

local use = ...
local rules, bodies, mobs, enemies, with = use("rules"), use("bodies"), use("mobs"), use("enemies"), use("with")
local arrivals, snapshot, reasons, modifiers = use("arrivals"), use("snapshot"), use("mcl/reasons"), use("mcl/modifiers")
local earlier = use("mcl/mobs").class

local DIFFICULTIES = { [0] = "peaceful", "easy", "normal", "hard" }
-- The game's `movement_speed` for each unit of Minecraft's.
local SPEED = 20
local TOTEM = "mcl_totems:totem"
-- These are armed only by chance.
local UNARMED = table.key_value_swap({ "zombie", "husk", "drowned", "zombie_villager" })

local TICKS_BETWEEN_PATHS, WALKING_PACE = 10, 0.8

local class = setmetatable({ ai = { "run_ai" } }, { __index = earlier })
local framework = { class = class }

rules.difficulty = DIFFICULTIES[mcl_vars.difficulty]

function framework.is_mob(definition)
	return definition.is_mob and definition.check_for_death and definition.run_targeting_rules
end

local function undress(body)
	local mob = body.mob
	for slot in pairs(mob.armor_list or {}) do
		mob.armor_list[slot] = ""
	end
	if mob.armor_list then
		mob:set_armor_texture()
	end
	if UNARMED[body.kind:match("[^:]*$")] then
		mob:set_wielditem(ItemStack())
	end
end

function class.adopt(body, target, is_summoned)
	earlier.adopt(body, target)
	if is_summoned then
		undress(body)
	end
end

function class.set_target(body, target)
	body.target = target
	body.mob._active_target, body.mob._active_targeting_rule = target and target.object, nil
end

function class.ties(body)
	local ties = earlier.ties(body)
	ties.target = bodies.of(body.mob._active_target)
	return ties
end

function class.check_health(body)
	if body.health <= 0 then
		local killer = earlier.credit_killer(body)
		body.mob:check_for_death(reasons.of({ attacker = bodies.of(killer) }), 1)
	end
end

function class.stand_still(body, seconds)
	body.object:set_velocity(vector.zero())
	mcl_burning.tick(body.object, seconds, body.mob)
end

--- The attack that its own AI had begun.
function class.calm(body)
	body.mob.attack = nil
end

function class.turn(body, yaw)
	body.mob:set_yaw(yaw)
end

function class.go(body, to, pace, is_running)
	if bodies.now >= (body.next_path or 0) then
		body.next_path, pace = bodies.now + TICKS_BETWEEN_PATHS, pace * (is_running and 1 or WALKING_PACE)
		if not body.mob:gopath(to, pace) then
			body.mob:go_to_stupidly(to, pace)
		end
	end
end

function class.halt(body)
	body.mob:cancel_navigation()
	body.mob:halt_in_tracks()
end

function class.has_totem(body, hit)
	local held = { body.mob:get_wielditem():get_name(), body.mob:get_offhand_item():get_name() }
	return table.indexof(held, TOTEM) > 0 and not reasons.of(hit).flags.bypasses_totem
end

function class.rescue(body, hit, amount)
	return (modifiers.run("rescue", body.object, amount, reasons.of(hit)))
end

function class.equip(body, slot, stack)
	local mob = body.mob
	if slot == "mainhand" then
		mob:set_wielditem(stack)
		return mob:get_wielditem():get_name() == stack:get_name()
	elseif slot == "offhand" then
		mob:set_offhand_item(stack)
		return mob:get_offhand_item():get_name() == stack:get_name()
	end
	return earlier.equip(body, slot, stack)
end

function class.set(body, name, value)
	local mob = body.mob
	earlier.set(body, name, value)
	if name == "movement_speed" then
		mob:set_physics_factor_base("movement_speed", snapshot.clamp(value, 0, 5) * SPEED)
	elseif name == "follow_range" then
		local range = mob.view_range
		mob:set_physics_factor_base("view_range", range)
		mob:set_physics_factor_base("tracking_distance", range)
	elseif name == "baby" then
		mob.collisionbox = body.object:get_properties().collisionbox
	end
end

function class.describe(body, entity)
	local mob, properties = body.mob, entity.properties
	earlier.describe(body, entity)
	properties.movement_speed, properties.fall_distance = mob:stock_value("movement_speed") / SPEED, mob._fall_distance
	properties.follow_range = mob:stock_value("view_range")
	for slot, stack in pairs({ mainhand = mob:get_wielditem(), offhand = mob:get_offhand_item() }) do
		if not stack:is_empty() then
			entity.equipment = entity.equipment or {}
			entity.equipment[slot] = snapshot.item(stack)
		end
	end
end

local function wrap_targets(definition)
	local choose, is_valid = definition.run_targeting_rules, definition.is_valid_target
	local find = definition.objects_for_targeting

	--- A rule's choice holds for as long as the target lives and is in range.
	function definition.run_targeting_rules(self, seconds, at)
		choose(self, seconds, at)
		local body = bodies.of(self)
		local target = body and body.target and body.target.object
		local there = target and target:get_pos()
		if there and vector.distance(at, there) <= self.tracking_distance and self:should_continue_to_attack(target) then
			self._active_target = target
		elseif target then
			body.target = nil
		end
	end

	function definition.is_valid_target(self, object)
		local body = bodies.of(self)
		return not (body and enemies.refuses(body, object)) and is_valid(self, object)
	end

	function definition.objects_for_targeting(self, ...)
		local body, found = bodies.of(self), find(self, ...)
		return body and enemies.is_choosy(body) and enemies.among(body, found) or found
	end
end

--- A summoned mob is an adult, and brings no rider.
local function wrap_summons(definition)
	local activate = definition.mob_activate

	function definition.mob_activate(self, ...)
		if not arrivals.summoning then
			return activate(self, ...)
		end
		local add_entity = minetest.add_entity
		self._piglin_initialized, self._zombie_villager_initialized = true, true
		return with(minetest, "add_entity", function(at, name, data)
			return not (minetest.registered_entities[name] or {}).is_mob and add_entity(at, name, data) or nil
		end, activate, self, ...)
	end
end

function framework.wrap(definition)
	local check_for_death = definition.check_for_death
	-- The game goes by the damage that it dealt, which rules may have changed.
	function definition.check_for_death(self, reason, damage)
		local body = bodies.of(self)
		return check_for_death(self, reason, body and (body.health <= 0 and 1 or body.was_spared and 0) or damage)
	end
	mobs.wrap(definition)
	wrap_targets(definition)
	wrap_summons(definition)
end

table.insert(use("entities").frameworks, framework)
