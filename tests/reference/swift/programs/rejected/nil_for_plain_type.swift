var count = 1
count = nil
