-- Writes reports as the library reads them: see hosts/c/src/wire/reader.rs. An event is a table with the
-- fields that it has in JSON. A number that is not finite is 0, and broken UTF-8 is `?`.

local ffi, c, numbers, json = ...
local TAG = numbers.tags

local FIRST_BYTES, MAX_KEPT_BYTES = 4096, 4 * 1024 * 1024
-- The most that is written between two looks at the room, but for texts.
local SLACK = 128

local size, at, buffer = 0, 0, nil
-- The buffer as numbers, from each of its first bytes on. A cast for each number would cost more than all the rest.
local doubles, ints = {}, {}
local symbols = {}

local wire = {}

local function allocate(bytes)
	local larger = ffi.new("uint8_t[?]", bytes)
	local its_doubles, its_ints = {}, {}
	for first = 0, 7 do
		its_doubles[first], its_ints[first] = ffi.cast("double *", larger + first), ffi.cast("int32_t *", larger + first)
	end
	if at > 0 then
		ffi.copy(larger, buffer, at)
	end
	buffer, size, doubles, ints = larger, bytes, its_doubles, its_ints
end

local function room(bytes)
	if at + bytes + SLACK > size then
		allocate(2 * (at + bytes + SLACK))
	end
end

local function byte(value)
	buffer[at], at = value, at + 1
end

local function tag(value)
	room(0)
	byte(value)
end

local function int(value)
	local first = at % 4
	ints[first][(at - first) / 4], at = value, at + 4
end

local function double(value)
	local first = at % 8
	doubles[first][(at - first) / 8], at = value - value == 0 and value or 0, at + 8
end

local function raw(bytes)
	room(#bytes)
	ffi.copy(buffer + at, bytes, #bytes)
	at = at + #bytes
end

local function valid(value)
	int(#value)
	raw(value)
end

local function text(value)
	valid(json.valid_text(value))
end

local function name(value)
	local symbol = symbols[value]
	if not symbol then
		symbol = value:find("%z") and 0 or c.tussle_symbol(json.valid_text(value))
		symbols[value] = symbol ~= 0 and symbol or nil
	end
	room(0)
	int(symbol)
	if symbol == 0 then
		text(value)
	end
end

local function optional(sort, write, value)
	if value then
		tag(sort)
		write(value)
	end
end

local function each(sort, write, list)
	for index = 1, list and #list or 0 do
		tag(sort)
		write(list[index])
	end
end

local function vector(list)
	double(list[1])
	double(list[2])
	double(list[3])
end

local function data(value)
	valid(json.write(value))
end

local function names(list)
	int(#list)
	for _, member in ipairs(list) do
		name(member)
	end
end

local function flag(value)
	byte(value and 1 or 0)
end

local SORTS = {
	number = { TAG.NUMBER, double },
	boolean = { TAG.FLAG, flag },
	string = { TAG.TEXT, text },
	table = { TAG.LIST, names },
}

local function values(all)
	for key, value in pairs(all) do
		local sort = SORTS[type(value)]
		if sort then
			tag(sort[1])
			name(key)
			sort[2](value)
		end
	end
end

local function item(it)
	name(it.id)
	int(it.count)
	optional(TAG.NAME, text, it.name)
	optional(TAG.DATA, data, it.components)
	optional(TAG.METADATA, int, it.metadata)
	if it.damageable then
		tag(TAG.DAMAGEABLE)
	end
	each(TAG.LABEL, name, it.tags)
	tag(TAG.END)
end

--- A UUID as the library reads it, which is worth keeping: each half, its last byte first.
function wire.pack_id(uuid)
	local bytes = uuid:gsub("-", ""):gsub("%x%x", function(pair)
		return string.char(tonumber(pair, 16))
	end)
	assert(#bytes == 16, "an id is not a UUID")
	return bytes:sub(1, 8):reverse() .. bytes:sub(9):reverse()
end

local function entity(it)
	tag(TAG.UUID)
	raw(it.packed_id or wire.pack_id(it.id))
	name(it.kind)
	if it.kind == "minecraft:player" then
		tag(TAG.PLAYER)
	end
	if it.health then
		tag(TAG.HEALTH)
		double(it.health)
		double(it.max_health)
	end
	optional(TAG.POSITION, vector, it.position)
	optional(TAG.NAME, text, it.name)
	each(TAG.LABEL, name, it.tags)
	if it.properties then
		values(it.properties)
	end
	if it.equipment then
		for slot, held in pairs(it.equipment) do
			tag(TAG.EQUIPMENT)
			name(slot)
			item(held)
		end
	end
	if it.related then
		for relation, others in pairs(it.related) do
			for _, other in ipairs(others) do
				tag(TAG.RELATED)
				name(relation)
				entity(other)
			end
		end
	end
	tag(TAG.END)
end

local function cause(it)
	-- It is unsigned.
	int(it.chain >= 2 ^ 31 and it.chain - 2 ^ 32 or it.chain)
	int(it.depth)
	text(it.label or "")
end

local function event(it)
	int(numbers.events[it.event])
	double(it.amount or 0)
	name(it.damage_type or "generic")
	name(it.difficulty or "normal")
	name(it.reason or "")
	if it.stage == "final" then
		tag(TAG.FINAL)
	end
	optional(TAG.SUBJECT, entity, it.entity)
	optional(TAG.ATTACKER, entity, it.attacker)
	optional(TAG.SOURCE, entity, it.source)
	each(TAG.NEARBY, entity, it.nearby)
	optional(TAG.ITEM, item, it.item)
	each(TAG.DROP, item, it.drops)
	optional(TAG.NAME, text, it.name)
	optional(TAG.MODULE, text, it.module)
	optional(TAG.ARGS, text, it.args)
	optional(TAG.MESSAGE, data, it.message)
	optional(TAG.EXPERIENCE, int, it.experience)
	optional(TAG.CAUSE, cause, it.cause)
	optional(TAG.ANSWERS, data, it.answers)
	if it.data ~= nil then
		tag(TAG.DATA)
		data(it.data)
	end
	if it.notes then
		values(it.notes)
	end
	tag(TAG.END)
end

--- What every report starts with.
function wire.head(worlds, world)
	local handle, length = ffi.new("uint64_t[1]", worlds), ffi.new("uint32_t[1]", #world)
	return string.char(numbers.report) .. ffi.string(handle, 8) .. ffi.string(length, 4) .. world
end

--- Returns the text if there is one, and the reply as ints and as doubles, which last until the next report.
function wire.report(head, it, details, listed, is_operator)
	at = 0
	if size == 0 or size > MAX_KEPT_BYTES then
		allocate(FIRST_BYTES)
	end
	raw(head)
	double(listed)
	int(details)
	flag(is_operator)
	-- Luanti's games keep their own invulnerability time, and do not tell of it.
	flag(false)
	event(it)
	return c.tussle_wire_call(buffer, at), ints[0], doubles[0]
end

return wire
