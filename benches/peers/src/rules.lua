-- The three rules, for an event that is userdata, a table or bare scalars.
local function reduced(amount, armor, toughness, health, max_health, is_player)
  local points = math.min(math.max(armor - amount / (2 + toughness / 4), armor / 5), 20)
  local bonus = (not is_player and health < max_health / 2) and 1.5 or 1
  return amount * (1 - points / 25) * bonus
end

local counts = {}

local function counted(id, amount)
  local count = (counts[id] or 0) + 1
  counts[id] = count
  return amount + count % 4
end

local function message(name, amount)
  return string.format("§6%s§7 took §c%d", (name:gsub("§", "")), amount)
end

return {
  scalars = { hurt = reduced, stateful = counted, message = message },
  userdata = {
    hurt = function(hit, amount)
      hit:set_amount(reduced(amount, hit:armor(), hit:toughness(), hit:health(), hit:max_health(), hit:is_player()))
    end,
    stateful = function(hit, amount)
      hit:set_amount(counted(hit:id(), amount))
    end,
    message = function(hit, amount)
      hit:broadcast(message(hit:name(), amount))
    end,
  },
  tables = {
    hurt = function(hit)
      local victim = hit.victim
      return reduced(hit.amount, victim.armor, victim.toughness, victim.health, victim.max_health, victim.is_player)
    end,
    stateful = function(hit)
      return counted(hit.victim.id, hit.amount)
    end,
    message = function(hit)
      return message(hit.victim.name, hit.amount)
    end,
  },
}
