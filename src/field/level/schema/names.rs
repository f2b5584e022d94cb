//! An element may name a style or a population that comes later in the file, so names are looked up at its end.

use super::styles::MAX_STYLES;
use super::{Draft, check_room};
use crate::error::Result;
use crate::field::level::element::{Element, short};
use crate::field::level::text::Text;
use crate::memory::{collect, copy_of, push};

/// In place of the number of a mention: a placed rock has the first style, and a region clears every population.
pub const NONE: u32 = u32::MAX;

/// The different names that elements give, each with where it first is.
#[derive(Default)]
pub struct Mentions(Vec<(String, usize)>);

impl Mentions {
    /// The number of a name that is in an element's attribute.
    pub fn add(&mut self, element: &Element, attribute: &str, name: &str) -> Result<u32> {
        let number = self.0.iter().position(|known| known.0 == name).unwrap_or(self.0.len());
        if number == self.0.len() {
            check_room(element, number, MAX_STYLES + 1, "the most names of styles or of rocks")?;
            push(&mut self.0, (copy_of(name)?, element.offset(attribute)))?;
        }
        Ok(number as u32)
    }

    /// What `find` gives for each name and its place in the file.
    fn look_up(&self, find: impl Fn(&str, usize) -> Result<usize>) -> Result<Vec<usize>> {
        let mut found = collect(self.0.iter().map(|_| 0))?;
        for ((name, at), found) in self.0.iter().zip(&mut found) {
            *found = find(name, *at)?;
        }
        Ok(found)
    }
}

impl Draft {
    /// Puts the numbers of styles and the masks of populations in place of the numbers of their mentions.
    pub(super) fn resolve(&mut self, text: &Text, root: usize) -> Result {
        let contents = &mut self.contents;
        if contents.stocks.is_empty() && !contents.regions.is_empty() {
            return text
                .refuse(root, format_args!("<level> has regions, but no <rocks> element to fill them"));
        }
        let styles = self.mentioned_styles.look_up(|name, at| {
            let found = contents.styles.iter().position(|style| style.name == name);
            found.map_or_else(
                || text.refuse(at, format_args!("no <style> has the name {:?}", short(name))),
                Ok,
            )
        })?;
        let stocks = self.mentioned_stocks.look_up(|name, at| {
            match contents.stocks.iter().position(|stock| stock.name == name) {
                Some(found) => Ok(found),
                None if !name.is_empty() => {
                    text.refuse(at, format_args!("no <rocks> has the name {:?}", short(name)))
                }
                None => text.refuse(
                    at,
                    format_args!(
                        "every <rocks> has a name, so this region needs one, as in rocks={:?}",
                        short(&contents.stocks[0].name)
                    ),
                ),
            }
        })?;

        for (style, _) in contents.stocks.iter_mut().flat_map(|stock| &mut stock.styles) {
            *style = styles[*style];
        }
        for (rock, tag) in contents.placed.iter_mut().zip(&self.tags) {
            rock.style = styles.get(rock.style as usize).map_or(0, |&style| style as u32);
            rock.tag = tag.or(contents.styles.get(rock.style as usize).map(|style| style.tag)).unwrap_or(0);
        }
        for region in &mut contents.regions {
            region.populations = stocks.get(region.populations as usize).map_or(u64::MAX, |stock| 1 << stock);
        }

        self.named_rocks.sort_unstable();
        match self.named_rocks.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => text.refuse(pair[1].1, format_args!("<rock> has the name of another rock")),
            None => Ok(()),
        }
    }
}
