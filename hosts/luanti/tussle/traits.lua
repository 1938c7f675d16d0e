-- What rules set on a body and the game must remember: tags, a name, attributes and properties.

local use = ...
local rules, snapshot, combat = use("rules"), use("snapshot"), use("combat")
local reserves = use("reserves")
local flags, enemies, goals, disguises, mounts = use("flags"), use("enemies"), use("goals"), use("disguises"), use("mounts")

local FLAGS = table.key_value_swap({ "baby", "glowing", "invulnerable", "no_ai", "no_hunger", "persistent", "silent" })
local ONLY_FOR_MOBS = table.key_value_swap({ "baby", "no_ai", "silent" })

local traits = {}

local APPLY = {}

function APPLY.max_health(object, value)
	object:set_properties({ hp_max = math.max(1, combat.whole(value)) })
end

function APPLY.armor(object, value)
	local groups = object:get_armor_groups()
	groups.fleshy = 100 - 4 * combat.whole(snapshot.clamp(value, 0, 20))
	object:set_armor_groups(groups)
end

function APPLY.glowing(object, value)
	object:set_properties({ glow = value and minetest.LIGHT_MAX or 0 })
end

function APPLY.persistent(object, value)
	if value and not object:is_player() then
		object:set_properties({ static_save = true })
	end
end

function APPLY.scale(object, value, before)
	local factor = snapshot.clamp(value, 1 / 16, 16) / snapshot.clamp(before or 1, 1 / 16, 16)
	object:set_properties({ visual_size = vector.multiply(object:get_properties().visual_size, factor) })
end

local function apply(body, name, value, before)
	if APPLY[name] then
		APPLY[name](body.object, value, before)
	end
	if body.class.set then
		body.class.set(body, name, value)
	end
end

local function show_name(body, name)
	body.object:set_properties({ nametag = name })
	apply(body, "nametag", name)
end

local function restore_ways(body, is_new)
	flags.restore(body)
	enemies.restore(body)
	goals.restore(body)
	disguises.restore(body, is_new)
end

--- Sets again what Luanti forgot while the body was away.
function traits.restore(body)
	for name, value in pairs(body.saved.properties) do
		pcall(apply, body, name, value)
	end
	if body.saved.name and body.object:get_properties().nametag == "" then
		show_name(body, body.saved.name)
	end
	rules.guarded("restore a mob", restore_ways, body)
	mounts.restore(body)
end

--- Gives a converted mob what Minecraft would: all but the old one's attributes.
function traits.inherit(body, old)
	local saved, name = body.saved, old.object:get_properties().nametag
	saved.tags, saved.name = table.copy(old.saved.tags), old.saved.name
	for _, key in ipairs({ "owner", "owner_kind", "owner_name", "side", "flags", "goals", "enemies", "spares", "disguise" }) do
		saved[key] = type(old.saved[key]) == "table" and table.copy(old.saved[key]) or old.saved[key]
	end
	for key, value in pairs(old.saved.properties) do
		if FLAGS[key] or key == "team" then
			saved.properties[key] = value
			apply(body, key, value)
		end
	end
	if name ~= "" then
		show_name(body, name)
	end
	rules.guarded("restore a mob", restore_ways, body, true)
end

--- An entity is asked for its data when it is saved. A player is not.
local function store(body)
	if body.class.store then
		body.class.store(body)
	end
end

--- Gives an attribute the value that a player's gear makes of its base, or with nil the base again.
function traits.modify(body, name, value, base)
	local before = (body.modified or {})[name]
	if value ~= before then
		apply(body, name, value or base, before or base)
		body.modified = body.modified or {}
		body.modified[name] = value
	end
end

local function set(body, name, value)
	local modified = body.modified or {}
	apply(body, name, value, modified[name] or body.saved.properties[name])
	modified[name] = nil
	body.saved.properties[name] = value
	store(body)
end

function rules.effects.set_attribute(effect, body)
	set(body, effect.attribute, effect.value)
end

function rules.effects.set_property(effect, body)
	local value = effect.value
	if flags.has(effect.property) then
		flags.change(body, effect.property, value)
		return store(body)
	elseif reserves[effect.property] then
		if not reserves[effect.property](body, math.max(0, (assert(tonumber(value), "it takes a number")))) then
			rules.cannot_take(body, "the property `" .. effect.property .. "`")
		end
		return
	elseif FLAGS[effect.property] then
		value = value ~= 0 and value ~= false
	end
	if value and ONLY_FOR_MOBS[effect.property] and not body.mob then
		rules.cannot_take(body, "the property `" .. effect.property .. "`")
	end
	set(body, effect.property, value)
end

function rules.effects.set_name(effect, body)
	body.saved.name = effect.text
	show_name(body, effect.text or "")
end

function rules.effects.add_tag(effect, body)
	body.saved.tags[effect.tag] = true
	store(body)
end

function rules.effects.remove_tag(effect, body)
	body.saved.tags[effect.tag] = nil
	store(body)
end

return traits
