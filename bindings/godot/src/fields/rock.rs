use crate::support::prelude::*;

/// A rock of a field, as it was when you asked.
///
/// It is a copy: to change the rock, give its `id` to the [BolideField]. Places are the level's own, in metres with y up.
/// [method BolideField2D.to_scene] converts them.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct BolideRock {
    /// Unique in the level. It never changes.
    #[var]
    id: Vector4i,
    /// The seed of its shape.
    #[var]
    seed: i64,
    /// Its centre.
    #[var]
    x: f64,
    /// Its centre.
    #[var]
    y: f64,
    /// The radius of its bounding circle.
    #[var]
    radius: f32,
    /// From the level's +x towards its +y. After t seconds, it has turned to `rotation + spin * t`.
    #[var]
    rotation: f32,
    /// In radians a second.
    #[var]
    spin: f32,
    /// The number of one of the level's styles.
    #[var]
    style: i64,
    /// Any of the `FLAG_` constants.
    #[var]
    flags: i64,
    /// Your own number, from the level or from [method BolideField.tag_rock].
    #[var]
    tag: i64,
}

mirror!(BolideRock, c::BolideRock { id, seed, x, y, radius, rotation, spin, style, flags, tag });

#[godot_api]
impl BolideRock {
    /// It has been moved.
    #[constant]
    const FLAG_MOVED: u32 = c::BOLIDE_ROCK_MOVED;
    /// It has been resized.
    #[constant]
    const FLAG_RESIZED: u32 = c::BOLIDE_ROCK_RESIZED;
    /// The game added it.
    #[constant]
    const FLAG_ADDED: u32 = c::BOLIDE_ROCK_ADDED;
    /// The level places it by hand.
    #[constant]
    const FLAG_PLACED: u32 = c::BOLIDE_ROCK_PLACED;
    /// Its sector's changes have not arrived, so it may turn out to be changed or gone.
    #[constant]
    const FLAG_PENDING: u32 = c::BOLIDE_ROCK_PENDING;
    /// It was destroyed. Only a rock that leaves a stream, and a save's conflicts, can have this.
    #[constant]
    const FLAG_DESTROYED: u32 = c::BOLIDE_ROCK_DESTROYED;
    /// It has been carved, or broke off a rock that was.
    #[constant]
    const FLAG_CARVED: u32 = c::BOLIDE_ROCK_CARVED;
    /// The game has set its tag.
    #[constant]
    const FLAG_TAGGED: u32 = c::BOLIDE_ROCK_TAGGED;
    /// It carries bytes of the game's own.
    #[constant]
    const FLAG_HAS_DATA: u32 = c::BOLIDE_ROCK_HAS_DATA;
}

impl BolideRock {
    pub fn of(rock: &c::BolideRock) -> Gd<Self> {
        Gd::from_object(Self::showing(rock))
    }

    pub fn read(rock: Option<Gd<Self>>) -> Result<c::BolideRock> {
        required("rock", rock)?.bind().fill(Default::default())
    }
}
