"""Load object code with llvmlite alone."""

import ctypes
from typing import Any, NamedTuple

from llvmlite import binding

ENTRY = "clew_entry"  # takes the address of the words, and gives 0 unless the kernel raised


class Code(NamedTuple):
    """A kernel as it is cached. With no objects, it is one that only Numba can run."""

    objects: tuple[bytes, ...] = ()
    needs: tuple[str, ...] = ()  # the symbols that must come from the process
    gives: str = ""


def processor() -> str:
    """All that Numba's code depends on, of this machine."""
    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:  # some platforms do not say
        features = ""
    return f"{binding.get_process_triple()} {binding.get_host_cpu_name()} {features}"


def _machine() -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    return binding.Target.from_triple(binding.get_process_triple()).create_target_machine(jit=True)


def object_of(assembly: str) -> bytes:
    code: bytes = _machine().emit_object(binding.parse_assembly(assembly))
    return code


def link(code: Code) -> Any:
    """The entry as a function, which lets go of the GIL; or None if the code cannot be trusted.

    LLVM would link it without a symbol that it needs, and the call would then crash.
    """
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), _machine())
    if not code.objects or not all(map(binding.address_of_symbol, code.needs)):
        return None
    for object_code in code.objects:
        engine.add_object_file(binding.ObjectFileRef.from_data(object_code))
    engine.finalize_object()
    address = engine.get_function_address(ENTRY)
    engine.detach()  # the code must outlast any thread that is in it when Python ends
    return ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)(address) if address else None
