"""The solver for any rules: propagation over groups of cells, and backtracking.

`options[cell]` has a bit for each digit that the cell may take, the lowest for 1, and `PLACED` once
its digit has been taken from its peers. A *group* is a unit, a cage or an implied sum. It is
*dirty* if one of its cells has changed since it was last looked at. Between steps, every solution
that has not been counted lies within `options`, or within a position that is saved for later.

The same propagation grades a puzzle: at the levels `EASY` and `MEDIUM` it never guesses. At `EASY`
it deduces just what the explainer's easy techniques do, and at `MEDIUM` no more than its medium
ones.

Every helper is inlined, since passing it all the arrays would cost more than its work.
"""

from typing import NamedTuple

from clew.jit import Array, bit_count, inline, lowest_bit

PLACED = 1 << 30
DIGITS = PLACED - 1
WORD = 32  # cells, or groups, in each word of a set
EASY, MEDIUM, SEARCH = 0, 1, 2  # levels
UNIT, CAGE, SUM = 0, 1, 2  # kinds of group
SOLVED, STUCK, FINISHED, PAUSED = 0, 1, 2, 3  # how a run ends; only a search has the last two
# The registers.
LEVEL, LIMIT, DEPTH, SOLUTIONS, NODES, WAITING, PLACES_SINGLES = range(7)
REGISTERS = 7
BLAME = 64  # for each dead end, shared among the cells of the group that failed


class Network(NamedTuple):
    """The rules. `_start` fills in the arrays from `members` on."""

    peers: Array  # [cell, word]
    signs: Array  # [group, cell]: 1 or -1 for its cells, and otherwise 0
    kinds: Array  # [group]
    totals: Array  # [group]
    levels: Array  # [group]: the lowest at which it is used
    combinations: Array  # sets of digits, by their count and then their sum
    first_combination: Array  # [count, sum]
    members: Array  # [group, n]
    counts: Array  # [group]: of its members
    groups_of: Array  # [cell, word]


class State(NamedTuple):
    registers: Array
    options: Array  # [cell]
    saved: Array  # [depth, cell]: a position in which a guess was false
    guessed: Array  # [depth]: the cell of that guess
    dirty: Array  # [word]
    waiting: Array  # cells with one digit left, which are still to be placed
    blame: Array  # [cell]: how much it has had to do with dead ends
    favourite: Array  # [cell]: the digit, as a bit, to try first
    solution: Array  # [cell]: the first that was found
    open: Array  # the cells of one group that are not placed


@inline
def _size(net: Network) -> int:
    return int(net.first_combination.shape[0]) - 1


@inline
def _digit(single: int) -> int:
    return lowest_bit(single) + 1


@inline
def _highest_digit(digits: int) -> int:
    digits |= digits >> 1
    digits |= digits >> 2
    digits |= digits >> 4
    digits |= digits >> 8
    return bit_count(digits)


@inline
def _make_dirty(net: Network, state: State, cell: int) -> None:
    for word in range(len(state.dirty)):
        state.dirty[word] |= net.groups_of[cell, word]


@inline
def _keep(net: Network, state: State, cell: int, digits: int) -> bool:
    """Rub out all but these digits from a cell. False if that leaves none."""
    before = state.options[cell]
    left = before & digits & DIGITS
    if left == before & DIGITS:
        return True
    if left == 0:
        return False
    state.options[cell] = left
    _make_dirty(net, state, cell)
    if left & (left - 1) == 0 and state.registers[PLACES_SINGLES]:
        state.waiting[state.registers[WAITING]] = cell
        state.registers[WAITING] += 1
    return True


@inline
def _place(net: Network, state: State, cell: int, single: int) -> bool:
    """Write a digit in, and take it from the cell's peers."""
    if state.options[cell] & single == 0:
        return False
    state.options[cell] = single | PLACED
    _make_dirty(net, state, cell)
    for word in range(net.peers.shape[1]):
        peers = net.peers[cell, word]
        while peers:
            peer = WORD * word + lowest_bit(peers)
            peers &= peers - 1
            if state.options[peer] & single and not _keep(net, state, peer, ~single):
                return False
    return True


@inline
def _lock(net: Network, state: State, group: int, needed: int) -> bool:
    """A group must hold these digits, so take each from the cells that see all its places there."""
    while needed:
        single = needed & -needed
        needed ^= single
        for word in range(net.peers.shape[1]):
            seeing = (1 << WORD) - 1
            has_a_place = False
            for index in range(net.counts[group]):
                cell = net.members[group, index]
                if state.options[cell] & single:
                    seeing &= net.peers[cell, word]
                    has_a_place = True
            if not has_a_place:
                return False
            while seeing:
                other = WORD * word + lowest_bit(seeing)
                seeing &= seeing - 1
                if state.options[other] & single and not _keep(net, state, other, ~single):
                    return False
    return True


