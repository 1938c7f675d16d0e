-- How the conformance suite reads a mob's flags: from the game's own fields, or by trying the thing.

local t = ...

local read = {}

local function own(object)
	local entity = object:get_luaentity()
	return entity, minetest.registered_entities[entity.name]
end

local function has_texture(object, pattern)
	return table.concat(object:get_properties().textures):find(pattern) ~= nil
end

function read.collides(object)
	return object:get_properties().collide_with_objects
end

function read.gravity(object)
	local from = object:get_pos()
	object:set_pos(vector.offset(from, 0, 3, 0))
	t.wait(10)
	return object:get_pos().y < from.y + 2.5
end

function read.name_visible(object)
	return object:get_properties().nametag_color.a > 0
end

function read.invisible(object)
	return table.concat(object:get_properties().textures):gsub("blank%.png", "") == ""
end

function read.age_locked(object)
	local mob = own(object)
	mob.child, mob.hornytimer = true, 1e6
	t.wait(22)
	local is_child = mob.child == true
	mob.child = false
	return is_child
end

function read.immunity_ticks(object)
	local mob, saw, ticks = own(object), t.saw, 0
	local health = mob.health
	local function lands()
		local before = mob.health
		mob.health = before - 1
		t.wait(1)
		return mob.health < before
	end
	t.saw = {}
	assert(lands())
	repeat
		ticks = ticks + 1
	until lands() or ticks == 100
	mob.health = health
	t.wait(3)
	t.saw = saw
	return ticks
end

function read.burns_in_sun(object)
	local mob = own(object)
	return mob.ignited_by_sunlight == true or (mob.light_damage or 0) > 0
end

function read.picks_up_items(object)
	local mob, definition = own(object)
	return not not mob.wears_armor and mob.check_item_pickup == definition.check_item_pickup
end

function read.teleports(object)
	local mob, from = own(object), object:get_pos()
	for _ = 1, mob.do_teleport and 20 or 0 do
		mob:do_teleport()
	end
	return not vector.equals(object:get_pos(), from)
end

--- Whether every node is free for it to change when it takes a step.
function read.griefs(object)
	local mob, is_free = own(object), true
	local methods = getmetatable(object)
	local get_pos = methods.get_pos
	function methods.get_pos(asked)
		is_free = is_free and not minetest.is_protected(vector.zero(), "")
		return get_pos(asked)
	end
	mob:on_step(0.05)
	methods.get_pos = get_pos
	return is_free
end

function read.charged(object)
	return has_texture(object, "_charge") or has_texture(object, "_overloaded")
end

function read.fuse_ticks(object)
	local mob = own(object)
	if not mob.update_swell then
		return mob.explosion_timer * 10
	end
	mob._swell_time, mob._swell_dir = 0, 1
	mob:on_step(0.05)
	return math.floor(1.5 / mob._swell_time + 0.5)
end

function read.saddled(object)
	return own(object).saddle == "yes" and has_texture(object, "saddle")
end

function read.angry(object)
	return has_texture(object, "angry")
end

--- A large slime's is 4.
function read.size(object)
	local _, definition = own(object)
	local usual = (definition.initial_properties or {}).collisionbox or definition.collisionbox or { [4] = 0.5 }
	return math.floor(4 * object:get_properties().collisionbox[4] / usual[4] + 0.5)
end

function read.small()
	return ""
end

read.marker = read.small

return read
