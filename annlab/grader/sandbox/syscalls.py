"""A seccomp filter that keeps a sandbox to one process, so that its limits cannot be multiplied.

The usual limit on processes, RLIMIT_NPROC, does not bind root, which is who runs most containers.
"""

import errno
import platform
import struct

# For each processor: its audit code, the number of clone, and the numbers of fork, vfork, shmget,
# msgget and memfd_create. The last three hold memory that the limit on a process does not count.
CALLS = {
    "x86_64": (0xC000003E, 56, [57, 58, 29, 68, 319]),
    "aarch64": (0xC00000B7, 220, [194, 186, 279]),
}
CLONE3, CLONE_THREAD, X32_CALL = 435, 0x10000, 0x40000000
LOAD, IF_EQUAL, IF_BIT, RETURN = 0x20, 0x15, 0x45, 0x06
NUMBER, ARCHITECTURE, FIRST_ARGUMENT = 0, 4, 16
ALLOW, FAIL = 0x7FFF0000, 0x00050000


def one_process_filter() -> bytes:
    """Return the filter as classic BPF, or nothing on a processor that is not listed."""
    if platform.machine() not in CALLS:
        return b""
    architecture, clone, forbidden = CALLS[platform.machine()]
    # An instruction is: what to do, how many to skip if true, how many if false, and its operand.
    refuse = (RETURN, 0, 0, FAIL | errno.ENOSYS)  # On this, libc falls back from clone3 to clone.
    program = [(LOAD, 0, 0, ARCHITECTURE), (IF_EQUAL, 1, 0, architecture), refuse]
    program += [(LOAD, 0, 0, NUMBER), (IF_BIT, 0, 1, X32_CALL), refuse]
    for number in [CLONE3, *forbidden]:
        program += [(IF_EQUAL, 0, 1, number), refuse]
    program += [(IF_EQUAL, 0, 3, clone), (LOAD, 0, 0, FIRST_ARGUMENT), (IF_BIT, 1, 0, CLONE_THREAD)]
    program += [refuse, (RETURN, 0, 0, ALLOW)]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in program)
