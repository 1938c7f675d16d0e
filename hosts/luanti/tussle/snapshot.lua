-- Luanti's objects, items and vectors as the engine has them, and back.

local use = ...
local library, bodies, names, details = use("library"), use("bodies"), use("names"), use("details")
local components, places = use("components"), use("places")

local TICKS_A_SECOND = 20
local WORLD_EDGE = 30900
local FOOTING = 0.002
local MAX_NAME = 1024
-- The core keeps no more.
local MAX_NEARBY = 2048

local snapshot = {
	--- The name of the world's folder.
	world = minetest.get_worldpath():gsub("[/\\]+$", ""):match("[^/\\]*$"),
}

function snapshot.clamp(value, least, most)
	return math.max(least, math.min(most, value))
end

--- A status or a damage type, which rules may give without its `minecraft:`.
function snapshot.namespaced(id)
	return id:find(":") and id or "minecraft:" .. id
end

--- Luanti stops on a position outside the world, so this keeps it inside.
function snapshot.to_position(list)
	return vector.apply(vector.new(unpack(list)), function(axis)
		return snapshot.clamp(axis, -WORLD_EDGE, WORLD_EDGE)
	end)
end

function snapshot.to_velocity(list)
	return vector.multiply(vector.new(unpack(list)), TICKS_A_SECOND)
end

function snapshot.feet(object)
	return vector.offset(object:get_pos(), 0, object:get_properties().collisionbox[2], 0)
end

--- Moves an object so that its feet are at a position.
function snapshot.place(object, list)
	object:set_pos(vector.offset(snapshot.to_position(list), 0, -object:get_properties().collisionbox[2], 0))
end

--- A text in English and without Luanti's escapes, or nil if that leaves nothing.
function snapshot.plain_text(text)
	text = (text or ""):sub(1, MAX_NAME)
	-- Luanti 5.6 translates nothing while mods load.
	text = (minetest.get_translated_string("en", text) or text):gsub("\27%b()", ""):gsub("\27.", "")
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

function snapshot.item(stack)
	if not stack or stack:is_empty() then
		return nil
	end
	local definition, meta, tags = stack:get_definition(), stack:get_meta(), {}
	for group, rating in pairs(definition.groups or {}) do
		tags["group:" .. group] = rating ~= 0 or nil
	end
	local tag = meta:get(components.TAG)
	if tag then
		tags[tag] = true
	end
	return {
		id = names.id(stack:get_name()),
		count = stack:get_count(),
		name = snapshot.plain_text(meta:get_string("description"):match("[^\n]*")),
		metadata = stack:get_wear(),
		damageable = definition.type == "tool",
		tags = snapshot.sorted(tags),
	}
end

--- What a body holds, with the game's name for it, which is for messages to show.
function snapshot.weapon(body, wanted)
	local stack = body and body.object:get_wielded_item()
	local item = snapshot.item(stack)
	local description = item and wanted.items == "whole" and snapshot.plain_text(stack:get_definition().description)
	if description then
		item.components = { item_name = { text = description:match("[^\n]*") } }
	end
	return item
end

--- Stops with an error if the game has no such item.
function snapshot.to_stack(item)
	local stack = ItemStack({ name = names.item(item.id), count = math.min(item.count, 65535), wear = item.metadata })
	if not stack:is_known() then
		error("this game has no item " .. item.id, 0)
	end
	if item.name then
		stack:get_meta():set_string("description", item.name)
	end
	components.write(stack, item)
	return stack
end

function snapshot.is_in_water(feet)
	return minetest.get_item_group(minetest.get_node(vector.offset(feet, 0, 0.25, 0)).name, "water") > 0
end

local function is_solid(feet, depth)
	local node = minetest.registered_nodes[minetest.get_node(vector.offset(feet, 0, -depth, 0)).name]
	return not node or node.walkable
end

local function velocity(axis)
	return function(body)
		return (body.object:get_velocity() or vector.zero())[axis] / TICKS_A_SECOND
	end
end

--- How to read what every body has, given the body, its feet and its box.
local PROPERTIES = { velocity_x = velocity("x"), velocity_y = velocity("y"), velocity_z = velocity("z") }

--- Each of Minecraft's armour points stops 4% of a blow.
function PROPERTIES.armor(body)
	return math.max(0, (1 - bodies.exposure(body)) * 25)
end

function PROPERTIES.width(_, _, box)
	return box[4] - box[1]
end

function PROPERTIES.height(_, _, box)
	return box[5] - box[2]
end

PROPERTIES.yaw = bodies.yaw

--- A mob is level, but for what a rule has set.
function PROPERTIES.pitch(body)
	return body.is_player and math.deg(body.object:get_look_vertical()) or body.pitch or 0
end

function PROPERTIES.stunned(body)
	return bodies.stunned[body.object] ~= nil
end

function PROPERTIES.age(body)
	return bodies.now - body.born
end

function PROPERTIES.world()
	return snapshot.world
end

function PROPERTIES.biome(_, feet)
	return places.biome(feet)
end

function PROPERTIES.on_fire(body)
	return body.fire_ticks ~= nil
end

function PROPERTIES.in_water(_, feet)
	return snapshot.is_in_water(feet)
end

--- The second depth is for a fence, which is higher than its node.
function PROPERTIES.on_ground(body, feet)
	return PROPERTIES.velocity_y(body) == 0 and (is_solid(feet, 0.05) or is_solid(feet, 0.55))
end

local NOTHING = {}

