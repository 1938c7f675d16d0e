-- Who summoned whom. A body's saved data has its summoner's id as `owner`, with `owner_kind` and
-- `owner_name` for when the summoner is away. All in one chain of summons have the same `side`.

local use = ...
local bodies = use("bodies")

local allies = {}

local function side_of(body)
	return body.saved.side or body.saved.owner or body.saved.id
end

local function set_owner(saved, owner)
	saved.owner, saved.owner_kind = owner.saved.id, owner.kind
	saved.owner_name = owner.is_player and owner.object:get_player_name() or nil
end

function allies.summoned_by(body, id)
	local owner = bodies.by_id(id)
	body.saved.owner = id
	if owner then
		set_owner(body.saved, owner)
		body.saved.side, owner.saved.side = side_of(owner), side_of(owner)
	end
end

--- Gives a converted mob's minions to its new body.
function allies.hand_over(old, new)
	for _, body in pairs(old.saved.side and bodies.all or {}) do
		if body.saved.owner == old.saved.id then
			set_owner(body.saved, new)
		end
	end
end

function allies.has_any(body)
	return body.saved.side ~= nil or body.saved.owner ~= nil
end

function allies.are(body, object)
	local other = bodies.of(object)
	return other ~= nil and other ~= body and side_of(other) == side_of(body)
end

return allies
