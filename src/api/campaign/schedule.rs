//! Which fights each of a campaign's batches holds.

use std::ops::Range;

/// Why some fights are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The campaign's own party at the main setting, for the main figures.
    Own,
    /// The sample of parties at the main setting, for the spread.
    Sample,
    /// The points of the grid.
    Grid,
}

/// The fights with one purpose: each setting, party, copy and law, of which the last changes fastest.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub purpose: Purpose,
    pub settings: u64,
    pub parties: u64,
    pub runs: u64,
}

#[derive(Debug)]
pub struct Schedule {
    pub sections: [Section; 3],
    /// The number of groups in each copy.
    pub groups: Vec<u64>,
    pub laws: u64,
    pub runs_in_a_batch: u64,
}

/// One batch: some runs of one party's way through one copy, under one law.
#[derive(Clone, Debug)]
pub struct Task {
    pub purpose: Purpose,
    pub setting: usize,
    pub party: usize,
    pub course: usize,
    pub law: usize,
    pub runs: Range<u64>,
    /// Whether these are the last runs of this party, copy and law.
    pub has_last_runs: bool,
    /// Whether this is the last batch of its setting.
    pub ends_setting: bool,
}

impl Schedule {
    /// How many values each part of a section's tasks has, from the one that changes fastest.
    fn extents(&self, section: &Section) -> [u64; 5] {
        [
            section.runs.div_ceil(self.runs_in_a_batch),
            self.laws,
            self.groups.len() as u64,
            section.parties,
            section.settings,
        ]
    }

    pub fn batches(&self) -> u64 {
        self.sections.iter().map(|section| self.extents(section).iter().product::<u64>()).sum()
    }

    pub fn fights(&self) -> u64 {
        let groups: u64 = self.groups.iter().sum();
        let of_section = |each: &Section| {
            [each.settings, each.parties, each.runs, self.laws].into_iter().fold(groups, u64::saturating_mul)
        };
        self.sections.iter().map(of_section).fold(0, u64::saturating_add)
    }

    pub fn fights_in(&self, batch: u64) -> u64 {
        let Task { runs, course, .. } = self.task(batch);
        (runs.end - runs.start) * self.groups[course]
    }

    /// Panics if there is no such batch.
    pub fn task(&self, mut batch: u64) -> Task {
        for section in &self.sections {
            let extents = self.extents(section);
            let size: u64 = extents.iter().product();
            if batch >= size {
                batch -= size;
                continue;
            }
            let ends_setting = (batch + 1).is_multiple_of(size / section.settings);
            let [part, law, course, party, setting] = extents.map(|extent| {
                let value = batch % extent;
                batch /= extent;
                value
            });
            let runs = part * self.runs_in_a_batch..section.runs.min((part + 1) * self.runs_in_a_batch);
            let [law, course, party, setting] = [law, course, party, setting].map(|index| index as usize);
            let has_last_runs = runs.end == section.runs;
            return Task { purpose: section.purpose, setting, party, course, law, runs, has_last_runs, ends_setting };
        }
        panic!("the campaign has no such batch")
    }
}
