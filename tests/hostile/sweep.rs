//! The trials that each good call is put through, and what each must give.

use crate::call::Content;
use crate::plan::{Kind, Plan, Slot};
use crate::support::{Rng, cases};
use crate::trial::{Handles, Outcome, Trial, run};
use bolide::*;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

const NOT_FINITE: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
const SMALL_COUNTS: u64 = 4;
const LARGE_COUNTS: [u64; 3] = [65_537, 1 << 31, u32::MAX as u64];

#[derive(Default)]
pub struct Report {
    pub calls: usize,
    pub slowest: (Duration, String),
    /// For each export and kind of failure, the first trial and how many there were.
    pub findings: BTreeMap<(&'static str, String), (String, usize)>,
    /// The fields, by type, for which some call has refused a NaN, and the pointers that have had a target.
    pub exercised: BTreeSet<String>,
    /// What the `_init` calls gave, by type.
    pub defaults: Vec<(String, Vec<u8>)>,
}

pub struct Sweep<'a> {
    plan: &'a Plan<'a>,
    title: &'a str,
    handles: Handles<'a>,
    report: &'a mut Report,
    good: Outcome,
    /// The latest trial, for findings.
    latest: String,
}

fn extremes(kind: Kind) -> Vec<u64> {
    let floats = |sizes: &[f64]| sizes.iter().flat_map(|&size| [kind.bits(size), kind.bits(-size)]).collect();
    match kind {
        Kind::F32 => floats(&[
            0.0,
            1e-45,
            1e-39,
            f32::MIN_POSITIVE.into(),
            1e-30,
            1.0,
            1e9,
            1e30,
            9e36,
            f32::MAX.into(),
        ]),
        Kind::F64 => floats(&[0.0, 5e-324, f64::MIN_POSITIVE, 1e-30, 1.0, 1e14, 1e30, f64::MAX]),
        Kind::U32 => (0..=SMALL_COUNTS).chain(LARGE_COUNTS).collect(),
        Kind::U64 => vec![0, 1, u32::MAX.into(), (1 << 63) - 1, 1 << 63, u64::MAX],
        Kind::Byte => vec![0, 0xff],
        Kind::Pointer(_) => Vec::new(),
    }
}

/// The argument, and then the fields down to a vector.
fn words(slot: &Slot) -> impl Iterator<Item = &str> {
    let parts = slot.name.split('.').map(|part| part.split('[').next().unwrap());
    parts.filter(|part| !matches!(*part, "x" | "y" | "z" | "w"))
}

fn mentions(message: &str, word: &str) -> bool {
    message.split(|it: char| !it.is_alphanumeric() && it != '_').any(|found| found == word)
}

impl<'a> Sweep<'a> {
    pub fn run(plan: &'a Plan<'a>, title: &'a str, report: &'a mut Report) {
        let handles = Handles::new(plan);
        let mut sweep =
            Self { plan, title, handles, report, good: Outcome::default(), latest: String::new() };
        sweep.good = sweep.attempt(&Trial::default()).unwrap();
        if sweep.require(sweep.good.status == BOLIDE_OK, "the good call must succeed") {
            sweep.nulls();
            sweep.not_finite();
            sweep.short_buffers();
            sweep.long_arrays();
            sweep.struct_sizes();
            sweep.texts();
            sweep.numbers();
        }
    }

    fn require(&mut self, holds: bool, rule: &str) -> bool {
        if !holds {
            let finding = self.report.findings.entry((self.plan.call.export, rule.into()));
            finding.or_insert_with(|| (self.latest.clone(), 0)).1 += 1;
        }
        holds
    }

    /// Runs a trial, and holds it to the rules for every call.
    fn attempt(&mut self, trial: &Trial) -> Option<Outcome> {
        let label = format!("{}({})", self.title, trial.describe(self.plan));
        let outcome = run(&mut self.handles, trial, &label)?;
        let Outcome { status, message, .. } = &outcome;
        self.latest = format!("{label} gave {status}: {message}");
        self.report.calls += 1;
        if outcome.time > self.report.slowest.0 {
            self.report.slowest = (outcome.time, label);
        }
        for fault in &outcome.faults {
            self.require(false, fault);
        }
        self.require((BOLIDE_OK..BOLIDE_INTERNAL_ERROR).contains(status), "no input may reach a bug");
        self.require(*status == BOLIDE_OK || !message.is_empty(), "a failure needs a message");
        Some(outcome)
    }

    /// The call must fail with `status`, and name the argument and the field.
    fn require_refusal(&mut self, outcome: &Outcome, status: BolideStatus, slot: &Slot) {
        let name = words(slot).collect::<Vec<_>>().join(".");
        if self.require(outcome.status == status, &format!("{name} must be refused with status {status}")) {
            let is_named = words(slot).all(|word| mentions(&outcome.message, word));
            self.require(is_named, &format!("the message must name {name}"));
        }
    }