--- It may have more than was asked for.
local function properties(body, feet, wanted)
	local found, keys = {}, wanted.every_key and PROPERTIES or wanted.properties or NOTHING
	for name in pairs(keys) do
		if PROPERTIES[name] then
			found[name] = PROPERTIES[name](body, feet, bodies.shape(body).collisionbox)
		end
	end
	for id, status in pairs(body.statuses) do
		found["status/" .. id], found["status_ticks/" .. id] = status.level, status.ticks
	end
	for name, value in pairs(body.saved.properties) do
		found[name] = value
	end
	for name, value in pairs(body.modified or NOTHING) do
		found[name] = value
	end
	found.max_health = nil
	if not body.is_player and (wanted.every_key or keys.persistent) then
		found.persistent = body.object:get_properties().static_save
	end
	return found
end

--- Adds a body's name, properties and equipment, as far as they are wanted.
local function describe(body, entity, wanted, role)
	local object, has_keys = body.object, wanted.every_key or wanted.properties or wanted.slots
	if body.is_player then
		entity.name = object:get_player_name()
	-- In some games a mob with a name is persistent.
	elseif wanted.names or wanted.every_key or (wanted.properties or NOTHING).persistent then
		entity.name = snapshot.plain_text(object:get_properties().nametag)
	end
	if not has_keys then
		return
	end
	entity.properties = properties(body, vector.new(unpack(entity.position)), wanted)
	if body.is_player and (wanted.every_key or wanted.slots) then
		local held = role ~= "nearby" and snapshot.weapon(body, wanted) or snapshot.item(object:get_wielded_item())
		entity.equipment = { mainhand = held }
	end
	if body.class.describe then
		body.class.describe(body, entity)
	end
end

local function without_relations(body, wanted, role)
	local object, saved = body.object, body.saved
	body.packed_id = body.packed_id or library.pack_id(saved.id)
	local entity = { packed_id = body.packed_id, kind = body.kind, tags = next(saved.tags) and snapshot.sorted(saved.tags) }
	local shape = bodies.shape(body)
	-- An object that is being removed can no longer be asked anything.
	local at = wanted ~= details.OUTLINE and object:get_pos()
	if shape and (at or wanted == details.OUTLINE) then
		entity.health, entity.max_health = math.max(0, body.class.health(body) or 0), shape.hp_max
	end
	if at then
		-- Feet that stand on a node must not be in it by an error of arithmetic.
		local height = at.y + shape.collisionbox[2]
		local top = math.floor(height) + 0.5
		entity.position = { at.x, math.abs(height - top) < FOOTING and top or height, at.z }
		if wanted.of[role] then
			describe(body, entity, wanted, role)
		end
	end
	return entity
end

--- An owner who is offline or unloaded.
local function absent_owner(saved, tamer)
	if tamer then
		return { id = bodies.player_id(tamer), kind = "minecraft:player", name = tamer }
	end
	return saved.owner_kind and { id = saved.owner, kind = saved.owner_kind, name = saved.owner_name }
end

local function relations(body, wanted, role)
	local related = {}
	local function relate(relation, other)
		if other and (wanted.every_key or wanted.relations[relation]) and other.object:get_pos() then
			related[relation] = related[relation] or {}
			table.insert(related[relation], without_relations(other, wanted, role))
		end
	end
	local ties = body.class.ties and body.class.ties(body) or {}
	relate("target", bodies.target(body))
	relate("owner", bodies.by_id(ties.tamer and bodies.player_id(ties.tamer) or body.saved.owner))
	local absent = not related.owner and absent_owner(body.saved, ties.tamer)
	related.owner = absent and { absent } or related.owner
	relate("vehicle", bodies.of((body.object:get_attach())))
	for _, child in ipairs(body.object:get_children()) do
		relate("passenger", bodies.of(child))
	end
	return related
end

local function with_relations(body, wanted, role)
	local entity = without_relations(body, wanted, role)
	if wanted.of[role] and (wanted.every_key or wanted.relations) and entity.position then
		entity.related = relations(body, wanted, role)
	end
	return entity
end

--- A party to an event, with the details that are wanted of its role.
function snapshot.entity(body, wanted, role)
	return body and with_relations(body, wanted, role) or nil
end

--- Lists every player and, if they are wanted, the nearest mobs within a radius, but for those already seen.
local function list_around(listed, seen, centre, radius, wanted, finder)
	local others, distances, first = finder(centre, radius), {}, #listed
	for _, other in ipairs(others) do
		distances[other] = vector.distance(centre, other.object:get_pos())
	end
	table.sort(others, function(a, b)
		return distances[a] < distances[b]
	end)
	for _, other in ipairs(others) do
		local has_room = #listed < MAX_NEARBY and (other.is_player or #listed - first < library.nearby_mobs)
		if has_room and not seen[other] then
			listed[#listed + 1], seen[other] = with_relations(other, wanted, "nearby"), true
		end
	end
end

--- Those around the origin, or else around the body, and those at each place that a rule has asked about.
function snapshot.nearby(body, origin, radius, answers, wanted)
	local listed, seen = {}, body and not origin and { [body] = true } or {}
	local centre = origin and snapshot.to_position(origin) or body and body.object:get_pos()
	if centre and radius > 0 and wanted.nearby ~= "nobody" then
		list_around(listed, seen, centre, radius, wanted, wanted.nearby == "players" and bodies.players_around or bodies.around)
	end
	for _, answer in ipairs(answers or NOTHING) do
		if answer.about == "nearby" then
			list_around(listed, seen, snapshot.to_position(answer.position), answer.radius or 0, wanted, bodies.around)
		end
	end
	return listed
end

return snapshot
