-- The C library through LuaJIT's ffi. No pointer leaves this file and wire.lua.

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
	ffi.cdef("char *tussle_wire_call(uint8_t *buffer, size_t length);")
	return constants
end

local function bind(ffi, c, constants, wire)
	local library = { version = ffi.string(c.tussle_version()), nearby_mobs = constants.NEARBY_MOBS, pack_id = wire.pack_id }
	local out, handle = ffi.new("char *[1]"), ffi.new("uint64_t[1]")
	local worlds, map, head = 0, 0, nil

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

	function library.start(folder, options)
		local status = c.tussle_worlds_start(folder, options, handle, out)
		worlds = handle[0]
		return finish(status)
	end

	--- Its third result is whether the world now has another map.
	function library.load_world(name)
		local before, ok, problem = map, finish(c.tussle_worlds_load(worlds, name, handle, out))
		map, head = handle[0], wire.head(worlds, name)
		return ok, problem, map ~= before
	end

	function library.maps()
		return finish(c.tussle_worlds_maps(worlds, out))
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

	--- Reports an event in the world that was loaded.
	--- Returns the verdict, or else nil and what the report lacked: a `radius`, the `number` of some details
	--- and, unless those are the ones sent or a whole event's, the `details`. It may have `questions` too.
	function library.report(event, details, listed, is_operator)
		local rest, ints, doubles = wire.report(head, event, details, listed, is_operator)
		local text, status = take(rest), ints[0]
		if status < constants.OK then
			error(text, 0)
		elseif status == constants.NEEDS then
			local needs = text and minetest.parse_json(text) or { radius = doubles[1] }
			needs.number = ints[4]
			return nil, needs
		end
		return text and minetest.parse_json(text)
			or { cancelled = ints[2] ~= 0, amount = doubles[2], stage = ints[6] ~= 0 and "final" or "base" }
	end

	function library.next_task()
		local ok, task = finish(c.tussle_worlds_next_task(worlds, out))
		return ok and task or nil
	end

	function library.swept(map_id, found)
		return finish(c.tussle_worlds_swept(worlds, map_id, found, out))
	end

	function library.wants_items()
		return c.tussle_map_wants(map, constants.EVENT_ITEM)
	end

	function library.warn(trouble, detail)
		c.tussle_worlds_warn(worlds, trouble, detail)
	end

	function library.blast_damage(power, distance)
		return c.tussle_blast_damage(power, distance)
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

	return library
end

--- Loads the library from the mod's folder, or returns nil and what the server's owner should do.
return function(insecure, folder)
	if not insecure then
		return nil, "add `tussle` to `secure.trusted_mods` in minetest.conf, so that it can load its library"
	end
	local has_ffi, ffi = pcall(insecure.require, "ffi")
	if not has_ffi then
		return nil, "this server was built without LuaJIT, which Tussle needs"
	end
	local path = folder .. "lib/" .. (FILES[ffi.os] or "libtussle_c.so")
	local ok, library = pcall(function()
		local c = ffi.load(path)
		local constants = declare(ffi, folder .. "lib/tussle.h")
		local wire = loadfile(folder .. "wire.lua")(ffi, c, dofile(folder .. "wire_numbers.lua"), dofile(folder .. "json.lua"))
		return bind(ffi, c, constants, wire)
	end)
	if not ok then
		return nil, ("cannot load the library for %s %s: %s"):format(ffi.os, ffi.arch, library)
	end
	return library
end