@inline
def _check_unit(net: Network, state: State, group: int) -> bool:
    """Every digit needs a place, and one that has only one goes there."""
    size = _size(net)
    once = 0
    twice = 0
    placed = 0
    for index in range(size):
        digits = state.options[net.members[group, index]]
        twice |= once & digits
        once |= digits
        if digits & PLACED:
            placed |= digits
    if once & DIGITS != (1 << size) - 1:
        return False
    hidden = once & ~twice & ~placed & DIGITS
    if hidden:
        for index in range(size):
            cell = net.members[group, index]
            single = state.options[cell] & hidden
            if single and not _place(net, state, cell, single & -single):
                return False
    elif state.registers[LEVEL] == MEDIUM:
        return _lock(net, state, group, twice & DIGITS)
    return True


@inline
def _gather_open(net: Network, state: State, group: int) -> tuple[int, int]:
    """List a group's open cells. Gives how many there are, and the total that is left for them."""
    count = 0
    total = net.totals[group]
    for index in range(net.counts[group]):
        cell = net.members[group, index]
        if state.options[cell] & PLACED:
            total -= net.signs[group, cell] * _digit(state.options[cell])
        else:
            state.open[count] = cell
            count += 1
    return count, total


@inline
def _is_viable(state: State, count: int, combination: int) -> bool:
    """Whether each open cell has a digit of a combination."""
    is_viable = True
    for index in range(count):
        if state.options[state.open[index]] & combination == 0:
            is_viable = False
    return is_viable


@inline
def _combine(net: Network, state: State, group: int, count: int, total: int) -> bool:
    """Open cells that all differ keep only the digits of the combinations that make their total."""
    if not 0 < total < net.first_combination.shape[1] - 1:
        return False
    offered = 0
    for index in range(count):
        offered |= state.options[state.open[index]]
    allowed = 0
    needed = DIGITS
    for at in range(net.first_combination[count, total], net.first_combination[count, total + 1]):
        combination = net.combinations[at]
        if combination & ~offered == 0 and _is_viable(state, count, combination):
            allowed |= combination
            needed &= combination
    for index in range(count):
        if not _keep(net, state, state.open[index], allowed):
            return False
    return state.registers[LEVEL] == EASY or _lock(net, state, group, needed)


@inline
def _partners(digits: int, sign: int, other_sign: int, total: int) -> int:
    """The digits that a second cell needs, to make a total with any of these."""
    partners = 0
    while digits:
        partner = other_sign * (total - sign * _digit(digits))
        digits &= digits - 1
        if 0 < partner < 30:
            partners |= 1 << (partner - 1)
    return partners


@inline
def _pair_up(net: Network, state: State, group: int, total: int) -> bool:
    """Each of two open cells keeps the digits that have a partner in the other."""
    for index in range(2):
        cell = state.open[index]
        other = state.open[1 - index]
        sign = net.signs[group, cell]
        partners = _partners(state.options[cell], sign, net.signs[group, other], total)
        if not _keep(net, state, other, partners):
            return False
    return True


@inline
def _bound(net: Network, state: State, group: int, count: int, total: int) -> bool:
    """No cell can be further from its least or its most than the whole sum is from its own."""
    above_least = total
    below_most = -total
    for index in range(count):
        cell = state.open[index]
        low = _digit(state.options[cell])
        high = _highest_digit(state.options[cell])
        if net.signs[group, cell] > 0:
            above_least -= low
            below_most += high
        else:
            above_least += high
            below_most -= low
    if above_least < 0 or below_most < 0:
        return False
    if min(above_least, below_most) >= _size(net) - 1:
        return True
    for index in range(count):
        cell = state.open[index]
        rise = above_least if net.signs[group, cell] > 0 else below_most
        fall = below_most if net.signs[group, cell] > 0 else above_least
        high = min(_digit(state.options[cell]) + rise, _size(net))
        low = max(_highest_digit(state.options[cell]) - fall, 1)
        if not _keep(net, state, cell, ((1 << high) - 1) & ~((1 << (low - 1)) - 1)):
            return False
    return True


