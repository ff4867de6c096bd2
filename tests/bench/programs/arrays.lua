local LIMIT, COUNT = 2000000, 4000
local composite = {}
for i = 1, LIMIT do composite[i] = false end

local primes = 0
for i = 2, LIMIT - 1 do
  if not composite[i] then
    primes = primes + 1
    for j = 2 * i, LIMIT - 1, i do composite[j] = true end
  end
end

local a = {}
for i = 1, COUNT do a[i] = (i - 1) * 7919 % 10007 end
for i = 2, COUNT do
  local moving, j = a[i], i
  while j > 1 and a[j - 1] > moving do
    a[j] = a[j - 1]
    j = j - 1
  end
  a[j] = moving
end
print(primes .. " " .. a[COUNT // 2 + 1])
