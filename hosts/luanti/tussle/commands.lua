-- Chat commands: the operator's, the modules', and everyone else's, which a rule may cancel.

local use = ...
local rules, bodies = use("rules"), use("bodies")

minetest.register_chatcommand("tussle", {
	params = "status | reload | costs | record | stop",
	description = "Look after the combat rules",
	privs = { server = true },
	func = function(_, arguments)
		return true, rules.command(arguments)
	end,
})

--- Returns whether a rule cancelled it. A sender who is not in the game is the console.
local function send(sender, name, arguments)
	local outcome = rules.send("command", bodies.of(minetest.get_player_by_name(sender)), nil, function()
		return { name = name, args = arguments }
	end)
	return outcome ~= nil and outcome.cancelled
end

-- The names that modules ask for, and those of them that no other mod had.
local declared, registered = {}, {}

local function register(command)
	local permission = command.permission or ""
	if permission ~= "" and not minetest.registered_privileges[permission] then
		minetest.register_privilege(permission, { description = "Use /" .. command.name, give_to_singleplayer = false })
	end
	registered[command.name] = true
	minetest.register_chatcommand(command.name, {
		description = command.usage,
		func = function(sender, arguments)
			local privileges = minetest.get_player_privs(sender)
			if permission ~= "" and not (privileges[permission] or privileges.server) then
				return false, "You need the privilege " .. permission .. "."
			end
			send(sender, command.name, arguments)
			return true
		end,
	})
end

table.insert(rules.on_load, function(description)
	for name in pairs(registered) do
		minetest.unregister_chatcommand(name)
	end
	declared, registered = {}, {}
	for _, command in ipairs(description.commands) do
		declared[command.name] = true
		if not minetest.registered_chatcommands[command.name] then
			register(command)
		elseif not registered[command.name] then
			rules.warn(("Module `%s` cannot have /%s, which another mod has."):format(command.module, command.name))
		end
	end
end)

-- No rule may lock the operator out of `/tussle`, or see a password.
local PRIVATE = { tussle = true, setpassword = true }

minetest.register_on_chatcommand(function(sender, name, arguments)
	name = name:lower():gsub("^/+", "")
	-- A module's own command is sent only once its permission has been checked.
	return not (declared[name] or PRIVATE[name]) and send(sender, name, arguments)
end)

function rules.effects.console_command(effect)
	local name, arguments = effect.command:match("^(%S*)%s*(.*)$")
	local command = minetest.registered_chatcommands[name]
	if not command then
		error("this game has no command /" .. name, 0)
	end
	local ok, reply = command.func(minetest.settings:get("name") or "", arguments)
	if ok == false then
		error(("/%s: %s"):format(name, minetest.get_translated_string("en", reply or "failed")), 0)
	end
end