@inline
def _are_like_a_cage(net: Network, state: State, group: int, count: int) -> bool:
    """Whether the open cells have one sign, and are all peers."""
    for index in range(1, count):
        cell = state.open[index]
        if net.signs[group, cell] != net.signs[group, state.open[0]]:
            return False
        for earlier in range(index):
            other = state.open[earlier]
            if net.peers[cell, other // WORD] >> (other % WORD) & 1 == 0:
                return False
    return True


@inline
def _check_sum(net: Network, state: State, group: int) -> bool:
    """For a cage, or an implied sum. Below a search, only the last cell of the latter is found."""
    count, total = _gather_open(net, state, group)
    if count == 0:
        return total == 0
    sign = net.signs[group, state.open[0]]
    if count == 1:
        digit = sign * total
        return 0 < digit <= _size(net) and _keep(net, state, state.open[0], 1 << (digit - 1))
    if state.registers[LEVEL] != SEARCH:
        return net.kinds[group] == SUM or _combine(net, state, group, count, total)
    if count == 2 and not _pair_up(net, state, group, total):
        return False
    if net.kinds[group] == CAGE or _are_like_a_cage(net, state, group, count):
        return _combine(net, state, group, count, sign * total)
    return count == 2 or _bound(net, state, group, count, total)


@inline
def _next_dirty(state: State) -> int:
    """Take the first dirty group, since the cheapest and strongest come first; -1 if none is."""
    for word in range(len(state.dirty)):
        groups = state.dirty[word]
        if groups:
            state.dirty[word] = groups & (groups - 1)
            return WORD * word + lowest_bit(groups)
    return -1


@inline
def _blame(net: Network, state: State, group: int) -> None:
    """A group has failed, so its cells are worth guessing sooner. Each takes its share."""
    for index in range(net.counts[group]):
        state.blame[net.members[group, index]] += BLAME // net.counts[group]


@inline
def _propagate(net: Network, state: State) -> bool:
    """Make every deduction of the level. False at a contradiction."""
    while True:
        while state.registers[WAITING]:
            state.registers[WAITING] -= 1
            cell = state.waiting[state.registers[WAITING]]
            single = state.options[cell]
            if single & PLACED == 0 and not _place(net, state, cell, single):
                return False
        group = _next_dirty(state)
        if group < 0:
            return True
        if net.kinds[group] == UNIT:
            is_sound = _check_unit(net, state, group)
        else:
            is_sound = _check_sum(net, state, group)
        if not is_sound:
            _blame(net, state, group)
            return False


@inline
def _list_members(net: Network, state: State) -> None:
    """Fill in the members of the groups that this level uses, and mark those as dirty."""
    for word in range(len(state.dirty)):
        state.dirty[word] = 0
        for cell in range(len(state.options)):
            net.groups_of[cell, word] = 0
    for group in range(len(net.kinds)):
        if net.levels[group] > state.registers[LEVEL]:
            continue
        count = 0
        for cell in range(len(state.options)):
            if net.signs[group, cell]:
                net.members[group, count] = cell
                net.groups_of[cell, group // WORD] |= 1 << (group % WORD)
                count += 1
        net.counts[group] = count
        state.dirty[group // WORD] |= 1 << (group % WORD)


@inline
def _start(net: Network, state: State) -> bool:
    """Turn `options`, which holds the givens, into a position."""
    _list_members(net, state)
    area = len(state.options)
    for cell in range(area):
        state.saved[0, cell] = state.options[cell]
        state.options[cell] = (1 << _size(net)) - 1
    for cell in range(area):
        given = state.saved[0, cell]
        if given and not _place(net, state, cell, 1 << (given - 1)):
            return False
    return True


@inline
def _choose(state: State) -> int:
    """The open cell with most blame for each digit that it has; -1 if none is open."""
    best = -1
    best_blame = 0
    best_count = 1
    for cell in range(len(state.options)):
        if state.options[cell] & PLACED == 0:
            count = bit_count(state.options[cell])
            blame = state.blame[cell] + 1
            if blame * best_count > best_blame * count:
                best = cell
                best_blame = blame
                best_count = count
    return best


@inline
def _guess(net: Network, state: State, cell: int) -> None:
    """Try one digit in a cell, and save the position without it for later."""
    digits = state.options[cell]
    single = digits & state.favourite[cell]
    if single == 0:
        single = digits & -digits
    depth = state.registers[DEPTH]
    for each in range(len(state.options)):
        state.saved[depth, each] = state.options[each]
    state.saved[depth, cell] = digits ^ single
    state.guessed[depth] = cell
    state.registers[DEPTH] = depth + 1
    _keep(net, state, cell, single)


@inline
def _go_back(net: Network, state: State) -> None:
    """Take up the latest position that was saved."""
    depth = state.registers[DEPTH] - 1
    state.registers[DEPTH] = depth
    state.registers[WAITING] = 0
    for word in range(len(state.dirty)):
        state.dirty[word] = 0
    for each in range(len(state.options)):
        state.options[each] = state.saved[depth, each]
    cell = state.guessed[depth]
    _make_dirty(net, state, cell)
    if bit_count(state.options[cell]) == 1:
        state.waiting[0] = cell
        state.registers[WAITING] = 1


@inline
def _count_solution(state: State) -> None:
    if state.registers[SOLUTIONS] == 0:
        for cell in range(len(state.options)):
            state.solution[cell] = _digit(state.options[cell])
    state.registers[SOLUTIONS] += 1


def run(net: Network, state: State, nodes: int) -> int:
    """Search for up to so many more nodes; or at a lower level, deduce all that it can."""
    registers = state.registers
    if registers[NODES] == 0 and not _start(net, state):
        return FINISHED
    for _ in range(nodes):
        registers[NODES] += 1
        if _propagate(net, state):
            cell = _choose(state)
            if registers[LEVEL] != SEARCH:
                return SOLVED if cell < 0 else STUCK
            if cell >= 0:
                _guess(net, state, cell)
                continue
            _count_solution(state)
        if registers[DEPTH] == 0 or registers[SOLUTIONS] == registers[LIMIT]:
            return FINISHED
        _go_back(net, state)
    return PAUSED
