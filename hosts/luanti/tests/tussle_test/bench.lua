-- What a punch costs under a rule, against a callback that does the same. See docs/performance.md.

local t = ...

local MOBS, HEALTH, ROUNDS, PUNCHES = 64, 1000, 60, 2000
local TOOL, DIRECTION = { full_punch_interval = 1, damage_groups = { fleshy = 4 } }, vector.new(1, 0, 0)
local LOOKS = { hp_max = HEALTH, static_save = false }

local function by_hand(self, puncher, _, _, _, damage)
	local attacker, health = puncher:get_luaentity(), self.object:get_hp()
	if attacker and attacker.name == "tussle:by_hand" and health / HEALTH > 0.5 then
		self.object:set_hp(health - damage * 1.5)
		return true
	end
end

minetest.register_entity("tussle_test:ruled", { initial_properties = LOOKS })
-- The mod leaves entities with its own prefix alone.
minetest.register_entity(":tussle:by_hand", { initial_properties = LOOKS, on_punch = by_hand })

local function punches(kind)
	local mobs = {}
	for index = 1, MOBS do
		mobs[index] = minetest.add_entity(vector.new(4 + index % 8, 9, 4 + index / 8), kind)
	end
	return function()
		local began = os.clock()
		for index = 1, PUNCHES do
			local victim = mobs[index % MOBS + 1]
			victim:punch(mobs[(index + 1) % MOBS + 1], 1, TOOL, DIRECTION)
			t.equal(victim:get_hp(), HEALTH - 6)
			victim:set_hp(HEALTH)
		end
		return (os.clock() - began) / PUNCHES * 1e9
	end
end

t.case("a punch", function()
	local ruled, plain, ours, theirs = punches("tussle_test:ruled"), punches("tussle:by_hand"), math.huge, math.huge
	for _ = 1, ROUNDS do
		t.settle()
		ours, theirs = math.min(ours, ruled()), math.min(theirs, plain())
	end
	minetest.log("action", ("[test] %.0f ns, callback %.0f ns: %.2f times"):format(ours, theirs, ours / theirs))
end)
