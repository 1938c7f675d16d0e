-- What the core has asked to have sent with each sort of event. Details are a table with their `number` and
--   of       whether those below are wanted of its `subject`, `attacker` and `source`, and of those `nearby`
--   every_key, or else the sets `properties`, `slots` and `relations`, each nil if it is empty
--   names, weapon
--   items    "plain", "named" or "whole"
--   nearby   "nobody", "players" or "everyone"

local MAX_KNOWN = 65536

local details = {
	WHOLE = {
		number = 0,
		of = { subject = true, attacker = true, source = true, nearby = true },
		every_key = true,
		names = true,
		weapon = true,
		items = "whole",
		nearby = "everyone",
	},
	--- It is enough for the core to say what it needs, and no rule sees it.
	OUTLINE = { number = -1, of = {}, items = "plain", nearby = "nobody" },
}

local by_number, count, by_event = {}, 0, {}

local function set_of(list)
	return list and list[1] and table.key_value_swap(list) or nil
end

--- What to send at first with a timer that has this number.
function details.numbered(number)
	return number == details.WHOLE.number and details.WHOLE or by_number[number] or details.OUTLINE
end

--- What to send at first with any other event.
function details.for_event(name)
	return by_event[name] or details.OUTLINE
end

--- The details that a reply asks for. Whole events are needed only now and then, so they are never sent unasked.
function details.learn(name, needs, sent)
	local asked = needs.details
	if needs.number == details.WHOLE.number then
		return details.WHOLE
	elseif not asked then
		return sent
	elseif count == MAX_KNOWN then
		by_number, count = {}, 0
	end
	asked.properties, asked.slots, asked.relations = set_of(asked.properties), set_of(asked.slots), set_of(asked.relations)
	by_number[asked.number], by_event[name], count = asked, asked, count + 1
	return asked
end

return details
