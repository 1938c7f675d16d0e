-- Entities. Luanti has no global hooks for them, so this wraps the callbacks of every definition.

local use = ...
local rules, bodies, combat, json = use("rules"), use("bodies"), use("combat"), use("json")
local arrivals, deaths, snapshot, clicks = use("arrivals"), use("deaths"), use("snapshot"), use("clicks")

-- Our data follows the entity's own as a Lua comment, which `minetest.deserialize` skips. So the
-- entity still loads if this mod is removed.
local MARK = "\n--tussle:"

local UNSUPPORTED = "[tussle] Rules will miss the hits and deaths of the mobs of %s: their mob framework is not supported. "
	.. "Mobs Redo's, VoxeLibre's and Mineclonia's are"

local entities = {
	--- Each has `is_mob(definition)`, `wrap(definition)` and a `class`.
	frameworks = { use("mobs_redo") },
	--- Patterns for the names of entities that never fight, unless they are a framework's mobs.
	ignored = { "^__builtin:", "^tussle:" },
}

-- Luanti may ask for an entity's data after it has deactivated it.
local departed = setmetatable({}, { __mode = "k" })

local function nothing() end

--- An entity's own data, and ours. Ours is last, and its own may hold any text that a player wrote.
local function split(data)
	local own, ours = data:match("^(.*)" .. MARK:gsub("%-", "%%-") .. "([%w+/=]+)$")
	local saved = ours and minetest.parse_json(minetest.decode_base64(ours) or "null")
	if type(saved) == "table" and type(saved.id) == "string" then
		return own, saved
	end
	return data, nil
end

--- Signs, seats, arrows and the like are entities too.
local function can_fight(object)
	local self = object:get_luaentity()
	return object:get_properties().pointable
		and (object:get_armor_groups().immortal or 0) == 0
		and not (self.hit_player or self.hit_mob or self._is_arrow or (self.switch and self.lifetime))
end

local function wrap_life(definition, class)
	local activate, deactivate = definition.on_activate or nothing, definition.on_deactivate or nothing
	local get_staticdata = definition.get_staticdata or nothing
	clicks.wrap(definition)

	function definition.on_activate(self, staticdata, seconds_away)
		local object, own, saved = self.object, split(staticdata or "")
		activate(self, own, seconds_away)
		-- Mineclonia marks a mob as `removed`, and removes it on the next step.
		local is_there = object:get_pos() and (class == bodies.plain or not self.removed)
		if is_there and (saved or class ~= bodies.plain or can_fight(object)) then
			arrivals.add(object, class, saved, saved ~= nil or (seconds_away or 0) > 0)
		end
	end

	function definition.get_staticdata(self)
		local body, own = bodies.of(self) or departed[self], get_staticdata(self) or ""
		if not body then
			return own
		end
		-- Luanti loads a plain entity at its definition's full health, whatever a rule made its maximum.
		local health = class == bodies.plain and body.saved.properties.max_health and class.health(body)
		body.saved.health = health and health > 0 and health or nil
		body.saved.age = bodies.now - body.born
		body.is_stored = own == "" or own:find("^return[ {]") ~= nil or own:find("^local ") ~= nil
		return body.is_stored and own .. MARK .. minetest.encode_base64(json.write(body.saved)) or own
	end

	function definition.on_deactivate(self, is_removal)
		local body = bodies.of(self)
		if body then
			deaths.finish(body)
			rules.report({ event = "remove", reason = bodies.reason_to_go(body, is_removal) }, body)
			bodies.forget(body)
			departed[self] = body
		end
		return deactivate(self, is_removal)
	end
end

local function wrap_combat(definition)
	local punch, die = definition.on_punch or nothing, definition.on_death or nothing

	function definition.on_punch(self, puncher, interval, capabilities, direction, damage)
		if bodies.stunned[puncher] then
			return true
		end
		-- An entity that returns true has dealt with the punch in its own way.
		local is_handled = punch(self, puncher, interval, capabilities, direction, damage)
		local body = bodies.of(self)
		if is_handled or not body or (damage or 0) <= 0 then
			return is_handled
		end
		local health = combat.resolve(body, combat.punch(body, puncher, damage))
		-- Left to the game when the rules change nothing.
		if health == math.max(0, self.object:get_hp() - damage) then
			body.exact_health = nil
			return false
		elseif health then
			bodies.plain.set_health(body, health)
		end
		return true
	end

	function definition.on_death(self, killer)
		local body = bodies.of(self)
		if body then
			deaths.report(body, { dropped = {} })
		end
		return die(self, body and body.killer or killer)
	end
end

local function is_ignored(name)
	for _, pattern in ipairs(entities.ignored) do
		if name:find(pattern) then
			return true
		end
	end
end

local function framework_of(definition)
	for _, framework in ipairs(entities.frameworks) do
		if framework.is_mob(definition) then
			return framework
		end
	end
end

--- By the fields that Creatura, mobkit and the kin of Mobs Redo give their mobs.
local function is_foreign_mob(definition)
	return definition._creatura_mob or definition.logic and definition.max_hp or definition._cmi_is_mob or definition.is_mob
end

minetest.register_on_mods_loaded(function()
	local foreign = {}
	for name, definition in pairs(minetest.registered_entities) do
		local framework = framework_of(definition)
		if framework then
			wrap_life(definition, framework.class)
			framework.wrap(definition)
		elseif is_foreign_mob(definition) or not is_ignored(name) then
			foreign[name:match("[^:]*")] = foreign[name:match("[^:]*")] or is_foreign_mob(definition) or nil
			wrap_life(definition, bodies.plain)
			wrap_combat(definition)
		end
	end
	if next(foreign) then
		minetest.log("warning", UNSUPPORTED:format(table.concat(snapshot.sorted(foreign), ", ")))
	end
end)

return entities
