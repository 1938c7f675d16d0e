-- Whom a mob attacks and spares. Its saved data may have the lists `enemies` and `spares`.

local use = ...
local rules, bodies, places = use("rules"), use("bodies"), use("places")
local allies, habits = use("allies"), use("habits")

local USUAL_RANGE, TICKS_BETWEEN_LOOKS = 16, 10

local enemies = {}

local function matches(word, other)
	if word == "players" or word == "mobs" then
		return other.is_player == (word == "players")
	elseif word == "monsters" then
		return other.mob ~= nil and other.mob.type == "monster"
	end
	return word == other.kind or word:sub(1, 1) == "#" and other.saved.tags[word:sub(2)] ~= nil
end

--- The place in a list of the first word that matches, or nil.
local function rank(words, other)
	for index, word in ipairs(words) do
		if matches(word, other) then
			return index
		end
	end
end

local function has(body, word)
	return table.indexof(body.saved.enemies, word) > 0
end

local function spares(body, other)
	return other == body or allies.are(body, other.object) or bodies.is_creative(other) or rank(body.saved.spares, other) ~= nil
end

--- Whether the game may not choose any target that it likes for this mob.
function enemies.is_choosy(body)
	return body.saved.enemies ~= nil or allies.has_any(body)
end

--- Whether the game may not choose this object as the mob's target.
function enemies.refuses(body, object)
	if not body.saved.enemies then
		return allies.are(body, object)
	end
	local other = bodies.of(object)
	return not has(body, "default") or other ~= nil and spares(body, other)
end

--- The objects that it may choose. A mob attacks the nearest that it finds, so an ally beside it would
--- hide every foe.
function enemies.among(body, objects)
	local others = {}
	for _, object in ipairs(objects) do
		others[#others + 1] = not enemies.refuses(body, object) and object or nil
	end
	return others
end

function enemies.range(body)
	return body.saved.properties.follow_range or math.max(body.mob and body.mob.view_range or 0, USUAL_RANGE)
end

--- Luanti's mobs often see only a few nodes, and would drop a target that is farther.
function enemies.widen_view(body)
	if body.mob then
		body.class.set(body, "follow_range", enemies.range(body))
	end
end

function enemies.can_see(body, other)
	return not places.wall(bodies.eyes(body), bodies.eyes(other))
end

function enemies.set_target(body, target)
	if body.class.set_target then
		body.class.set_target(body, target)
	else
		body.target = target
	end
end

--- Its target. One that is dead or out of range is dropped.
function enemies.target(body)
	local target = bodies.target(body)
	local is_valid = target and bodies.is_alive(target)
	if is_valid and vector.distance(bodies.feet(body), bodies.feet(target)) <= enemies.range(body) then
		return target
	elseif target then
		enemies.set_target(body, nil)
	end
end

local function pick(body)
	local feet, range, found = bodies.feet(body), enemies.range(body), {}
	for _, other in ipairs(bodies.around(feet, range)) do
		local place = bodies.is_alive(other) and rank(body.saved.enemies, other)
		local distance = place and not spares(body, other) and vector.distance(feet, bodies.feet(other))
		if distance and distance <= range then
			found[#found + 1] = { body = other, order = place * (range + 1) + distance }
		end
	end
	table.sort(found, function(a, b)
		return a.order < b.order
	end)
	for _, other in ipairs(found) do
		if enemies.can_see(body, other.body) then
			return other.body
		end
	end
end

local function choose(body, target)
	body.picked, body.ordered = target, nil
	enemies.set_target(body, target)
end

local HABIT = {}

function HABIT.before(body)
	local target, provoker = enemies.target(body), body.provoker
	local is_time = bodies.now >= (body.next_look or 0)
	body.provoker = nil
	if provoker and has(body, "attackers") and bodies.is_alive(provoker) and not spares(body, provoker) then
		return choose(body, provoker)
	elseif target and target ~= body.ordered then
		-- Some mobs set their target with no call that could be refused.
		if target ~= body.picked and enemies.refuses(body, target.object) or is_time and spares(body, target) then
			target = choose(body, nil)
		end
	end
	if is_time then
		body.next_look = bodies.now + TICKS_BETWEEN_LOOKS
		local picked = not target and not body.is_returning and pick(body)
		if picked then
			choose(body, picked)
		end
	end
end

function enemies.restore(body)
	if body.saved.enemies then
		body.remembers_hits, body.picked, body.next_look = true, nil, nil
		enemies.widen_view(body)
		habits.set(body, "enemies", HABIT)
	end
end

function rules.effects.set_enemies(effect, body)
	body.saved.enemies, body.saved.spares = effect.enemies, effect.spares
	enemies.restore(body)
end

function rules.effects.set_target(effect, body)
	if not body.is_player then
		body.ordered = bodies.by_id(effect.attack)
		enemies.set_target(body, body.ordered)
	end
end

return enemies
