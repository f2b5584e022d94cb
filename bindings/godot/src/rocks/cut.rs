use super::outline::size;
use crate::support::convert::vec2;
use crate::support::prelude::*;

/// What to take out of a rock.
///
/// Make one with `circle`, `capsule`, `blade` or `polygon`, and give it to a `carve` method.
#[derive(GodotClass, Clone)]
#[class(tool)]
pub struct BolideCut {
    /// One of the `KIND_` constants.
    #[var]
    pub kind: i64,
    /// A circle's centre, or where a capsule or a blade starts.
    #[var]
    pub from: Vector2,
    /// Where a capsule or a blade ends.
    #[var]
    pub to: Vector2,
    /// Of a circle or a capsule, or half of a blade's width.
    #[var]
    pub radius: f32,
    /// A polygon's outline.
    #[var]
    pub points: PackedVector2Array,
    /// From 4 to 1,024: a circle is cut as a polygon of the same area with this many sides.
    #[var]
    sides: i64,
    /// From 16 to 4,096: no part gets more points than this, or than the outline had if that is more.
    #[var]
    max_points: i64,
    /// A part with less area crumbles, and counts as removed. That holds for the last part too.
    #[var]
    min_area: f32,
    /// The same for a part that is thinner than this: a strip's width, or a disc's radius.
    #[var]
    min_thickness: f32,
}

#[godot_api]
impl IRefCounted for BolideCut {
    fn init(_: Base<RefCounted>) -> Self {
        Self::of(c::BOLIDE_CUT_CIRCLE, Vector2::ZERO, Vector2::ZERO, 0.0)
    }
}

#[godot_api]
impl BolideCut {
    /// A circle around `from`.
    #[constant]
    const KIND_CIRCLE: u32 = c::BOLIDE_CUT_CIRCLE;
    /// All that is within `radius` of the line from `from` to `to`.
    #[constant]
    const KIND_CAPSULE: u32 = c::BOLIDE_CUT_CAPSULE;
    /// A slit from `from` to `to`, with square ends.
    #[constant]
    const KIND_BLADE: u32 = c::BOLIDE_CUT_BLADE;
    /// The outline in `points`.
    #[constant]
    const KIND_POLYGON: u32 = c::BOLIDE_CUT_POLYGON;

    /// A bite.
    #[func]
    fn circle(center: Vector2, radius: f32) -> Gd<BolideCut> {
        Gd::from_object(Self::of(c::BOLIDE_CUT_CIRCLE, center, center, radius))
    }

    /// What a drill or a beam takes.
    #[func]
    fn capsule(from: Vector2, to: Vector2, radius: f32) -> Gd<BolideCut> {
        Gd::from_object(Self::of(c::BOLIDE_CUT_CAPSULE, from, to, radius))
    }

    /// A slit, which parts only what it crosses. With no width it is too thin to see.
    #[func]
    fn blade(from: Vector2, to: Vector2, #[opt(default = 0.0)] width: f32) -> Gd<BolideCut> {
        Gd::from_object(Self::of(c::BOLIDE_CUT_BLADE, from, to, width / 2.0))
    }

    /// Any outline, with or without holes.
    #[func]
    fn polygon(points: PackedVector2Array) -> Gd<BolideCut> {
        Gd::from_object(Self { points, ..Self::of(c::BOLIDE_CUT_POLYGON, Vector2::ZERO, Vector2::ZERO, 0.0) })
    }
}

impl BolideCut {
    fn of(kind: u32, from: Vector2, to: Vector2, radius: f32) -> Self {
        let plain: c::BolideCut = or_report(|| init!(bolide_cut_init(kind)));
        let (sides, max_points) = (plain.sides.into(), plain.max_points.into());
        let c::BolideCut { min_area, min_thickness, .. } = plain;
        Self {
            kind: kind.into(),
            from,
            to,
            radius,
            points: PackedVector2Array::new(),
            sides,
            max_points,
            min_area,
            min_thickness,
        }
    }

    /// It points into `self`.
    pub fn raw(&self) -> Result<c::BolideCut> {
        Ok(c::BolideCut {
            points: lend(&self.points),
            point_count: size(&self.points)?,
            from: vec2(self.from),
            to: vec2(self.to),
            radius: self.radius,
            sides: u32::take("sides", self.sides)?,
            max_points: u32::take("max_points", self.max_points)?,
            min_area: self.min_area,
            min_thickness: self.min_thickness,
            ..init!(bolide_cut_init(u32::take("kind", self.kind)?))?
        })
    }

    /// A circle stays one, with the area that the transform would give it.
    pub fn transformed(&self, transform: Transform2D) -> Self {
        let growth = transform.determinant().abs();
        Self {
            from: transform * self.from,
            to: transform * self.to,
            radius: self.radius * growth.sqrt(),
            min_thickness: self.min_thickness * growth.sqrt(),
            min_area: self.min_area * growth,
            points: self.points.as_slice().iter().map(|&point| transform * point).collect(),
            ..*self
        }
    }
}
