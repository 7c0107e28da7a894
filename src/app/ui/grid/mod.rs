//! The grid of cells, its input, and everything that is painted over the cells.

pub mod canvas;
pub mod captions;
pub mod decorations;
pub mod explain;
pub mod ghosts;
pub mod grid_lines;
pub mod honeycomb;
pub mod line_counts;
pub mod lookahead;
pub mod lost_cells;
pub mod rulers;
pub mod script_input;
pub mod ship_tip;
pub mod signs;
pub mod textures;
pub mod variant;
pub mod viewport;
