local function grow(depth)
  if depth == 0 then return {false, false} end
  return {grow(depth - 1), grow(depth - 1)}
end

local function fell(tree)
  if not tree[1] then return 1 end
  return 1 + fell(tree[1]) + fell(tree[2])
end

local total = 0
for _ = 1, 128 do total = total + fell(grow(12)) end
print(total)
