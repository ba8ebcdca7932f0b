"""A copy's combat code on Musashi, a 68000 core that shares nothing with wych's."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from machine68k import CPUType, Machine

# Enough to reach the custom chips, to which the blow's sound writes.
MEMORY_KIB = 14 * 1024
STACK = 0x7_F000
RETURN = 0x7_F100
# The armour step of the game and of the demo, by their first instructions.
ARMOUR_STEPS = (bytes.fromhex("7800 182E 000D E20C"), bytes.fromhex("720F D242 8242"))
D0, D1, D2, D3, A4, A6 = 0, 1, 2, 3, 12, 14


@dataclass
class Landed:
    """What a blow brings to the armour step."""

    raw: int
    armour: int
    quality: int


class Game:
    """A copy in memory. `identity` is its row of `wych identify --json`, which serves only for addresses."""

    def __init__(self, machine: Any, file: bytes, identity: dict[str, Any]) -> None:
        self.machine = machine
        self.file = file
        self.symbols = {symbol["name"]: symbol["address"] for symbol in identity["symbols"]}
        self.tables = {table["name"]: table for table in identity["tables"]}
        self.bias = self.tables["stats"]["address"] - self.tables["stats"]["offset"]
        machine.mem.w_block(self.bias, file)
        self.stop_at(RETURN)
        for player in ("player_1_record", "player_2_record"):
            if player in self.symbols:
                machine.mem.w8(self.symbols[player] + 0x35, 0xFF)

    def stop_at(self, address: int) -> Any:
        """Ends a call that reaches this address, with the result that is returned."""
        result = self.machine.create_execute_end(f"{address:x}")
        self.machine.mem.w16(address, 0xA000 | self.machine.traps.alloc(lambda _opcode, _pc: result))
        return result

    def call(self, routine: str, registers: list[int]) -> Any:
        cpu = self.machine.cpu
        cpu.w_sr(0x2700)
        for register, value in enumerate(registers):
            cpu.w_reg(register, value)
        self.machine.mem.w32(STACK, RETURN)
        cpu.w_sp(STACK)
        cpu.w_pc(self.symbols[routine])
        result = self.machine.execute(1_000_000).result
        if result is None:
            raise RuntimeError(f"{routine} did not return")
        return result

    def registers(self) -> list[int]:
        return [self.machine.cpu.r_reg(register) for register in range(16)]

    def row(self, table: str, champion: int) -> tuple[int, bytes]:
        """The address and the stock bytes of a champion's record or pockets."""
        size = self.tables[table]["size"] // 16
        offset = self.tables[table]["offset"] + champion * size
        return offset + self.bias, self.file[offset : offset + size]

    def seat(self, fighter: int, dice: random.Random) -> None:
        """A monster of any level; or a champion as it is, at any level, or of any bytes."""
        memory = self.machine.mem
        if fighter >= 16:
            level = dice.randrange(dice.choice([12, 30, 256]))
            memory.w8(self.symbols["live_monsters"] + 16 * (fighter - 16) + 6, level)
            return
        is_noise = dice.randrange(4) == 0
        for table in sorted({"stats", "pockets"} & self.tables.keys()):
            address, stock = self.row(table, fighter)
            memory.w_block(address, dice.randbytes(len(stock)) if is_noise else stock)
        memory.w8(self.row("stats", fighter)[0], dice.randrange(dice.choice([20, 256])))

    def strike(self, seed: int) -> Any:
        """Runs the blow that this seed chooses."""
        dice = random.Random(seed)
        attacker, defender = dice.sample(range(32), 2)
        self.seat(attacker, dice)
        self.seat(defender, dice)
        self.machine.mem.w8(self.symbols["generator_state"], dice.randrange(256))
        for flag in ("backstab_word", "guard_word", "double_damage_word"):
            if flag in self.symbols:
                self.machine.mem.w16(self.symbols[flag], dice.choice([0, 0xFFFF]))
        registers = [dice.getrandbits(32) for _ in range(15)]
        registers[D3], registers[D1] = attacker, defender
        return self.call("Resolve_PhysicalAttack", registers)

    def damages(self, seeds: range) -> list[int]:
        damages = []
        for seed in seeds:
            self.strike(seed)
            damages.append(self.machine.mem.r16(self.symbols["combat_working_values"]))
        return damages

    def up_to_the_armour_step(self, seeds: range) -> list[Landed | None]:
        """The same blows, each cut short at the stock armour step; None for a miss."""
        (offset,) = [self.file.index(step) for step in ARMOUR_STEPS if step in self.file]
        has_landed = self.stop_at(offset + self.bias)
        blows: list[Landed | None] = []
        for seed in seeds:
            if self.strike(seed) is has_landed:
                after = self.registers()
                blows.append(Landed(after[D0] & 0xFFFF, self.machine.mem.r8(after[A6] + 13), after[D2] & 0xFFFF))
            else:
                blows.append(None)
        return blows

    def registers_around_armour(self, champion: int) -> tuple[list[int], list[int]]:
        """The registers before and after the armour routine, which starts with noise in those that it does not take."""
        dice = random.Random(champion)
        before = [dice.getrandbits(32) for _ in range(15)]
        before[D0], before[A4] = champion, self.row("stats", champion)[0]
        self.call("Calculate_CharacterArmourLevel", before)
        return before, self.registers()


@contextmanager
def loaded(file: bytes, identity: dict[str, Any]) -> Iterator[Game]:
    """Musashi has one processor in a process, so only one copy can be loaded at a time."""
    machine = Machine(CPUType.M68000, MEMORY_KIB)
    try:
        machine.cpu.pulse_reset()
        yield Game(machine, file, identity)
    finally:
        machine.cleanup()
