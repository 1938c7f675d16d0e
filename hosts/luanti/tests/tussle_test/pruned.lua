local t = ...

t.case("a mob that has not been seen for longer than the settings allow is forgotten", function()
	t.await(function()
		return t.customs.removed
	end)
end)
