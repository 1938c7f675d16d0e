-- What rules call the game's entities and items. That is the registered name, unless a game's own
-- files have given it Minecraft's.

local kinds, entities, ids, items = {}, {}, {}, {}

local names = {}

--- Several entities may be of one kind. The first is the one that rules summon.
function names.add_kind(kind, entity)
	kinds[entity], entities[kind] = kind, entities[kind] or entity
end

--- Several items may have one id. The first is the one that rules give.
function names.add_id(id, item)
	ids[item], items[id] = id, items[id] or item
end

function names.kind(entity)
	return kinds[entity] or entity
end

function names.entity(kind)
	return entities[kind] or kind
end

function names.id(item)
	return ids[item] or item
end

function names.item(id)
	return items[id] or id
end

--- The id of a node.
function names.block(node)
	return node == "air" and "minecraft:air" or names.id(node)
end

--- Stops with an error if the game has no such node.
function names.node(id)
	local name = id == "minecraft:air" and "air" or names.item(id)
	local definition = name ~= "ignore" and minetest.registered_nodes[name]
	return definition and definition.name or error("this game has no block " .. id, 0)
end

return names
