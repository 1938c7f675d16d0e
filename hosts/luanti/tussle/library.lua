-- The C library through LuaJIT's ffi. No pointer leaves this file.

local FILES = { Windows = "tussle_c.dll", OSX = "libtussle_c.dylib" }

--- Declares what the header declares, and returns its constants without their prefix.
local function declare(ffi, path)
	local file = assert(io.open(path, "rb"))
	local header = file:read("*a"):gsub("\r", "")
	file:close()
	local constants = {}
	for name, value in header:gmatch("#define TUSSLE_([%w_]+) (%-?%d+)") do
		constants[name] = tonumber(value)
	end
	ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))
	return constants
end

local function bind(ffi, c, constants)
	local library = { version = ffi.string(c.tussle_version()) }
	local out, handle = ffi.new("char *[1]"), ffi.new("uint64_t[1]")
	local worlds

	local function take(pointer)
		if pointer == nil then
			return nil
		end
		local text = ffi.string(pointer)
		c.tussle_string_free(pointer)
		return text
	end

	--- Whether a call went well, and its result or its error's message.
	local function finish(status)
		return status == constants.OK, take(out[0])
	end

	function library.open(folder, options)
		local status = c.tussle_worlds_open(folder, options, handle, out)
		worlds = handle[0]
		return finish(status)
	end

	--- The world's map. Otherwise nil, with a message if that is because of an error.
	function library.load_world(name)
		local _, problem = finish(c.tussle_worlds_load(worlds, name, handle, out))
		return handle[0] ~= 0 and handle[0] or nil, problem
	end

	function library.describe_world(name)
		return finish(c.tussle_worlds_describe(worlds, name, out))
	end

	function library.command(arguments)
		return finish(c.tussle_worlds_command(worlds, arguments, out))
	end

	function library.flush()
		return finish(c.tussle_worlds_flush(worlds, out))
	end

	function library.close()
		return finish(c.tussle_worlds_close(worlds, out))
	end

	function library.send(map, json)
		return finish(c.tussle_map_handle_json(map, json, #json, out))
	end

	function library.prune(map, ticks)
		return finish(c.tussle_map_prune(map, ticks, out))
	end

	function library.describe(map)
		return finish(c.tussle_map_describe(map, out))
	end

	function library.has_reloaded(map)
		return c.tussle_map_take_reload_result(map, nil) == constants.OK
	end

	local event, verdict = ffi.new("TussleEvent", { size = ffi.sizeof("TussleEvent") }), ffi.new("TussleVerdict")

	--- Moves the clock, and returns the outcome as JSON if there is anything in it.
	function library.tick(map)
		event.kind, event.subject, event.attacker = constants.EVENT_TICK, nil, nil
		local status = c.tussle_map_handle(map, event, verdict)
		return status == constants.OK, take(verdict.json)
	end

	local function kind_number(kind)
		return constants["EVENT_" .. kind:upper()]
	end

	function library.wants(map, kind)
		return c.tussle_map_wants(map, kind_number(kind))
	end

	local MAX_TAGS = 64
	local parties, tags = ffi.new("TussleEntity[2]"), ffi.new("TussleSymbol[2][" .. MAX_TAGS .. "]")
	local radius = ffi.new("double[1]")

	--- Fills in as much of a party as a subscription can ask about.
	local function party(index, body)
		if not body then
			return nil
		end
		local entity, count = parties[index], 0
		for tag in pairs(body.saved.tags) do
			if count < MAX_TAGS then
				tags[index][count] = c.tussle_symbol(tag)
			end
			count = count + 1
		end
		-- With too many tags to ask about, a kind of 0 makes the question fail.
		entity.kind = count <= MAX_TAGS and c.tussle_symbol(body.kind) or 0
		entity.tags, entity.tag_count = tags[index], math.min(count, MAX_TAGS)
		entity.flags = body.is_player and constants.ENTITY_PLAYER or 0
		return parties + index
	end

	--- The radius for `nearby`, or nil if no module wants the event. If in doubt, it is wanted.
	function library.interest(map, kind, subject, attacker)
		event.kind, event.subject, event.attacker = kind_number(kind), party(0, subject), party(1, attacker)
		local status = c.tussle_map_interest(map, event, radius)
		return status ~= constants.OK and 0 or radius[0] >= 0 and radius[0] or nil
	end

	local LEVELS = {
		[constants.LOG_DEBUG] = "info",
		[constants.LOG_INFO] = "action",
		[constants.LOG_WARN] = "warning",
		[constants.LOG_ERROR] = "error",
	}
	local level = ffi.new("uint32_t[1]")

	--- The next log line and Luanti's name for its level, or nil.
	function library.next_log()
		return take(c.tussle_log_poll(level)), LEVELS[level[0]]
	end

	--- Returns `add(effect, display)`, which gives the display that was evicted or 0, and
	--- `tick(show)`, which calls `show(display, position)` with no position for a text that is over.
	function library.floating_texts(cap)
		c.tussle_floating_open(cap, handle)
		local texts, frames, count = handle[0], ffi.new("TussleFrame[?]", cap), ffi.new("size_t[1]")
		local function add(effect, display)
			local motion = ffi.new("TussleMotion", effect)
			motion.size = ffi.sizeof(motion)
			c.tussle_floating_add(texts, motion, display, handle)
			return tonumber(handle[0])
		end
		local function tick(show)
			c.tussle_floating_tick(texts, frames, cap, count)
			for index = 0, tonumber(count[0]) - 1 do
				local frame = frames[index]
				local at = frame.position
				show(tonumber(frame.display), frame.gone == 0 and { at[0], at[1], at[2] } or nil)
			end
		end
		return add, tick
	end

	return library
end

--- Loads the library from a folder, or returns nil and what the server's owner should do.
return function(insecure, folder)
	if not insecure then
		return nil, "add `tussle` to `secure.trusted_mods` in minetest.conf, so that it can load its library"
	end
	local has_ffi, ffi = pcall(insecure.require, "ffi")
	if not has_ffi then
		return nil, "this server was built without LuaJIT, which Tussle needs"
	end
	local path = folder .. (FILES[ffi.os] or "libtussle_c.so")
	local ok, library = pcall(function()
		local c = ffi.load(path)
		return bind(ffi, c, declare(ffi, folder .. "tussle.h"))
	end)
	if not ok then
		return nil, ("cannot load the library for %s %s: %s"):format(ffi.os, ffi.arch, library)
	end
	return library
end
