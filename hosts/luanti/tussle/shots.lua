-- Projectiles that mobs and players shoot. A game names the shooter only after it has added the projectile,
-- so the shot is reported just before the projectile's first step.

local use = ...
local rules, bodies, snapshot, combat = use("rules"), use("bodies"), use("snapshot"), use("combat")
local flags = use("flags")

-- For those that do not have the fields of Mobs Redo's arrows.
local NAMES = { "arrow", "bullet", "trident", "_entity$", "_flying$", "_bottle$", ":bottle$" }

local shots = {}

local is_new = setmetatable({}, { __mode = "k" })
local is_harmless = setmetatable({}, { __mode = "k" })

--- The body that shot a projectile, by the fields that the games and the usual bow mods give it.
function shots.shooter_of(projectile)
	local named = projectile._shooter or projectile._source_object or projectile._thrower or projectile._owner
		or projectile.shooter or projectile.shooter_name
	return bodies.of(type(named) == "string" and minetest.get_player_by_name(named) or named) or bodies.of(projectile.owner_id)
end

--- What is thrown is no tool.
local function bow_of(body)
	local stack = body.mob and body.mob.get_wielditem and body.mob:get_wielditem() or body.object:get_wielded_item()
	return stack:get_definition().type == "tool" and snapshot.item(stack) or nil
end

local function is_stopped(projectile)
	local shooter = shots.shooter_of(projectile)
	if not shooter then
		return false
	end
	is_harmless[projectile] = shooter.saved.flags and shooter.saved.flags.griefs == false or nil
	if combat.causes[projectile.object] then
		return false
	elseif bodies.stunned[shooter.object] then
		return true
	end
	local source = bodies.of_any(projectile.object)
	local verdict = rules.report({ event = "shoot" }, shooter, nil, { source = source, item = bow_of(shooter) })
	return verdict and verdict.cancelled
end

local function is_projectile(name, definition)
	if definition.hit_player or definition.hit_mob or definition.switch or definition._vl_projectile then
		return true
	end
	for _, pattern in ipairs(NAMES) do
		if name:find(pattern) then
			return true
		end
	end
end

local function wrap(definition)
	local activate, step = definition.on_activate, definition.on_step

	function definition.on_activate(self, staticdata, seconds_away)
		is_new[self] = (seconds_away or 0) == 0 or nil
		if activate then
			return activate(self, staticdata, seconds_away)
		end
	end

	function definition.on_step(self, ...)
		if is_new[self] then
			is_new[self] = nil
			if rules.guarded("report a shot", is_stopped, self) then
				return self.object:remove()
			end
		end
		if is_harmless[self] then
			return flags.without_griefing(step, self, ...)
		end
		return step(self, ...)
	end
end

minetest.register_on_mods_loaded(function()
	for name, definition in pairs(minetest.registered_entities) do
		if definition.on_step and not (definition._cmi_is_mob or definition.is_mob) and is_projectile(name, definition) then
			wrap(definition)
		end
	end
end)

return shots
