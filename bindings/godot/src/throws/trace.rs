//! A ball's line, as the library's course gives it.

use crate::support::prelude::*;

#[derive(Default)]
pub struct Trace {
    pub legs: Vec<c::BolideLeg>,
    pub contacts: Vec<c::BolideContact>,
    pub end: Option<c::BolideCourseEnd>,
    pub landing: Option<c::BolideLanding>,
    pub is_blocked: bool,
    pub physics: c::BolidePhysics,
    course: Option<Handle<c::BolideCourse>>,
}

impl Trace {
    pub fn clear(&mut self) {
        self.legs.clear();
        self.contacts.clear();
        (self.end, self.landing, self.is_blocked) = (None, None, false);
    }

    /// `start` starts the course. One in a scene asks for no `answer`. A failure leaves no line.
    pub fn follow(
        &mut self,
        physics: &c::BolidePhysics,
        start: impl FnOnce(*mut c::BolideCourse) -> Result,
        mut answer: impl FnMut(&c::BolideCast) -> Result<Option<c::BolideCastHit>>,
    ) -> Result {
        self.clear();
        self.physics = *physics;
        let course =
            self.course.take().map_or_else(|| handle!(bolide_course_new(), bolide_course_free), Ok)?;
        let course = self.course.insert(course).raw;
        self.is_blocked = found(start(course))?.is_none();
        while !self.is_blocked {
            let cast: c::BolideCast = get!(bolide_course_next(course))?;
            match cast.kind {
                c::BOLIDE_CAST_BLOCKED => self.is_blocked = true,
                c::BOLIDE_CAST_DONE => return self.read(course).inspect_err(|_| self.clear()),
                _ => answer(&cast)?.map_or(Ok(()), |hit| call!(bolide_course_hit(course, &hit)))?,
            }
        }
        Ok(())
    }

    /// Follows a ball from its launch through a scene.
    pub fn launch(
        &mut self,
        scene: *const c::BolideScene,
        (physics, ball): (&c::BolidePhysics, &c::BolideBall),
        launch: &c::BolideMotion,
        options: &c::BolideCourseOptions,
    ) -> Result {
        self.follow(
            physics,
            |course| call!(bolide_course_follow(course, scene, physics, ball, launch, options)),
            |_| Ok(None),
        )
    }

    fn read(&mut self, course: *const c::BolideCourse) -> Result {
        self.end = found(get!(bolide_course_end(course)))?;
        self.landing = found(get!(bolide_course_landing(course)))?;
        list!(&mut self.contacts, bolide_course_contacts(course))?;
        list!(&mut self.legs, bolide_course_legs(course))
    }

    pub fn points(&self, sampling: &c::BolideSampling, points: &mut Vec<c::BolideVec3>) -> Result {
        let legs = &self.legs;
        if legs.is_empty() {
            points.clear();
            return Ok(());
        }
        list!(points, bolide_preview_points(&self.physics, legs.as_ptr(), legs.len() as u32, sampling))
    }
}

/// Scripts say "no limit" with -1.
pub fn contact_limit(max_contacts: i64) -> Result<u32> {
    if max_contacts == -1 { Ok(u32::MAX) } else { u32::take("max_contacts", max_contacts) }
}
