-- Luanti's objects, items and vectors as the engine has them, and back.

local use = ...
local bodies = use("bodies")

local TICKS_A_SECOND = 20
local WORLD_EDGE = 30900
local MAX_SPEED = 200
local MAX_NEARBY = 256
-- Players are listed past that, up to this many in all, so that a reward reaches a whole crowd.
local MAX_NEARBY_WITH_PLAYERS = 1024
local MAX_NAME = 1024

local snapshot = {}

function snapshot.clamp(value, least, most)
	return math.max(least, math.min(most, value))
end

local function to_vector(list, scale, limit)
	local function axis(index)
		return snapshot.clamp(list[index] * scale, -limit, limit)
	end
	return vector.new(axis(1), axis(2), axis(3))
end

--- Luanti stops on a position outside the world, so this keeps it inside.
function snapshot.to_position(list)
	return to_vector(list, 1, WORLD_EDGE)
end

function snapshot.to_velocity(list)
	return to_vector(list, TICKS_A_SECOND, MAX_SPEED)
end

--- Moves an object so that its feet are at a position.
function snapshot.place(object, list)
	object:set_pos(vector.offset(snapshot.to_position(list), 0, -object:get_properties().collisionbox[2], 0))
end

--- A name without Luanti's escapes, or nil if that leaves nothing.
local function words(text)
	text = minetest.strip_colors(minetest.get_translated_string("en", (text or ""):sub(1, MAX_NAME)))
	return text ~= "" and text or nil
end

--- The keys of a set, in order.
function snapshot.sorted(set)
	local list = {}
	for key in pairs(set) do
		list[#list + 1] = key
	end
	table.sort(list)
	return list
end

--- The item tags of an item, as a set.
function snapshot.item_tags(definition)
	local tags = {}
	for group, rating in pairs(definition.groups or {}) do
		tags["group:" .. group] = rating ~= 0 or nil
	end
	return tags
end

function snapshot.item(stack)
	if not stack or stack:is_empty() then
		return nil
	end
	local definition = stack:get_definition()
	return {
		id = stack:get_name(),
		count = stack:get_count(),
		name = words(stack:get_meta():get_string("description")),
		metadata = stack:get_wear(),
		damageable = definition.type == "tool",
		tags = snapshot.sorted(snapshot.item_tags(definition)),
	}
end

--- What a body holds, with the game's name for it, which is for messages to show.
function snapshot.weapon(body)
	local stack = body and body.object:get_wielded_item()
	local item = snapshot.item(stack)
	local description = item and words(stack:get_definition().description)
	if description then
		item.components = { item_name = { text = description:match("[^\n]*") } }
	end
	return item
end

--- Stops with an error if the game has no such item.
function snapshot.to_stack(item)
	local stack = ItemStack({ name = item.id, count = math.min(item.count, 65535), wear = item.metadata })
	if not stack:is_known() then
		error("this game has no item " .. item.id, 0)
	end
	if item.name then
		stack:get_meta():set_string("description", item.name)
	end
	return stack
end

local function properties(body, box)
	local object = body.object
	local velocity = vector.divide(object:get_velocity() or vector.zero(), TICKS_A_SECOND)
	local found = {
		-- Each of Minecraft's armour points stops 4% of a blow.
		armor = math.max(0, (1 - bodies.exposure(body)) * 25),
		width = box[4] - box[1],
		height = box[5] - box[2],
		yaw = math.deg(body.is_player and object:get_look_horizontal() or object:get_yaw() or 0),
		velocity_x = velocity.x,
		velocity_y = velocity.y,
		velocity_z = velocity.z,
		on_fire = body.fire_ticks ~= nil,
	}
	for id, status in pairs(body.statuses) do
		found["status/" .. id], found["status_ticks/" .. id] = status.level, status.ticks
	end
	for name, value in pairs(body.saved.properties) do
		found[name] = value
	end
	found.max_health = nil
	return found
end

local function own_fields(body)
	local object = body.object
	local at, looks = object:get_pos(), object:get_properties()
	local entity = {
		id = body.saved.id,
		kind = body.kind,
		player = body.is_player,
		name = body.is_player and object:get_player_name() or words(looks.nametag),
		health = math.max(0, body.class.health(body)),
		max_health = looks.hp_max,
		position = { at.x, at.y + looks.collisionbox[2], at.z },
		tags = snapshot.sorted(body.saved.tags),
		properties = properties(body, looks.collisionbox),
	}
	if body.class.describe then
		body.class.describe(body, entity)
	end
	return entity
end

local function exists(body)
	return body ~= nil and body.object:get_pos() ~= nil
end

function snapshot.entity(body)
	if not exists(body) then
		-- An object that is being removed can no longer be asked anything.
		return body and { id = body.saved.id, kind = body.kind, tags = snapshot.sorted(body.saved.tags) }
	end
	local entity = own_fields(body)
	local ties = body.class.ties and body.class.ties(body) or {}
	ties.owner = ties.owner or bodies.by_id(body.saved.owner)
	ties.vehicle = bodies.of(body.object:get_attach())
	for relation, other in pairs(ties) do
		if exists(other) then
			entity.related = entity.related or {}
			entity.related[relation] = { own_fields(other) }
		end
	end
	return entity
end

--- The nearest other bodies within a radius.
function snapshot.nearby(body, radius)
	local centre, found = body.object:get_pos(), {}
	for _, object in ipairs(centre and minetest.get_objects_inside_radius(centre, radius) or {}) do
		if object ~= body.object and bodies.of(object) then
			found[#found + 1] = { body = bodies.of(object), distance = vector.distance(centre, object:get_pos()) }
		end
	end
	table.sort(found, function(a, b)
		return a.distance < b.distance
	end)
	local nearest = {}
	for index, one in ipairs(found) do
		if index <= MAX_NEARBY or (one.body.is_player and #nearest < MAX_NEARBY_WITH_PLAYERS) then
			nearest[#nearest + 1] = own_fields(one.body)
		end
	end
	return nearest
end

return snapshot
