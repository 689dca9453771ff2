"""A naive solver for any rules, and random rules to try it on. It uses nothing from Clew."""

import json
from itertools import combinations


def groups_of(size, regions, units=(), cages=(), pairs=(), variants=()):
    """Every set of cells, as rows and columns from 1, whose digits differ."""
    places = [(row, col) for row in range(1, size + 1) for col in range(1, size + 1)]
    groups = [
        [place for place in places if place[axis] == at]
        for axis in (0, 1)
        for at in range(1, size + 1)
    ]
    groups += (
        [place for place, at in zip(places, regions, strict=True) if at == region]
        for region in set(regions)
    )
    groups += [*units, *pairs, *(cells for _, cells in cages)]
    if "x" in variants:
        groups.append([(row, col) for row, col in places if row == col])
        groups.append([(row, col) for row, col in places if row + col == size + 1])
    if "windoku" in variants:
        bands = {4: [(2, 3)], 9: [(2, 3, 4), (6, 7, 8)]}[size]
        groups += ([(row, col) for row in rows for col in cols] for rows in bands for cols in bands)
    if "anti-knight" in variants:
        groups += (
            pair
            for pair in combinations(places, 2)
            if abs((pair[0][0] - pair[1][0]) * (pair[0][1] - pair[1][1])) == 2
        )
    return groups


def is_solution(digits, size, **rules):
    def at(cells):
        return [digits[(row - 1) * size + col - 1] for row, col in cells]

    is_full = set(digits) <= set(range(1, size + 1))
    all_differ = all(len(set(at(group))) == len(group) for group in groups_of(size, **rules))
    sums = all(total in (None, sum(at(cells))) for total, cells in rules.get("cages", ()))
    return is_full and all_differ and sums


def solutions(givens, size, **rules):
    """Fill the cells in reading order, in every way."""
    digits = list(givens)
    rivals = [set() for _ in digits]
    for group in groups_of(size, **rules):
        cells = {(row - 1) * size + col - 1 for row, col in group}
        for cell in cells:
            rivals[cell] |= cells - {cell}
    sum_ending_at = {}
    for total, group in rules.get("cages", ()):
        cells = [(row - 1) * size + col - 1 for row, col in group]
        sum_ending_at[max(cells)] = (total, cells)

    def fill(cell):
        if cell == len(digits):
            yield tuple(digits)
            return
        total, cage = sum_ending_at.get(cell, (None, ()))
        for digit in [givens[cell]] if givens[cell] else range(1, size + 1):
            digits[cell] = digit
            if all(digits[rival] != digit for rival in rivals[cell]):
                if total in (None, sum(digits[place] for place in cage)):
                    yield from fill(cell + 1)
        digits[cell] = givens[cell]

    return fill(0)


def random_puzzle(size, random):
    """The givens and the rules of a grid that nearly always has a solution, and often several."""
    places = [(row, col) for row in range(1, size + 1) for col in range(1, size + 1)]
    rows = random.sample(range(size), size)
    cols = random.sample(range(size), size)
    digit = {(row, col): (rows[row - 1] + cols[col - 1]) % size + 1 for row, col in places}
    places_of = [[place for place in places if digit[place] == at] for at in range(1, size + 1)]
    region_of = {
        place: at for cells in places_of for at, place in enumerate(random.sample(cells, size))
    }
    free = random.sample(places, len(places) - random.choice([0, 0, 3, size * size]))
    cages = []
    while free:
        first = free[0]
        near = sorted(free, key=lambda place: abs(place[0] - first[0]) + abs(place[1] - first[1]))
        cells = list({digit[place]: place for place in near[: random.randint(1, 4)]}.values())
        total = sum(map(digit.get, cells))
        cages.append((None if random.random() < 0.1 else total, cells))
        free = [place for place in free if place not in cells]
    rules = {
        "regions": [region_of[place] for place in places],
        "units": [
            [random.choice(cells) for cells in places_of] for _ in range(random.randrange(2))
        ],
        "cages": cages,
        "pairs": [random.sample(places, 2) for _ in range(random.randrange(3))],
        "variants": ["x"] if random.random() < 0.1 else [],
    }
    share = {4: 0.05, 5: 0.12, 6: 0.3}[size]
    return [digit[place] if random.random() < share else 0 for place in places], rules


def stated(rules):
    """Clew's rules as this module's arguments, with each named variant worked out afresh."""
    return {"regions": rules.regions, "cages": rules.cages, "variants": rules.variants}


def published(path):
    """The solution of each line of a file of real variants."""
    records = map(json.loads, path.read_text().splitlines())
    return [tuple(map(int, record["solution"])) for record in records]
