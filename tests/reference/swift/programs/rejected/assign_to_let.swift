let limit = 10
limit = 11
