//! The calls of 3D fields that take or give a place. All other calls on fields and streams serve 2D and 3D alike.

use super::{
    BolideField, BolidePoint3D, BolideRock3D, BolideRockId, BolideSector, BolideStream, RockView, collect,
    conflicts, direction_of, event_kind, find, orientation, rocks_of, search, update,
};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::output;
use crate::ffi::status::guard;
use crate::ffi::{BolideQuat, BolideStatus, BolideVec3};
use crate::field::{self, Area, Event, Form, Sensor, Volume};
use glam::{DMat3, DVec2, DVec3, Vec3};

/// Volume: a sphere of `radius` around `center`.
pub const BOLIDE_VOLUME_SPHERE: u32 = 0;
/// Volume: a box of `half_size` around `center`, turned by `forward` and `up`.
pub const BOLIDE_VOLUME_BOX: u32 = 1;
/// Volume: the view frustum of a camera at `center`, whose far plane is `radius` away. A query may also give rocks that
/// just miss one of its edges.
pub const BOLIDE_VOLUME_FRUSTUM: u32 = 2;

/// A part of a 3D field. Start from `bolide_volume_init`. Fields that its kind doesn't use are ignored.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BolideVolume {
    /// Set by the init call.
    pub struct_size: u32,
    /// One of `BOLIDE_VOLUME_*`.
    pub kind: u32,
    /// The middle, or the camera's place.
    pub center: BolidePoint3D,
    /// In metres: 0.
    pub radius: f64,
    /// Along the box's side, `up` and `forward`: 0.
    pub half_size: BolidePoint3D,
    /// The box's third axis, or where the camera looks: +z.
    pub forward: BolideVec3,
    /// Roughly the second axis, or the top of the view: +y. It must not be along `forward`.
    pub up: BolideVec3,
    /// The view's whole angle from bottom to top, up to 3.1 radians: 1.
    pub field_of_view: f32,
    /// The view's width over its height, up to 1000: 1.
    pub aspect: f32,
}

impl Default for BolideVolume {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            kind: BOLIDE_VOLUME_SPHERE,
            center: BolidePoint3D::default(),
            radius: 0.0,
            half_size: BolidePoint3D::default(),
            forward: Vec3::Z.into(),
            up: Vec3::Y.into(),
            field_of_view: 1.0,
            aspect: 1.0,
        }
    }
}

unsafe impl Options for BolideVolume {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::default())
    }
}

fn check_kind(name: &str, kind: u32) -> Result<u32> {
    let kinds = [BOLIDE_VOLUME_SPHERE, BOLIDE_VOLUME_BOX, BOLIDE_VOLUME_FRUSTUM];
    check::choice(name, kind, "BOLIDE_VOLUME_*", &kinds.map(|kind| (kind, kind)))
}

/// To the side, up and forward. `owner` is the struct that has the two vectors.
pub(super) fn view_axes(forward: BolideVec3, up: BolideVec3, owner: &str) -> Result<DMat3> {
    let unit = |name, vector: BolideVec3| {
        direction_of(name, Vec3::from(vector).as_dvec3()).map_err(|error| error.within(owner))
    };
    let forward = unit(".forward", forward)?;
    let side = unit(".up", up)?.cross(forward);
    if side.length() < 1e-6 {
        return fail!(Invalid, "{owner}.up is along {owner}.forward; it must point to a side of it");
    }
    Ok(DMat3::from_cols(side.normalize(), forward.cross(side.normalize()), forward))
}

impl BolideVolume {
    pub(super) unsafe fn read(volume: *const Self) -> Result<Area> {
        let given = unsafe { options::read("volume", volume) }?;
        let centre = field::position("volume.center", given.center.into())?;
        let radius = || field::distance("volume.radius", given.radius);
        let form = match check_kind("volume.kind", given.kind)? {
            BOLIDE_VOLUME_SPHERE => return Ok(Area::Ball(centre, radius()?)),
            BOLIDE_VOLUME_BOX => {
                let half = DVec3::from(given.half_size).to_array();
                let [x, y, z] = half.map(|half| field::distance("volume.half_size", half));
                Form::Box(DVec3::new(x?, y?, z?))
            }
            _ => {
                let angle = check::range("volume.field_of_view", given.field_of_view, 0.0..=3.1)?;
                let aspect = check::range("volume.aspect", given.aspect, 0.0..=1000.0)?;
                let spread = DVec2::new(aspect.into(), 1.0) * libm::tan(f64::from(angle) / 2.0);
                Form::View { spread, depth: radius()? }
            }
        };
        let axes = view_axes(given.forward, given.up, "volume")?;
        Ok(Area::Volume(Volume::new(centre, axes, form)))
    }
}

/// A ship or a probe in a 3D field, like `BolideSensor`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideSensor3D {
    /// Where it is.
    pub position: BolidePoint3D,
    /// It detects rocks within this, at `BOLIDE_LOD_DOT`.
    pub range: f64,
    /// Within this they are `BOLIDE_LOD_COARSE`.
    pub coarse_range: f64,
    /// Within this they are `BOLIDE_LOD_MEDIUM`.
    pub medium_range: f64,
    /// Within this they are `BOLIDE_LOD_FULL`.
    pub full_range: f64,
}

