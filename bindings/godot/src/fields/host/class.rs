//! The properties, signals and methods that both field nodes have.

/// Declares a field node. Its own fields come between the shared ones, and must include `colliders` and `shown`, an
/// `Option` of what it draws with. It needs the methods `show`, `frame`, `step` and `notice`.
macro_rules! field_node {
    (
        $(#[doc = $doc:tt])*
        $class:ident: $node:ident, $virtuals:ident, $notification:ident, $vector:ident, $rock:ident { $($own:tt)* }
    ) => {
        $(#[doc = $doc])*
        ///
        /// When the player is far from this node, the origin moves, so that positions stay precise. The player, the
        /// sensors, the camera and all nodes in the group `bolide_carried` move with it.
        #[derive(GodotClass)]
        #[class(init, tool, base = $node)]
        pub struct $class {
            /// The level's XML file.
            #[export]
            level: Option<Gd<$crate::fields::level::BolideLevel>>,
            /// The origin and the colliders follow this node.
            #[export]
            player: NodeRef<$node>,
            /// Smaller rocks are left out, and cost no time.
            #[export(range = (0.0, 1000.0, 0.01, or_greater, suffix = "m"))]
            min_radius: f32,
            /// About how many rocks are placed in one frame at most.
            #[export(range = (1.0, 20000.0, 1.0, or_greater))]
            #[init(val = 2048)]
            budget: i64,
            $($own)*
            /// Where changes are kept, such as `user://belt`. Without one, nothing is saved. Each level needs its own.
            #[export_group(name = "Saving")]
            #[export(placeholder = "user://belt")]
            save_folder: GString,
            /// The real time between saves, which don't block, or 0 for none. It also saves when the game pauses, and
            /// when it leaves the tree.
            #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "s"))]
            #[init(val = 5.0)]
            save_interval: f64,
            /// Changes come from a server too. Your script answers `get_wanted_sectors`, or calls
            /// [method BolideField.apply_changes].
            #[export]
            remote_changes: bool,
            /// Takes saves that Bolide 0.1 made before the level was edited, even if nothing in them shows that they are
            /// this level's. Saves that are clearly another level's are still refused.
            #[export]
            adopt_saves: bool,
            /// The seconds for which the rocks have spun. Set it so that players see the same.
            #[var]
            time: f64,
            host: $crate::fields::host::Host,
            /// Of loading, following, drawing and colliding.
            problems: [Problem; 4],
            base: Base<$node>,
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notification) {
                shielded(|| {
                    match what {
                        $notification::ENTER_TREE => {
                            $crate::support::nodes::process_late(&mut self.base_mut());
                            self.base_mut().set_physics_process_internal(!in_editor());
                            let (node, this) = (self.node(), NodeRef::to(Some(&self.to_gd())));
                            self.host.start_saving(&node, move || {
                                if let Some(mut this) = this.get() {
                                    this.bind_mut().keep_saving();
                                }
                            });
                        }
                        $notification::INTERNAL_PROCESS if self.load().is_some() => {
                            self.time += if in_editor() { 0.0 } else { self.base().get_process_delta_time() };
                            self.frame();
                        }
                        $notification::INTERNAL_PHYSICS_PROCESS => self.step(),
                        $notification::PAUSED => self.host.save_unsaved(self.node()),
                        $notification::EXIT_TREE => {
                            self.host.schedule.stop();
                            self.host.save_now(self.node());
                        }
                        // A phone may end a paused game without a word.
                        $notification::APPLICATION_PAUSED | $notification::PREDELETE => {
                            self.host.save_now(self.node())
                        }
                        _ => {}
                    }
                    self.notice(what);
                });
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                let mut warnings = PackedStringArray::new();
                self.problems.iter().for_each(|problem| warnings.extend_array(&problem.warnings()));
                warnings
            }
        }

        #[godot_api]
        impl $class {
            /// The origin has moved, and this global vector was added to the nodes that it carries.
            #[signal]
            fn origin_moved(shift: $vector);

            /// A rock has come into a sensor's range, or been added or restored there.
            #[signal]
            fn rock_entered(rock: Gd<$rock>);

            /// A rock has gone out of range, or been destroyed.
            #[signal]
            fn rock_left(rock: Gd<$rock>);

            /// Follows `rock_left`, for a rock in range that was destroyed, by this game or on the server.
            #[signal]
            fn rock_destroyed(rock: Gd<$rock>);

            /// A rock in range has another place, size or flags.
            #[signal]
            fn rock_changed(rock: Gd<$rock>);

            /// A save is on the disk.
            #[signal]
            fn saved();

            /// A save has failed. Unless they were in conflict, the changes are still in memory, and the next save tries
            /// again.
            #[signal]
            fn save_failed(message: GString);

            /// Another field has saved other changes to these rocks first, and those now count. All else was saved. Each
            /// rock is as this field had it. `save_failed` follows.
            #[signal]
            fn save_conflicted(rocks: Array<Gd<$rock>>);

            /// The field, for queries and changes. It is null if the level cannot be loaded.
            #[func]
            fn get_field(&mut self) -> Option<Gd<BolideField>> {
                self.load()
            }

            /// Starts a save that doesn't block. `saved` or `save_failed` follows, in a paused game too.
            #[func]
            fn begin_save(&mut self) {
                self.load();
                self.host.begin_save(self.node());
            }

            /// With `remote_changes`: the sectors to fetch, nearest first, as x, y, x, y and so on. Give each to
            /// [method BolideField.receive_sector].
            #[func]
            fn get_wanted_sectors(&mut self) -> PackedInt64Array {
                or_report(|| self.host.wanted_sectors())
            }
        }

        impl $class {
            fn node(&self) -> Gd<Node> {
                self.base().clone().upcast()
            }

            fn note<T>(&mut self, job: usize, result: Result<T>) -> Option<T> {
                let mut node = self.node();
                self.problems[job].note(&mut node, result)
            }

            fn keep_saving(&mut self) {
                self.host.keep_saving(self.node(), self.save_interval);
            }

            /// Loads the level if it, or where it is saved, has changed. One that fails is not tried again until then.
            fn load(&mut self) -> Option<Gd<BolideField>> {
                let source = $crate::fields::host::Source {
                    level: self.level.as_ref().map(|level| (level.clone(), level.bind().identity())),
                    save_folder: self.save_folder.clone(),
                    flags: $crate::fields::field::flags(self.remote_changes && !in_editor(), self.adopt_saves),
                };
                if self.host.source.as_ref() != Some(&source) {
                    self.host.save_now(self.node());
                    self.colliders.clear();
                    self.shown = None;
                    let loaded = self.host.load(source).and_then(|field| {
                        let shown = self.show(&field.bind())?;
                        Ok((field, shown))
                    });
                    (self.host.field, self.shown) = self.note(0, loaded).unzip();
                }
                self.host.field.clone()
            }
        }
    };
}
