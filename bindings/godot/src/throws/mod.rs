//! Flights, aiming, throws and bounces.

mod aim;
mod ball;
mod body;
mod clear;
mod colliders;
mod escort;
mod flight;
mod forces;
mod grenade;
mod grenadier;
mod physics;
mod projectile;
mod scene;
mod settings;
mod surface;
mod throw;
mod thrower;
mod trace;
mod turret;
mod well;
