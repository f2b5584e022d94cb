//! When a field's node saves, and what it tells scripts of that.

use super::*;
use std::time::Instant;

#[derive(Default)]
pub struct Schedule {
    last: Option<Instant>,
    /// To the tree's `process_frame`. Unlike a node's own frames, that goes on while the game is paused.
    connection: Option<(Signal, Callable)>,
}

impl Schedule {
    pub fn stop(&mut self) {
        self.connection.take().inspect(|(signal, tick)| signal.disconnect(tick));
    }
}

impl Host {
    /// `tick` must call `keep_saving`.
    pub fn start_saving(&mut self, node: &Gd<Node>, tick: impl Fn() + 'static) {
        let Some(tree) = node.get_tree().filter(|_| !in_editor()) else { return };
        let tick = Callable::from_fn("bolide_keep_saving", move |_| tick());
        let signal = Signal::from_object_signal(&tree, "process_frame");
        signal.connect(&tick);
        self.schedule = Schedule { last: Some(Instant::now()), connection: Some((signal, tick)) };
    }

    fn saved_field(&self) -> Option<Gd<BolideField>> {
        self.field.clone().filter(|_| self.saves)
    }

    pub fn keep_saving(&mut self, node: Gd<Node>, interval: f64) {
        let Some(mut field) = self.saved_field() else { return };
        let ended = field.bind_mut().poll();
        if let Some(ended) = ended {
            self.report(node.clone(), ended);
        }
        let waited = self.schedule.last.map_or(0.0, |last| last.elapsed().as_secs_f64());
        if interval > 0.0 && waited >= interval && !field.bind().is_saving() {
            self.save_unsaved(node);
        }
    }

    pub fn save_unsaved(&mut self, node: Gd<Node>) {
        self.schedule.last = Some(Instant::now());
        if self.saved_field().is_some_and(|field| !field.bind().unsaved_sectors().is_empty()) {
            self.begin_save(node);
        }
    }

    pub fn begin_save(&mut self, node: Gd<Node>) {
        let field = self.saved_field().ok_or_else(|| Failure::new("a save needs a level and a save_folder"));
        if let Err(failure) = field.and_then(|mut field| field.bind_mut().begin()) {
            self.report(node, Err(failure));
        }
    }

    /// Waits for the disk.
    pub fn save_now(&mut self, node: Gd<Node>) {
        let Some(mut field) = self.saved_field() else { return };
        let was_saving = field.bind().is_saving();
        let ended = field.bind_mut().save_now().and_then(|waiting| match waiting {
            0 => Ok(()),
            _ => Err(Failure::new(format!(
                "changes in {waiting} sectors are not saved, because those have not arrived"
            ))),
        });
        if was_saving || ended.is_err() {
            self.report(node, ended);
        }
    }

    /// The signals are deferred, so that a script can wait for them after any call.
    fn report(&mut self, mut node: Gd<Node>, ended: Result) {
        let Err(failure) = ended else { return drop(node.call_deferred("emit_signal", vslice!["saved"])) };
        failure.push();
        let conflicts = self.saved_field().map(|mut field| {
            let mut field = field.bind_mut();
            if field.is_3d() {
                field.take_conflicts_3d().to_variant()
            } else {
                field.take_conflicts().to_variant()
            }
        });
        if let Some(rocks) = conflicts.filter(Variant::booleanize) {
            node.call_deferred("emit_signal", vslice!["save_conflicted", rocks]);
        }
        node.call_deferred("emit_signal", vslice!["save_failed", failure.message]);
    }
}
