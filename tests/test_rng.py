from clew.rng import Random


def test_it_is_splitmix64():
    random = Random(0)
    random._state = 0
    assert [random.bits() for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_seeds_and_streams_differ():
    assert len({Random(seed, stream).bits() for seed in range(30) for stream in range(30)}) == 900
