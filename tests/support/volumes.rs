//! Disk images built from their formats' descriptions, without the crates that wych reads them with.

pub const BLOCK: usize = 512;
pub const FLOPPY_BLOCKS: usize = 1760;
pub const CYLINDER: usize = 22 * BLOCK;

/// A header's hash table, and its list of data blocks, have this many slots.
const SLOTS: usize = 72;
const BLOCKS_IN_A_BITMAP: usize = 127 * 32;

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Ofs,
    Ffs,
}

/// An AmigaDOS volume with these files in its root. As AmigaDOS does, it fills the upper half first.
pub fn volume(system: System, blocks: usize, files: &[(&str, &[u8])]) -> Vec<u8> {
    let root = blocks / 2;
    let bitmaps = root + 1..root + 1 + (blocks - 2).div_ceil(BLOCKS_IN_A_BITMAP);
    let free = (2..root).rev().chain((bitmaps.end..blocks).rev()).collect();
    let mut volume = Volume { image: vec![0; blocks * BLOCK], system, root, free };
    volume.image[..4].copy_from_slice(&[b'D', b'O', b'S', (system == System::Ffs).into()]);

    let mut table = [0; SLOTS];
    for (name, bytes) in files {
        let hash =
            name.to_uppercase().bytes().fold(name.len(), |hash, letter| (hash * 13 + usize::from(letter)) & 0x7FF);
        table[hash % SLOTS] = volume.add_file(name, bytes, table[hash % SLOTS]);
    }
    let mut longs = vec![(0, 2), (3, SLOTS), (78, u32::MAX as usize), (127, 1)];
    longs.extend((6..).zip(table));
    longs.extend((79..).zip(bitmaps.clone()).take(25));
    volume.name(root, "Game");
    volume.put(root, &longs);

    for block in volume.free.clone() {
        let bit = (block - 2) % BLOCKS_IN_A_BITMAP;
        let bitmap = bitmaps.start + (block - 2) / BLOCKS_IN_A_BITMAP;
        volume.image[bitmap * BLOCK + 4 + bit / 32 * 4 + 3 - bit % 32 / 8] |= 1 << (bit % 8);
    }
    for bitmap in bitmaps {
        seal(&mut volume.image[bitmap * BLOCK..][..BLOCK], 0);
    }
    volume.image
}

pub fn floppy(system: System, files: &[(&str, &[u8])]) -> Vec<u8> {
    volume(system, FLOPPY_BLOCKS, files)
}

/// A floppy whose game starts in block 2, where offsets into the game and into the disk are most alike.
pub fn low_floppy(system: System, game: &[u8]) -> Vec<u8> {
    let filler = vec![0; 865 * if system == System::Ofs { 488 } else { BLOCK }];
    floppy(system, &[("filler", &filler), ("BLOODWYCH", game)])
}

/// Makes a block's longs add up to zero, by changing the one with this index.
pub fn seal(block: &mut [u8], index: usize) {
    block[index * 4..][..4].fill(0);
    let sum = block.as_chunks().0.iter().fold(0_u32, |sum, long| sum.wrapping_add(u32::from_be_bytes(*long)));
    block[index * 4..][..4].copy_from_slice(&sum.wrapping_neg().to_be_bytes());
}

struct Volume {
    image: Vec<u8>,
    system: System,
    root: usize,
    /// The next to be taken is last.
    free: Vec<usize>,
}

impl Volume {
    /// Returns its header's block. `next` is the file that had its slot in the root.
    fn add_file(&mut self, name: &str, bytes: &[u8], next: usize) -> usize {
        let header = self.free.pop().unwrap();
        let pieces: Vec<&[u8]> = bytes.chunks(if self.system == System::Ofs { 488 } else { BLOCK }).collect();
        let places: Vec<usize> = pieces.iter().map(|_| self.free.pop().unwrap()).collect();
        for (index, (piece, block)) in pieces.iter().zip(&places).enumerate() {
            let start = block * BLOCK + if self.system == System::Ofs { 24 } else { 0 };
            self.image[start..][..piece.len()].copy_from_slice(piece);
            if self.system == System::Ofs {
                let after = places.get(index + 1).copied().unwrap_or(0);
                self.put(*block, &[(0, 8), (1, header), (2, index + 1), (3, piece.len()), (4, after)]);
            }
        }

        self.name(header, name);
        let mut owner = header;
        let mut lists = places.chunks(SLOTS).peekable();
        while let Some(list) = lists.next() {
            let extension = if lists.peek().is_some() { self.free.pop().unwrap() } else { 0 };
            let mut longs = vec![(0, 16), (1, owner), (2, list.len()), (125, header), (126, extension)];
            longs.push((127, -3_i32 as u32 as usize));
            longs.extend((6..78).rev().zip(list.iter().copied()));
            if owner == header {
                longs.extend([(0, 2), (4, places[0]), (81, bytes.len()), (124, next), (125, self.root)]);
            }
            self.put(owner, &longs);
            owner = extension;
        }
        header
    }

    fn name(&mut self, block: usize, name: &str) {
        let counted = [&[name.len() as u8], name.as_bytes()].concat();
        self.image[block * BLOCK + 432..][..counted.len()].copy_from_slice(&counted);
    }

    /// Sets longs by their index, and seals the block.
    fn put(&mut self, block: usize, longs: &[(usize, usize)]) {
        let block = &mut self.image[block * BLOCK..][..BLOCK];
        for (index, value) in longs {
            block[index * 4..][..4].copy_from_slice(&(*value as u32).to_be_bytes());
        }
        seal(block, 5);
    }
}

/// The same floppy as MSA, with each run of one byte coded. It must have nine sectors on each of two sides.
pub fn msa(disk: &[u8]) -> Vec<u8> {
    let tracks = disk.chunks(9 * BLOCK);
    let mut image = [0x0E0F, 9, 1, 0, tracks.len() as u16 / 2 - 1].map(u16::to_be_bytes).concat();
    for track in tracks {
        let code = |run: &[u8]| match run {
            [byte, ..] if run.len() > 4 || *byte == 0xE5 => [[0xE5, *byte], (run.len() as u16).to_be_bytes()].concat(),
            _ => run.to_vec(),
        };
        let coded: Vec<u8> = track.chunk_by(|first, second| first == second).flat_map(code).collect();
        let stored = if coded.len() < track.len() { &coded } else { track };
        image.extend((stored.len() as u16).to_be_bytes());
        image.extend(stored);
    }
    image
}
