-- Nodes that are only shown. Luanti cannot send a client a false node, so an entity covers the real one.

local use = ...
local rules, bodies, snapshot = use("rules"), use("bodies"), use("snapshot")
local names, places = use("names"), use("places")

-- At two thirds, an item is drawn as large as a node.
local SIZE = 0.675
local MAX_SHOWN = 4096

-- By the hash of its position: its `object`, and the tick at which it `ends`.
local shown, count = {}, 0

minetest.register_entity("tussle:block", {
	initial_properties = {
		visual = "item",
		visual_size = vector.new(SIZE, SIZE, SIZE),
		physical = false,
		pointable = false,
		static_save = false,
	},
	on_activate = function(self, name)
		self.object:set_armor_groups({ immortal = 1 })
		-- Inside a solid node it would be lit by no light.
		local above = minetest.get_node_light(vector.offset(self.object:get_pos(), 0, 1, 0)) or 0
		self.object:set_properties({ wield_item = name, glow = math.max(above, minetest.registered_nodes[name].light_source) })
	end,
})

local function hide(key)
	if shown[key] then
		shown[key].object:remove()
		shown[key], count = nil, count - 1
	end
end

function rules.effects.show_block(effect)
	local position, name = places.node_at(snapshot.to_position(effect.position)), names.node(effect.block)
	local key = minetest.hash_node_position(position)
	hide(key)
	if minetest.registered_nodes[name].drawtype == "airlike" or not places.definition(position) then
		return
	end
	assert(count < MAX_SHOWN, ("at most %d are shown at once"):format(MAX_SHOWN))
	local object = minetest.add_entity(position, "tussle:block", name)
	if object then
		shown[key], count = { object = object, ends = bodies.now + effect.ticks }, count + 1
	end
end

local function hide_until(tick)
	for key, block in pairs(shown) do
		if block.ends <= tick then
			hide(key)
		end
	end
end

table.insert(rules.on_tick, function()
	hide_until(bodies.now)
end)

table.insert(rules.on_close, function()
	hide_until(math.huge)
end)
