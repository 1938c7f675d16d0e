-- Deaths, and what they drop. The game's loot for a death is:
--   dropped     the objects that are its items
--   experience  what has been held back, in a game that has experience
--   message     the game's own announcement, which has been held back too

local use = ...
local rules, bodies, snapshot, with = use("rules"), use("bodies"), use("snapshot"), use("with")

local deaths = {
	--- The loot of the death that the game is carrying out.
	loot = nil,
}

--- The object that is this item already. A stack holds more than rules are told of, such as enchantments.
local function object_of(item, reported)
	for object, drop in pairs(item.components and {} or reported) do
		if drop.id == item.id and drop.count == item.count and drop.name == item.name then
			return object
		end
	end
end

--- `reported` has the item that each dropped object was reported as.
local function replace_drops(reported, items, at)
	for _, item in ipairs(items) do
		local kept = object_of(item, reported)
		if kept then
			reported[kept] = nil
		else
			rules.guarded("drop an item", rules.effects.drop_item, { item = item, position = { at.x, at.y, at.z } })
		end
	end
	for object in pairs(reported) do
		object:remove()
	end
end

--- Tells the rules of a death, once, and applies what they change.
function deaths.report(body, loot)
	if body.is_dead then
		return
	end
	local at, drops, reported = body.object:get_pos(), {}, {}
	local event = { event = "death", damage_type = "minecraft:generic", drops = drops, experience = loot.experience }
	body.is_dead, event.message = true, loot.message and { text = snapshot.plain_text(loot.message) }
	for _, object in ipairs(loot.dropped) do
		local entity = object:get_luaentity()
		reported[object] = entity and snapshot.item(ItemStack(entity.itemstring)) or nil
		drops[#drops + 1] = reported[object]
	end
	local verdict = rules.report(event, body) or {}
	local message = verdict.message or { text = loot.message }
	if message.text and message.plain ~= "" then
		minetest.chat_send_all(message.text)
	end
	if verdict.drops and at then
		replace_drops(reported, verdict.drops, at)
	end
	if body.class.drop_experience and at then
		body.class.drop_experience(at, verdict.experience or loot.experience or 0)
	end
end

--- Reports a death that `watch` is waiting on. The game may remove the mob before its code returns.
function deaths.finish(body)
	if body.loot and bodies.of(body.object) == body then
		with(deaths, "loot", nil, deaths.report, body, body.loot)
	end
end

--- Calls the game's code that kills a mob, and reports the death with whatever that code drops.
function deaths.watch(body, kill, ...)
	body.loot = { dropped = {} }
	local result = with(deaths, "loot", body.loot, kill, ...)
	deaths.finish(body)
	return result
end

minetest.register_on_mods_loaded(function()
	local item = minetest.registered_entities["__builtin:item"]
	local activate = item.on_activate
	function item.on_activate(self, ...)
		if deaths.loot then
			table.insert(deaths.loot.dropped, self.object)
		end
		return activate(self, ...)
	end
end)

return deaths
