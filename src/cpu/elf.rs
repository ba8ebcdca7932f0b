//! The game as an ELF file, for Ghidra and objdump.

use goblin::container::{Container, Ctx, Endian};
use goblin::elf::header::{EM_68K, ET_EXEC};
use goblin::elf::program_header::{PF_R, PF_W, PF_X, PT_LOAD};
use goblin::elf::section_header::{SHF_ALLOC, SHF_EXECINSTR, SHF_WRITE, SHN_ABS, SHT_PROGBITS, SHT_STRTAB, SHT_SYMTAB};
use goblin::elf::sym::{STB_GLOBAL, STT_FUNC, STT_NOTYPE, STT_OBJECT};
use goblin::elf::{Header, ProgramHeader, SectionHeader, Sym};
use scroll::Pwrite;

use crate::game::{Game, Unavailable};
use crate::release::Layout;

/// Tells disassemblers that the code is for the plain 68000.
const EF_M68K_M68000: u32 = 0x0100_0000;
/// Where the Amiga's loader stub puts the game's first instruction.
const GAME_START: u32 = 0x400;
const SECTION_NAMES: [&str; 3] = [".text", ".symtab", ".strtab"];
const TEXT_SECTION: usize = 1;
const STRING_SECTION: u16 = 3;

struct Label {
    name: String,
    address: u32,
    size: u32,
    kind: u8,
}

/// A big-endian m68k ELF with the game at its run-time address, and symbols for all that wych knows of it.
pub fn elf(game: &Game) -> Result<Vec<u8>, Unavailable> {
    let (origin, image) = game.image()?;
    origin.checked_add(image.len() as u32).ok_or(Unavailable::OutsideMemory)?;
    Ok(write(origin, image, &labels(game.executable().layout())).expect("the file is sized for its parts"))
}

fn labels(layout: &Layout) -> Vec<Label> {
    let symbols = layout.symbols().map(|(symbol, address)| Label {
        name: symbol.name().to_owned(),
        address,
        size: symbol.size(),
        kind: if symbol.is_routine() { STT_FUNC } else { STT_OBJECT },
    });
    let tables = layout.tables().filter_map(|(resource, table)| {
        let address = layout.address(table.start)?;
        Some(Label { name: resource.symbol_name(), address, size: table.len() as u32, kind: STT_OBJECT })
    });
    let mut labels: Vec<Label> = symbols.chain(tables).collect();
    // objdump shows everything from an object to the next symbol as data, so each object's end gets one.
    let ends = labels.iter().filter(|label| label.kind == STT_OBJECT).map(|label| Label {
        name: format!("after_{}", label.name),
        address: label.address.wrapping_add(label.size + 1) & !1,
        size: 0,
        kind: STT_NOTYPE,
    });
    let is_free = |end: &Label| labels.iter().all(|label| end.address.abs_diff(label.address) > 1);
    labels.extend(ends.filter(is_free).collect::<Vec<_>>());
    labels.sort_by_key(|label| label.address);
    labels
}

fn write(origin: u32, image: &[u8], labels: &[Label]) -> goblin::error::Result<Vec<u8>> {
    // goblin calls the 32-bit class `Little`.
    let context = Ctx::new(Container::Little, Endian::Big);
    let addresses = origin..origin + image.len() as u32;
    let mut strings = vec![0];
    let mut intern = |name: &str| {
        strings.extend(name.bytes().chain([0]));
        strings.len() - name.len() - 1
    };
    let [text_name, symbols_name, strings_name] = SECTION_NAMES.map(&mut intern);
    let symbol = |label: &Label| Sym {
        st_name: intern(&label.name),
        st_info: STB_GLOBAL << 4 | label.kind,
        st_other: 0,
        st_shndx: if addresses.contains(&label.address) { TEXT_SECTION } else { SHN_ABS as usize },
        st_value: label.address.into(),
        st_size: label.size.into(),
    };
    let symbols: Vec<Sym> = std::iter::once(Sym::default()).chain(labels.iter().map(symbol)).collect();

    let symbol_bytes = Sym::size(context.container);
    let text_at = Header::size(context) + ProgramHeader::size(context);
    let symbols_at = (text_at + image.len()).next_multiple_of(4);
    let strings_at = symbols_at + symbols.len() * symbol_bytes;
    let sections_at = (strings_at + strings.len()).next_multiple_of(4);
    let section = |sh_name, sh_type, offset: usize, size: usize| SectionHeader {
        sh_name,
        sh_type,
        sh_offset: offset as u64,
        sh_size: size as u64,
        sh_addralign: 1,
        ..SectionHeader::default()
    };
    let sections = [
        SectionHeader::default(),
        SectionHeader {
            sh_flags: (SHF_ALLOC | SHF_EXECINSTR | SHF_WRITE).into(),
            sh_addr: origin.into(),
            ..section(text_name, SHT_PROGBITS, text_at, image.len())
        },
        SectionHeader {
            sh_link: STRING_SECTION.into(),
            sh_info: 1,
            sh_entsize: symbol_bytes as u64,
            ..section(symbols_name, SHT_SYMTAB, symbols_at, strings_at - symbols_at)
        },
        section(strings_name, SHT_STRTAB, strings_at, strings.len()),
    ];
    let header = Header {
        e_type: ET_EXEC,
        e_machine: EM_68K,
        e_entry: origin.max(GAME_START).into(),
        e_phoff: Header::size(context) as u64,
        e_shoff: sections_at as u64,
        e_flags: EF_M68K_M68000,
        e_phnum: 1,
        e_shnum: sections.len() as u16,
        e_shstrndx: STRING_SECTION,
        ..Header::new(context)
    };
    let segment = ProgramHeader {
        p_type: PT_LOAD,
        p_flags: PF_R | PF_W | PF_X,
        p_offset: text_at as u64,
        p_vaddr: origin.into(),
        p_paddr: origin.into(),
        p_filesz: image.len() as u64,
        p_memsz: image.len() as u64,
        p_align: 2,
    };

    let mut file = vec![0; sections_at + sections.len() * SectionHeader::size(context)];
    file.pwrite_with(header, 0, context.le)?;
    file.pwrite_with(segment, Header::size(context), context)?;
    file.pwrite(image, text_at)?;
    file.pwrite(&strings[..], strings_at)?;
    let mut offset = symbols_at;
    for symbol in symbols {
        file.gwrite_with(symbol, &mut offset, context)?;
    }
    offset = sections_at;
    for section in sections {
        file.gwrite_with(section, &mut offset, context)?;
    }
    Ok(file)
}
