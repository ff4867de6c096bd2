local function foo(a)
  local x = 0
  if a <= 1 then return end
  foo(a - 1)
  foo(a - 2)
end

local z = 30
foo(z)
