-- What is at a place in the world. Nothing here loads a part of it.

local WORLD_EDGE = 30900
-- Feet that stand on a node are at its very top, give or take an error of arithmetic.
local LIFT = 1 / 16
local GROUND_REACH, SKY_REACH = 16, 256

local places = {}

--- The position of the node that a place is in.
function places.node_at(at)
	return vector.new(math.floor(at.x + 0.5), math.floor(at.y + 0.5 + LIFT), math.floor(at.z + 0.5))
end

--- The definition of the node at a position, or nil if it is not loaded. An unknown node is solid.
function places.definition(position)
	local node = math.abs(position.y) <= WORLD_EDGE and minetest.get_node_or_nil(position)
	if node and node.name ~= "ignore" then
		return minetest.registered_nodes[node.name] or { name = node.name, walkable = true, liquidtype = "none" }
	end
end

--- The distance to the first node that stops an arrow, or nil.
function places.wall(from, to)
	-- This is much the quicker, and is true if there is only air.
	if minetest.line_of_sight(from, to) then
		return nil
	end
	for found in minetest.raycast(from, to, false, false) do
		if (places.definition(found.under) or {}).walkable then
			return vector.distance(from, found.intersection_point)
		end
	end
end

--- How far a node's top is above its centre.
local function top_of(definition)
	local shape = definition.collision_box or definition.drawtype == "nodebox" and definition.node_box
	local boxes, top = shape and shape.fixed, nil
	for _, box in ipairs(boxes and (type(boxes[1]) == "table" and boxes or { boxes }) or {}) do
		top = box[5] and math.max(top or box[5], box[5]) or top
	end
	return top or 0.5
end

local function is_free(position)
	local definition = places.definition(position)
	return definition and not definition.walkable and definition.liquidtype == "none"
end

--- The nearest height at which a mob can stand, within a reach of the place, or nil.
function places.ground(at, reach)
	local feet = places.node_at(at)
	for step = 0, 2 * (reach or GROUND_REACH) do
		local there = vector.offset(feet, 0, step % 2 == 0 and step / 2 or -(step + 1) / 2, 0)
		local below = places.definition(vector.offset(there, 0, -1, 0))
		if below and below.walkable and is_free(there) and is_free(vector.offset(there, 0, 1, 0)) then
			return there.y - 1 + top_of(below)
		end
	end
end

--- Whether nothing solid is above a node. Beyond what is loaded, that is told by the sunlight.
function places.is_under_sky(position)
	local top = position
	for _ = 1, SKY_REACH do
		local above = vector.offset(top, 0, 1, 0)
		local definition = places.definition(above)
		if not definition then
			break
		elseif definition.walkable then
			return false
		end
		top = above
	end
	return minetest.get_natural_light(top, 0.5) == minetest.LIGHT_MAX + 1
end

function places.biome(at)
	local biome = minetest.get_biome_data(at)
	return biome and minetest.get_biome_name(biome.biome)
end

--- A game that has weather replaces this.
function places.weather()
	return "clear"
end

return places
