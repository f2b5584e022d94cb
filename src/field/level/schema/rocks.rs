//! `<rocks>` and `<rock>`.

use super::names::NONE;
use super::{ANGLES, Draft, axes, centre, check_room, tag};
use crate::error::Result;
use crate::field::level::contents::Stock;
use crate::field::level::element::{DEGREES, Element, LENGTH, PLAIN, short};
use crate::field::level::placed::default_seed;
use crate::field::level::{Limits, hash};
use crate::field::population::{Kind, MAX_POPULATIONS, Recipe};
use crate::field::rock::{Id, PLACED, RADII, Rock};
use crate::memory::{copy_of, push};
use glam::{DQuat, Vec3};

impl Draft {
    pub(super) fn stock(&mut self, element: &Element) -> Result {
        let (kind, name) = (self.contents.kind, element.get("name").unwrap_or_default());
        let (rate, most) = if kind.is_3d() { ("per-km3", 1e9) } else { ("per-km2", 1e6) };
        if kind.is_3d() && element.get("per-km2").is_some() {
            return element.refuse(
                "per-km2",
                format_args!("has per-km2, but a level in 3D counts its rocks with per-km3"),
            );
        }
        let flat_rate = if kind.is_3d() { "" } else { rate };
        self.allow(
            element,
            [
                &["min-radius max-radius", flat_rate, "exponent gap max-spin"],
                &["name styles tag"],
                &["per-km3"],
            ],
        )?;
        let key = hash::of_population(name);
        match self.contents.stocks.iter().find(|other| other.key == key) {
            None => check_room(element, self.contents.stocks.len(), MAX_POPULATIONS, "the most populations")?,
            Some(_) if kind == Kind::Version1 => {
                return element.refuse("", format_args!("is given twice; a level of version 1 has one"));
            }
            Some(_) if name.is_empty() => {
                return element.refuse("", format_args!("is given twice with no name; give this one a name"));
            }
            Some(other) if other.name == name => {
                return element.wrong("name", format_args!("another <rocks> has that name"));
            }
            Some(other) => {
                let other = short(&other.name);
                return element.wrong("name", format_args!("it has the same hash as {other:?}, so their ids would clash; change a letter of the newer name"));
            }
        }
        // These radii span 31 classes, and an id has room for 32.
        let min_radius = element.number("min-radius", &LENGTH, 0.01..=1e7, None)?;
        let recipe = Recipe {
            min_radius: min_radius as f32,
            max_radius: element.number("max-radius", &LENGTH, min_radius..=1e7, None)? as f32,
            rate: element.number(rate, &PLAIN, 0.0..=most, None)? / most,
            exponent: element.number("exponent", &PLAIN, 0.0..=8.0, Some(2.5))?,
            gap: element.number("gap", &LENGTH, 0.0..=1e7, Some(0.0))?,
            max_spin: element.number("max-spin", &DEGREES, 0.0..=3600.0, Some(20.0))?.to_radians(),
        };
        let (at, tag, styles) = (element.offset(""), tag(element)?, self.listed_styles(element)?);
        push(&mut self.contents.stocks, Stock { name: copy_of(name)?, key, at, recipe, tag, styles })
    }

    /// Names with commas between them, each perhaps with a colon and a weight.
    fn listed_styles(&mut self, element: &Element) -> Result<Vec<(usize, Option<f64>)>> {
        let mut styles = Vec::new();
        for item in element.get("styles").into_iter().flat_map(|list| list.split(',')) {
            let (name, weight) =
                item.rsplit_once(':').map_or((item, None), |(name, weight)| (name, Some(weight)));
            let weight = weight.map(|it| element.part("styles", it.trim(), &PLAIN, 0.0..=1e9)).transpose()?;
            let mention = self.mentioned_styles.add(element, "styles", name.trim())? as usize;
            if name.trim().is_empty() || styles.iter().any(|&(other, _)| other == mention) {
                return element
                    .wrong("styles", format_args!("it must name each style once, as in \"ice, stone: 3\""));
            }
            push(&mut styles, (mention, weight))?;
        }
        Ok(styles)
    }

    pub(super) fn rock(&mut self, element: &Element, limits: &Limits) -> Result {
        self.allow(
            element,
            [&["x y radius rotation spin seed style tag"], &["name"], &["z tilt tilt-axis"]],
        )?;
        check_room(element, self.contents.placed.len(), limits.placed_rocks, "options.max_placed_rocks")?;
        let style =
            element.get("style").map(|name| self.mentioned_styles.add(element, "style", name)).transpose()?;
        let name = element.get("name").filter(|name| !name.is_empty());
        let id = name.map_or(Id::placed(self.unnamed_rocks), |name| Id::named(hash::of_name(name)));
        match name {
            Some(_) => push(&mut self.named_rocks, (id.low, element.offset("name")))?,
            None => self.unnamed_rocks += 1,
        }
        let radians =
            |name| element.number(name, &DEGREES, ANGLES, Some(0.0)).map(|it| it.to_radians() as f32);
        let mut rock = Rock {
            id,
            seed: element.whole("seed", u64::MAX, Some(default_seed(self.contents.seed, id)))?,
            position: centre(element)?,
            radius: element.number("radius", &LENGTH, 1e-3..=(*RADII.end()).into(), None)? as f32,
            style: style.unwrap_or(NONE),
            flags: PLACED,
            ..Rock::default()
        };
        if self.contents.kind.is_3d() {
            let axes = axes(element, "rotation")?;
            rock.orientation = DQuat::from_mat3(&axes).normalize().as_quat();
            rock.spin = axes.z_axis.as_vec3() * radians("spin")?;
        } else {
            (rock.rotation, rock.spin) = (radians("rotation")?, Vec3::new(0.0, 0.0, radians("spin")?));
        }
        push(&mut self.tags, tag(element)?)?;
        push(&mut self.contents.placed, rock)
    }
}
