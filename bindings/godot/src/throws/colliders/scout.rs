//! The colliders for a search.
//!
//! A wall that a shot has been lifted over is not near its line, but must stay in the scene. So a scout looks again at the places
//! where it has found something.

use super::{Ignored, Lookout, Survey};
use crate::support::prelude::*;

/// After this many surveys it starts afresh, so that it doesn't collect a whole level while its target roams.
const SURVEYS_BETWEEN_FORGETTING: u32 = 120;

#[derive(Default)]
pub struct Scout {
    pub lookout: Option<Lookout>,
    pub ignored: Ignored,
    finds: Vec<(Vector3, f32)>,
    surveys: u32,
}

impl Scout {
    /// The scene has what is now at the places of earlier finds.
    pub fn survey(&mut self, node: &Spatial, mask: u32) -> Result<Survey<'_>> {
        let mut survey = Lookout::of(node, &mut self.lookout)?.survey(mask, &self.ignored)?;
        let mut failure = Ok(());
        self.finds.retain(|&(center, radius)| {
            let before = survey.seen.len();
            failure = survey.look_within(center, radius).and(std::mem::replace(&mut failure, Ok(())));
            survey.seen.len() > before
        });
        failure.and_then(|()| survey.drop_unseen())?;
        survey.finds = Some(&mut self.finds);
        Ok(survey)
    }

    /// For a node that searches in each step.
    pub fn forget_now_and_then(&mut self) {
        self.surveys = (self.surveys + 1) % SURVEYS_BETWEEN_FORGETTING;
        if self.surveys == 0 {
            self.forget();
        }
    }

    pub fn forget(&mut self) {
        self.finds.clear();
    }

    /// Physics on its own thread needs a moment to make the shape for the queries.
    pub fn enter_world(&mut self, node: &Spatial) -> Result {
        Lookout::of(node, &mut self.lookout).map(drop)
    }
}
