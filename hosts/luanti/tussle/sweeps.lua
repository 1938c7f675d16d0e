-- Tells the core what is in the way of its scripted projectiles.

local use = ...
local library, json, rules, bodies = use("library"), use("json"), use("rules"), use("bodies")
local snapshot, places = use("snapshot"), use("places")

local FINDERS = { players = bodies.players_around, everyone = bodies.around }

--- Nil for one that is dead or gone.
local function outline(body)
	local feet = body and bodies.is_alive(body) and bodies.feet(body)
	if feet then
		local box = bodies.shape(body).collisionbox
		return { id = body.saved.id, position = { feet.x, feet.y, feet.z }, width = box[4] - box[1], height = box[5] - box[2] }
	end
end

local function sweep(asked, outlines)
	local to = snapshot.to_position(asked.to)
	local found = { is_loaded = places.definition(to) ~= nil, followed = outline(bodies.by_id(asked.follow)) }
	found.wall = asked.walls and places.wall(snapshot.to_position(asked.from), to) or nil
	for _, body in ipairs(FINDERS[asked.bodies] and FINDERS[asked.bodies](to, asked.reach) or {}) do
		if outlines[body] == nil then
			outlines[body] = not bodies.is_creative(body) and outline(body) or false
		end
		if outlines[body] then
			found.bodies = found.bodies or {}
			table.insert(found.bodies, outlines[body])
		end
	end
	return found
end

function rules.tasks.sweep(task)
	local found, outlines = {}, {}
	for index, asked in ipairs(task.sweeps) do
		found[index] = sweep(asked, outlines)
	end
	assert(library.swept(task.map, json.write(found)))
end
