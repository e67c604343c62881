import itertools

for x in itertools.repeat(1, 2):
    sorted([x])
