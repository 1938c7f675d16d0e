-- Effects on bodies and on the world.

local use = ...
local library, rules, bodies, snapshot = use("library"), use("rules"), use("bodies"), use("snapshot")
local combat, listeners, names, damage_types = use("combat"), use("listeners"), use("names"), use("damage_types")

local BARE_HAND, KNOCKBACK_SECONDS = { full_punch_interval = 1, damage_groups = {} }, 0.25

local effects = rules.effects

--- What a game with its own ways replaces.
local game = {}

local function hurt(body, hit)
	hit.exposure = not damage_types.has(hit.damage_type, "bypasses_armor") and bodies.exposure(body) or 1
	combat.inflict(body, hit)
end

--- Pushes a player or a mob as the game's punches do. They do not push a plain entity.
local function knock_back(body, attacker, damage)
	local object, offset = body.object, vector.subtract(body.object:get_pos(), attacker.object:get_pos())
	local away, speed = vector.normalize(vector.new(offset.x, 0, offset.z)), 0
	if body.is_player then
		speed = minetest.calculate_knockback(object, attacker.object, 1, BARE_HAND, away, vector.length(offset), damage)
	elseif body.mob and body.mob.knock_back ~= false then
		speed, body.mob.pause_timer = body.class.knockback_speed, KNOCKBACK_SECONDS
	end
	speed = speed * (1 - snapshot.clamp(body.saved.properties.knockback_resistance or 0, 0, 1))
	if speed > 0 then
		object:add_velocity(vector.multiply(away, speed))
	end
end

function effects.damage(effect, target)
	local attacker, damage_type = bodies.by_id(effect.attacker), snapshot.namespaced(effect.damage_type)
	local before = target.class.health(target)
	hurt(target, { amount = effect.amount, stage = effect.stage, damage_type = damage_type, attacker = attacker })
	local is_blow = attacker and not effect.no_knockback and damage_types.is_blow(damage_type)
	if is_blow and attacker.object:get_pos() and bodies.is_alive(target) and target.class.health(target) < before then
		knock_back(target, attacker, effect.amount)
	end
end

function effects.heal(effect, target)
	combat.inflict(target, { amount = effect.amount, is_healing = true })
end

function effects.set_health(effect, target)
	if target.class.health(target) > 0 then
		target.class.set_health(target, snapshot.clamp(effect.health, 0, target.object:get_properties().hp_max))
	end
end

function effects.knockback(effect, target)
	target.object:add_velocity(snapshot.to_velocity(effect.velocity))
end

function effects.set_velocity(effect, target)
	-- A player's velocity can only be added to.
	target.object:add_velocity(vector.subtract(snapshot.to_velocity(effect.velocity), target.object:get_velocity()))
end

function effects.teleport(effect, target)
	snapshot.place(target.object, effect.position)
end

function effects.remove(_, target)
	target.object:remove()
end

--- Adds a projectile that is in flight, and returns it. The shooter is an object, or nil.
function game.shoot(name, at, velocity, shooter)
	local object = minetest.add_entity(at, name)
	local projectile = object and object:get_luaentity()
	if projectile then
		object:set_velocity(velocity)
		-- Mobs Redo's arrows vanish unless they are switched on.
		projectile.switch, projectile.owner_id = 1, shooter and tostring(shooter)
		return object
	end
end

--- A projectile may count on fields that only its own mod sets, and an error in it would stop the server.
function game.guard(projectile)
	for _, name in ipairs({ "on_step", "on_deactivate" }) do
		local callback = projectile[name]
		projectile[name] = callback and function(self, ...)
			local ok, problem = pcall(callback, self, ...)
			if not ok then
				rules.warn("A launched " .. self.name .. " failed", problem)
			end
			if not ok and name == "on_step" then
				self.object:remove()
			end
		end
	end
end

function effects.launch(effect)
	local name, shooter = names.entity(effect.kind), bodies.by_id(effect.shooter)
	if not minetest.registered_entities[name] then
		error("this game has no entity " .. effect.kind, 0)
	end
	local at, velocity = snapshot.to_position(effect.position), snapshot.to_velocity(effect.velocity)
	local object = game.shoot(name, at, velocity, shooter and shooter.object)
	if object and object:get_luaentity() then
		combat.causes[object] = effect.cause
		game.guard(object:get_luaentity())
	end
end

--- Breaks nodes, and hurts no one.
function game.blast(at, power)
	if minetest.global_exists("tnt") then
		tnt.boom(at, { radius = math.ceil(power * 0.75), damage_radius = 0 })
	end
end

function effects.explosion(effect)
	local at, power = snapshot.to_position(effect.position), math.max(0, effect.power)
	for _, body in ipairs(bodies.around(at, 2 * power)) do
		-- Another's death may have removed it.
		local amount = body.object:get_pos() and library.blast_damage(power, vector.distance(at, snapshot.feet(body.object)))
		if amount and amount > 0 then
			hurt(body, { amount = amount, damage_type = "minecraft:explosion", attacker = bodies.by_id(effect.attacker) })
		end
	end
	effects.particle({ position = effect.position, particle = "", count = math.ceil(16 * power), spread = power })
	if effect.breaks_blocks then
		game.blast(at, power, effect.fire)
	end
end

function effects.sound(effect)
	local listener = effect.to and effect.players[1]
	if listener or not effect.to then
		minetest.sound_play(effect.sound, {
			pos = snapshot.to_position(effect.position),
			gain = snapshot.clamp(effect.volume, 0, 10),
			pitch = snapshot.clamp(effect.pitch, 0.1, 10),
			to_player = listener and listener.object:get_player_name(),
		}, true)
	end
end

function effects.custom(effect)
	local entity, attacker = bodies.by_id(effect.entity), bodies.by_id(effect.attacker)
	for _, callback in ipairs(listeners) do
		local ok, problem = pcall(callback, effect.name, effect.data, entity and entity.object, attacker and attacker.object)
		if not ok then
			rules.warn("A mod failed on a custom event", problem)
		end
	end
end

function tussle.send_custom(name, data, entity, attacker)
	rules.report({ event = "custom", name = name, data = data }, bodies.of_any(entity), bodies.of_any(attacker))
end

return game
