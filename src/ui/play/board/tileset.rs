//! A way of drawing the room.

use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::camera::Camera;
use super::scene::Scene;

/// It never sees the world, only the scene, so every tileset tells the player the same things.
pub trait Tileset {
    /// In cells.
    fn tile_size(&self) -> Size;

    /// No effect may hide a mark, and no mark a body.
    fn draw(&self, scene: &Scene, camera: &Camera, buf: &mut Buffer);
}