/// Something that the stream of a 3D field reports, like `BolideStreamEvent`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideStreamEvent3D {
    /// One of `BOLIDE_EVENT_*`.
    pub kind: u32,
    /// The finest `BOLIDE_LOD_*` that a sensor has of it. On leaving, the last that one had.
    pub lod: u32,
    /// To the nearest sensor that detects it, or failing that to the nearest of all. `DBL_MAX` with no sensors.
    pub distance: f64,
    /// The sector, or that of the rock's centre.
    pub sector: BolideSector,
    /// For a sector's event, its id and radius are zeros.
    pub rock: BolideRock3D,
}

/// Fills in the defaults for one of `BOLIDE_VOLUME_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_volume_init(
    volume: *mut BolideVolume,
    struct_size: u32,
    kind: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let defaults = BolideVolume { kind: check_kind("kind", kind)?, ..Default::default() };
        options::write("volume", volume, struct_size, defaults)
    })
}

/// Like `bolide_field_rocks_in_rect`, for the rocks whose bounding spheres touch a volume.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_rocks_3d(
    field: *const BolideField,
    volume: *const BolideVolume,
    min_radius: f32,
    rocks: *mut BolideRock3D,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    unsafe { collect(field, min_radius, (rocks, capacity, count), |_| BolideVolume::read(volume)) }
}

/// Like `bolide_field_rock`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_rock_3d(
    field: *const BolideField,
    id: *const BolideRockId,
    rock: *mut BolideRock3D,
) -> BolideStatus {
    unsafe { find(field, id, rock) }
}

/// Like `bolide_field_nearest_rock`, by bounding spheres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_nearest_rock_3d(
    field: *const BolideField,
    point: *const BolidePoint3D,
    max_distance: f64,
    min_radius: f32,
    rock: *mut BolideRock3D,
    distance: *mut f64,
) -> BolideStatus {
    unsafe {
        search(field, (max_distance, min_radius), (rock, distance), |field, max_distance| {
            field.nearest(BolidePoint3D::read("point", point)?, max_distance, min_radius)
        })
    }
}

/// Like `bolide_field_density`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_density_3d(
    field: *const BolideField,
    point: *const BolidePoint3D,
    density: *mut f64,
) -> BolideStatus {
    guard(|| unsafe {
        output("density", density)?
            .write(BolideRock3D::field(field)?.density(BolidePoint3D::read("point", point)?));
        Ok(())
    })
}

/// Like `bolide_field_move_rock`. `rotation` is the rock's at time 0, and may have any length. Null is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_move_rock_3d(
    field: *mut BolideField,
    id: *const BolideRockId,
    position: *const BolidePoint3D,
    rotation: *const BolideQuat,
) -> BolideStatus {
    guard(|| unsafe {
        let (id, position) = (BolideRockId::read(id)?, BolidePoint3D::read("position", position)?);
        BolideRock3D::field_to_change(field)?.shift(id, position, 0.0, orientation(rotation)?)
    })
}

/// Like `bolide_field_add_rock`. The rock's rotation may have any length but zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_add_rock_3d(
    field: *mut BolideField,
    rock: *const BolideRock3D,
    id: *mut BolideRockId,
) -> BolideStatus {
    guard(|| unsafe {
        let (id, field) = (output("id", id)?, BolideRock3D::field_to_change(field)?);
        id.write(BolideRockId::new(field.add(BolideRock3D::read(rock)?)?));
        Ok(())
    })
}

/// Like `bolide_field_conflicts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_conflicts_3d(
    field: *mut BolideField,
    rocks: *mut BolideRock3D,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    unsafe { conflicts(field, (rocks, capacity, count)) }
}

/// Like `bolide_stream_update`. The sensors' ranges are spheres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_stream_update_3d(
    stream: *mut BolideStream,
    field: *const BolideField,
    sensors: *const BolideSensor3D,
    sensor_count: u32,
    events: *mut BolideStreamEvent3D,
    max_events: u32,
    count: *mut u32,
    unfinished: *mut u32,
) -> BolideStatus {
    let sensor = |sensor: &BolideSensor3D| Sensor {
        position: sensor.position.into(),
        ranges: [sensor.full_range, sensor.medium_range, sensor.coarse_range, sensor.range],
    };
    let event = |event: &Event, rock| {
        let (kind, lod, sector) = (event_kind(event), event.detail as u32, BolideSector::new(event.sector));
        BolideStreamEvent3D { kind, lod, distance: event.distance, sector, rock }
    };
    unsafe {
        update(stream, field, (sensors, sensor_count, sensor), (events, max_events, event), count, unfinished)
    }
}

/// Like `bolide_stream_rocks`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_stream_rocks_3d(
    stream: *const BolideStream,
    min_lod: u32,
    max_lod: u32,
    rocks: *mut BolideRock3D,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    unsafe { rocks_of(stream, [min_lod, max_lod], (rocks, capacity, count)) }
}
