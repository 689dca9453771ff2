from clew.rng import Random, keys


def test_it_is_splitmix64():
    random = Random(0)
    random._state = 0
    assert [random.bits() for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_keys_are_the_streams_as_an_array():
    random = Random(7, 3)
    assert keys(7, range(2, 4), 5)[1].tolist() == [random.bits() for _ in range(5)]


def test_seeds_and_streams_differ():
    assert len({Random(seed, stream).bits() for seed in range(30) for stream in range(30)}) == 900
