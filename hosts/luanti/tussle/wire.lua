-- Writes reports as the library reads them: see hosts/c/src/wire/reader.rs. An event is a table with the
-- fields that it has in JSON. A number that is not finite is 0, and broken UTF-8 is `?`.

local ffi, c, numbers, json = ...
local TAG = numbers.tags

local FIRST_BYTES, MAX_KEPT_BYTES = 4096, 4 * 1024 * 1024
-- The most that is written between two looks at the room, but for texts.
local SLACK = 128

-- The buffer need not be aligned for these.
local DOUBLE = ffi.typeof("struct __attribute__((packed)) { double it; } *")
local INT = ffi.typeof("struct __attribute__((packed)) { int32_t it; } *")
local LONG = ffi.typeof("struct __attribute__((packed)) { uint64_t it; } *")
local REPLY = ffi.typeof("struct { int64_t status; union { int64_t whole; double real; } numbers[4]; } *")
local BYTES = ffi.typeof("uint8_t[?]")

local size, at = FIRST_BYTES, 0
local buffer = BYTES(size)
local symbols = {}

local wire = {}

local function room(bytes)
	if at + bytes + SLACK > size then
		local larger = BYTES(2 * (at + bytes + SLACK))
		ffi.copy(larger, buffer, at)
		buffer, size = larger, 2 * (at + bytes + SLACK)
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
	ffi.cast(INT, buffer + at).it, at = value, at + 4
end

local function double(value)
	ffi.cast(DOUBLE, buffer + at).it, at = value - value == 0 and value or 0, at + 8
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
	if it.data ~= nil then
		tag(TAG.DATA)
		data(it.data)
	end
	if it.notes then
		values(it.notes)
	end
	tag(TAG.END)
end

--- Returns the status, the text if there is one, and the reply's numbers, which last until the next report.
function wire.report(worlds, world, it, details, listed, is_operator)
	if size > MAX_KEPT_BYTES then
		size, buffer = FIRST_BYTES, BYTES(FIRST_BYTES)
	end
	at = 0
	byte(numbers.report)
	ffi.cast(LONG, buffer + at).it, at = worlds, at + 8
	valid(world)
	double(listed)
	int(details)
	flag(is_operator)
	-- Luanti's games keep their own invulnerability time, and do not tell of it.
	flag(false)
	event(it)
	local rest = c.tussle_wire_call(buffer, at)
	local reply = ffi.cast(REPLY, buffer)
	return tonumber(reply.status), rest, reply.numbers
end

return wire
