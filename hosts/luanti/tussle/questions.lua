-- Answers the rules' questions about the world.

local use = ...
local places, snapshot, names = use("places"), use("snapshot"), use("names")

local DAY, SUNRISE = 24000, 6000

--- About the world as a whole, given the place.
local OF_WORLD = {}
--- About a place that is loaded, given it, its node's position and definition, and the question.
local OF_PLACE = {}

function OF_WORLD.time()
	return math.floor(minetest.get_timeofday() * DAY + 0.5 - SUNRISE) % DAY
end

function OF_WORLD.weather(at)
	return places.weather(at)
end

--- `rules.report` lists those who are there.
function OF_WORLD.nearby()
	return true
end

function OF_PLACE.block(_, _, definition)
	return names.block(definition.name)
end

function OF_PLACE.solid(_, _, definition)
	return not not definition.walkable
end

function OF_PLACE.light(_, position)
	return minetest.get_node_light(position)
end

function OF_PLACE.sky(_, position)
	return places.is_under_sky(position)
end

function OF_PLACE.ground(at)
	return places.ground(at)
end

function OF_PLACE.biome(at)
	return places.biome(at)
end

function OF_PLACE.is_clear(at, _, _, question)
	local to = snapshot.to_position(question.to)
	if places.definition(places.node_at(to)) then
		return not places.wall(at, to)
	end
end

local function value_of(question)
	local about, at = question.about, snapshot.to_position(question.position)
	if OF_WORLD[about] then
		return OF_WORLD[about](at)
	end
	local position = places.node_at(at)
	local definition = places.definition(position)
	if definition and OF_PLACE[about] then
		return OF_PLACE[about](at, position, definition, question)
	end
end

--- Gives each question its `value`, if that is known, and returns them.
return function(questions)
	for _, question in ipairs(questions) do
		question.value = value_of(question)
	end
	return questions
end
