-- Right clicks, on a mob or with an item.

local use = ...
local rules, bodies, snapshot, with = use("rules"), use("bodies"), use("snapshot"), use("with")

local clicks = {
	--- Whether an item's callback is running. It may pass the click on to another item's.
	is_using = false,
}

local function player_of(object)
	local body = bodies.of(object)
	return body and body.is_player and body or nil
end

local function is_cancelled(event, subject, attacker)
	local verdict = rules.report(event, subject, attacker)
	return verdict and verdict.cancelled
end

--- Reports right clicks on the entities of a definition.
function clicks.wrap(definition)
	local click = definition.on_rightclick

	function definition.on_rightclick(self, clicker, ...)
		local body, player = bodies.of(self), player_of(clicker)
		local event = body and player and { event = "interact", item = snapshot.item(clicker:get_wielded_item()) }
		if not (event and is_cancelled(event, body, player)) and click then
			return click(self, clicker, ...)
		end
	end
end

local function wrap_item(definition, name)
	local callback = definition[name]

	-- Luanti's definitions ignore a plain assignment.
	rawset(definition, name, function(stack, user, pointed, ...)
		local player = not clicks.is_using and not (pointed and pointed.type == "object") and player_of(user)
		local item = player and snapshot.item(stack)
		if item and is_cancelled({ event = "use", item = item }, player) or not callback then
			return stack
		end
		return with(clicks, "is_using", true, callback, stack, user, pointed, ...)
	end)
end

minetest.register_on_mods_loaded(function()
	for name, definition in pairs(minetest.registered_items) do
		if name ~= "" then
			wrap_item(definition, "on_place")
			wrap_item(definition, "on_secondary_use")
		end
	end
end)

return clicks
