-- Changes to how one entity takes its steps. They are set on the entity and not on its definition, so the
-- others cost no more. A habit may have:
--   muted                    the names of the entity's methods that are to do nothing
--   before, after            `function(body, seconds)`, around each step of a mob that is alive and has AI
--   around(body, step, ...)  calls the step

local use = ...
local rules, bodies = use("rules"), use("bodies")

local habits = {}

local function nothing() end

local function run(body, name, seconds)
	for _, habit in pairs(body.habits) do
		if habit[name] and bodies.is_alive(body) and not body.saved.properties.no_ai then
			rules.guarded("run a mob's AI", habit[name], body, seconds)
		end
	end
end

local function step_of(body)
	local step = body.entity.on_step or nothing
	for _, habit in pairs(body.habits) do
		local inner = step
		step = habit.around and function(...)
			return habit.around(body, inner, ...)
		end or inner
	end
	return function(self, seconds, ...)
		run(body, "before", seconds)
		step(self, seconds, ...)
		run(body, "after", seconds)
	end
end

--- Gives an entity a habit in the place of the last of that name, or with nil takes it away.
function habits.set(body, name, habit)
	local entity = body.entity
	for key, own in pairs(body.replaced or {}) do
		entity[key] = own or nil
	end
	-- The old table may be in use, since a step can end a habit.
	local all = { [name] = habit }
	for key, other in pairs(body.habits or {}) do
		all[key] = key ~= name and other or all[key]
	end
	body.habits, body.replaced = all, {}
	local function replace(key, method)
		if body.replaced[key] == nil then
			body.replaced[key], entity[key] = rawget(entity, key) or false, method
		end
	end
	for _, kept in pairs(all) do
		for _, key in ipairs(kept.muted or {}) do
			if type(entity[key]) == "function" then
				replace(key, nothing)
			end
		end
	end
	if next(all) then
		replace("on_step", step_of(body))
	end
end

return habits