    /// Whether the call gave what `other` did, apart from a changed slot that it left alone.
    fn agrees(&self, outcome: &Outcome, other: &Outcome, (slot, bits): (usize, u64)) -> bool {
        let (mut outputs, slot) = (outcome.outputs.clone(), &self.plan.slots[slot]);
        if slot.read(&outputs[slot.block]) == Some(bits) {
            slot.write(&mut outputs[slot.block], slot.read(&other.outputs[slot.block]).unwrap_or(bits));
        }
        outcome.status == other.status && outputs == other.outputs
    }

    fn nulls(&mut self) {
        let plan = self.plan;
        for (index, slot) in plan.inputs() {
            let Kind::Pointer(Some(target)) = slot.kind else { continue };
            self.report.exercised.insert(slot.field.clone());
            let argument = &plan.blocks[target].argument;
            let outcome = self.attempt(&Trial::of(vec![(index, 0)])).unwrap();
            if argument.is_optional {
                self.require(outcome.status == BOLIDE_OK, &format!("{} may be null", slot.name));
            } else {
                self.require_refusal(&outcome, BOLIDE_NULL_POINTER, slot);
            }
            if let Some(count) = plan.blocks[target].array.length.first() {
                let outcome = self.attempt(&Trial::of(vec![(index, 0), (plan.slot(count), 0)])).unwrap();
                self.require(outcome.status != BOLIDE_NULL_POINTER, "an empty array may be null");
            }
        }
    }

    /// A NaN or an infinity is refused by name, unless the call has no use for that field.
    fn not_finite(&mut self) {
        let plan = self.plan;
        for (index, slot) in plan.inputs().filter(|(_, slot)| matches!(slot.kind, Kind::F32 | Kind::F64)) {
            let may_be_infinite = slot.block == 0 && plan.call.arguments[slot.offset / 8].may_be_infinite;
            for value in NOT_FINITE {
                let change = (index, slot.kind.bits(value));
                let outcome = self.attempt(&Trial::of(vec![change])).unwrap();
                if may_be_infinite && value > 0.0 {
                    self.require(outcome.status == BOLIDE_OK, &format!("{} may be infinite", slot.name));
                } else if slot.block == 0 || !self.agrees(&outcome, &self.good, change) {
                    self.require_refusal(&outcome, BOLIDE_INVALID_ARGUMENT, slot);
                    self.report.exercised.insert(slot.field.clone());
                }
            }
        }
    }

    fn short_buffers(&mut self) {
        let plan = self.plan;
        for block in &plan.blocks {
            let Some(filled) = block.array.filled.as_ref().map(|filled| &plan.slots[plan.slot(filled)])
            else {
                continue;
            };
            let count_of = |outcome: &Outcome| filled.read(&outcome.outputs[filled.block]).unwrap();
            let (capacity, needed) = (plan.slot(&block.array.length[0]), count_of(&self.good));
            if !self.require(needed > 0, "the good call must fill its lists") {
                continue;
            }
            let [exact, short] = [needed, needed - 1].map(|room| Trial::of(vec![(capacity, room)]));
            let outcome = self.attempt(&exact).unwrap();
            let is_partial = block.array.partial;
            let is_enough = is_partial || self.agrees(&outcome, &self.good, (capacity, needed));
            self.require(outcome.status == BOLIDE_OK && is_enough, "an exact buffer must be enough");
            let outcome = self.attempt(&short).unwrap();
            if is_partial {
                self.require(outcome.status == BOLIDE_OK, "a short buffer gets what fits");
            } else {
                self.require_refusal(&outcome, BOLIDE_BUFFER_TOO_SMALL, &plan.slots[capacity]);
                self.require(count_of(&outcome) == needed, "a short buffer must learn the count");
            }
        }
    }

    /// An array that the call must work through has a limit. Bytes and capacities have none.
    fn long_arrays(&mut self) {
        let plan = self.plan;
        for block in plan.blocks.iter().filter(|block| block.item_size > 1) {
            let argument = &block.argument;
            let is_work = block.array.filled.is_none() || argument.limit.is_some();
            for count in block.array.length.iter().filter(|_| is_work) {
                let over = u64::from(argument.limit.unwrap_or(BOLIDE_MAX_COUNT)) + 1;
                let outcome = self.attempt(&Trial::of(vec![(plan.slot(count), over)])).unwrap();
                let is_refused = matches!(outcome.status, BOLIDE_LIMIT_EXCEEDED | BOLIDE_INVALID_ARGUMENT);
                let is_named =
                    mentions(&outcome.message, &over.to_string()) || outcome.message.contains(count);
                self.require(is_refused && is_named, &format!("{count} must have a limit"));
            }
        }
    }

    /// The struct's memory ends where its size says, so that a byte too many is caught.
    fn struct_sizes(&mut self) {
        let plan = self.plan;
        for (index, block) in plan.blocks.iter().enumerate() {
            let Some(slot) = plan.size_slot(block) else { continue };
            let (base, known) = (&block.variable.ty.base, block.item_size as u64);
            if plan.call.export.ends_with("_init") {
                self.report.defaults.push((base.clone(), self.good.outputs[index].clone()));
            }
            let first = if block.argument.must_be_whole { known } else { plan.first_size(base) };
            let newer = [1, 4, 8, 4096].map(|more| known + more);
            for size in (0..known).chain(newer).chain(LARGE_COUNTS) {
                let outcome = self.attempt(&Trial::of(vec![(slot, size)])).unwrap();
                if size < first || size > known || size % 4 != 0 {
                    self.require_refusal(&outcome, BOLIDE_INVALID_ARGUMENT, &plan.slots[slot]);
                } else {
                    self.older(index, size as usize, outcome);
                }
            }
        }
    }

    /// An older struct gives what a whole one gives whose later fields are from an `_init` call.
    fn older(&mut self, index: usize, size: usize, mut outcome: Outcome) {
        let (plan, label) = (self.plan, self.latest.clone());
        let later = |defaults: &[u8]| {
            let slots = plan.inputs().filter(|(_, slot)| slot.block == index && slot.offset >= size);
            Trial::of(slots.map(|(index, slot)| (index, slot.read(defaults).unwrap())).collect())
        };
        let known = self.report.defaults.iter().filter(|it| it.0 == plan.blocks[index].variable.ty.base);
        let wholes: Vec<Trial> = if plan.blocks[index].is_input() {
            known.map(|it| later(&it.1)).collect()
        } else {
            vec![later(&[])]
        };
        let cut = |outcome: &mut Outcome| {
            outcome.outputs[index] = outcome.outputs[index].get(4..size).unwrap_or_default().into();
        };
        cut(&mut outcome);
        let agrees = wholes.iter().any(|whole| {
            let mut whole = self.attempt(whole).unwrap();
            cut(&mut whole);
            whole.status == outcome.status && whole.outputs == outcome.outputs
        });
        self.latest = label;
        self.require(agrees, "an older struct must take the defaults");
    }

    fn texts(&mut self) {
        let plan = self.plan;
        for (_, slot) in plan.inputs() {
            if let Kind::Pointer(Some(block)) = slot.kind
                && let Content::Text(_) = plan.blocks[block].argument.content
            {
                let with = |text: &[u8]| Trial { text: Some((block, text.into())), ..Trial::default() };
                for bad in [&b""[..], b"\xff", b"a\xc3"] {
                    let outcome = self.attempt(&with(bad)).unwrap();
                    self.require_refusal(&outcome, BOLIDE_INVALID_ARGUMENT, slot);
                }
                self.attempt(&with("é/".repeat(100_000).as_bytes()));
            }
        }
    }

    /// Finite extremes: in one slot, in a whole struct or array, in the whole call, and in a few slots at random.
    fn numbers(&mut self) {
        let plan = self.plan;
        let is_number = |slot: &Slot| !extremes(slot.kind).is_empty() && !slot.name.ends_with("struct_size");
        let slots: Vec<(usize, &Slot)> = plan.inputs().filter(|(_, slot)| is_number(slot)).collect();
        let mut changes: Vec<Vec<(usize, u64)>> = vec![Vec::new()];
        for &(index, slot) in &slots {
            changes.extend(extremes(slot.kind).into_iter().map(|bits| vec![(index, bits)]));
        }
        for block in (0..plan.blocks.len()).map(Some).chain([None]) {
            for factor in [0.0, 1e-42, 1e-30, 1e30] {
                let scaled = slots.iter().filter(|(_, slot)| block.is_none_or(|block| block == slot.block));
                let scaled = scaled.filter_map(|&(index, Slot { kind, .. })| {
                    let bits = kind.bits(kind.float(plan.good(index))? * factor);
                    kind.float(bits)?.is_finite().then_some((index, bits))
                });
                changes.extend(Some(scaled.collect::<Vec<_>>()).filter(|scaled| !scaled.is_empty()));
            }
        }
        let mut random = Rng::new(self.title.bytes().map(u64::from).sum());
        for _ in 0..cases(2 * slots.len() as u64) {
            let mut change = || {
                let (index, slot) = random.pick(&slots);
                (index, random.pick(&extremes(slot.kind)))
            };
            changes.push(vec![change(), change()]);
        }
        for changes in changes {
            self.number(Trial::of(changes));
        }
    }

    /// A trial that is not refused is repeated with flush-to-zero, and one that is short of room with plenty.
    fn number(&mut self, trial: Trial) {
        let Some(outcome) = self.attempt(&trial) else { return };
        let plan = self.plan;
        if outcome.status == BOLIDE_INVALID_ARGUMENT {
            // A count may be spoken of by its array's name.
            let is_named = |&(slot, _): &(usize, u64)| {
                let slot = &plan.slots[slot];
                let counted = plan.blocks.iter().filter(|block| block.array.length.contains(&slot.name));
                words(slot)
                    .take(1)
                    .chain(counted.map(|block| &*block.name))
                    .any(|it| mentions(&outcome.message, it))
            };
            self.require(trial.changes.iter().any(is_named), "the message must name a changed argument");
            return;
        }
        if trial.changes.iter().any(|change| matches!(plan.slots[change.0].kind, Kind::F32 | Kind::F64)) {
            self.attempt(&Trial { flush_to_zero: true, ..trial.clone() });
        }
        if outcome.status == BOLIDE_BUFFER_TOO_SMALL || trial.changes.is_empty() {
            self.attempt(&Trial { roomy: true, ..trial });
        }
    }
}
